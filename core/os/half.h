/* The constants and types that differ between the two halves of this folder. */
#pragma once

#ifdef _WIN32
#include "core/os/half_windows.h"
#else
#include "core/os/half_posix.h"
#endif
