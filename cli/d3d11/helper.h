/* Starting and stopping overfly-d3d11.exe: directly under WSL, and through Wine elsewhere. */
#pragma once

#include "cli/common/frames.h"
#include "cli/d3d11/wine.h"

/* A zeroed Helper has not been started. */
typedef struct {
    Process process;
    Wine wine;
    GpuLink link;
    bool awaits_wsl; /* it was started directly, and has not answered yet */
    double patience; /* the seconds of silence after which it counts as hung */
} Helper;

/* Says on standard error which adapter will draw. Call helper_stop afterwards, whatever the result. */
bool helper_start(Helper *helper, bool quiet, Error *error);

/* Leaves no process behind. */
void helper_stop(Helper *helper);
