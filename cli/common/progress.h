/* Progress on standard error: a bar on a terminal, and a plain line now and then anywhere else. */
#pragma once

#include <stdbool.h>

typedef struct {
    int total;
    bool quiet;
    int columns; /* 0 if it is not a terminal */
    double started, last_shown;
} Progress;

Progress progress_start(int total, bool quiet);
void progress_update(Progress *progress, int done);

/* Clears the bar, and returns the seconds since the start. */
double progress_end(const Progress *progress);
