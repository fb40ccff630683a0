/* The constants and types that differ between the two halves of this folder. */
#pragma once

#ifdef _WIN32
#include "core/os/windows/half.h"
#else
#include "core/os/posix/half.h"
#endif
