/* What other systems' C libraries have. The build for Windows puts this before every file. */
#pragma once

#include <math.h>
#include <stdio.h>

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size);
char *strcasestr(const char *text, const char *wanted);
#define getc_unlocked(stream) getc(stream)

/* MinGW's are slow, and warn of conversions that they do not make. */
#undef isnan
#undef isinf
#undef isfinite
#undef signbit
#define isnan __builtin_isnan
#define isinf __builtin_isinf
#define isfinite __builtin_isfinite
#define signbit __builtin_signbit
