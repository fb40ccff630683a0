/* Progress on standard error: a bar on a terminal, and a plain line now and then anywhere else. */
#pragma once

#include "api/overfly.h"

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

/* The same for a wait, such as a long load. Zero it, and give it to the library as the context of progress_of_wait. */
typedef struct {
    double shown_at; /* seconds into the wait; 0 if nothing has been shown */
} Wait;

overfly_progress_callback progress_of_wait;
