/* Running a Windows program on Linux: Wine, a prefix of Overfly's own, and a display if there is none. */
#pragma once

#include "core/os/process.h"

/* A zeroed Wine has not been started. */
typedef struct {
    Path loader, server;
    Path prefix_setting, display_setting; /* as NAME=value */
    Process display;
    int lock;
    bool locked;
} Wine;

/* Waits while another Overfly uses the prefix. Call wine_stop afterwards, whatever the result. */
bool wine_start(Wine *wine, const char *program, Process *process, bool quiet, Error *error);

/* Ends every process of the prefix, and the display. */
void wine_stop(Wine *wine);
