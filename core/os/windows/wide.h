/* Between our UTF-8 and errno, and Windows' UTF-16 and error codes. */
#pragma once

#include "core/os/path.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { WIDE_PATH_LENGTH = sizeof(Path) + 8 };

typedef struct {
    wchar_t text[WIDE_PATH_LENGTH];
} WidePath;

/* From the root, and in the form that has no limit of 260 letters if it needs that. Empty if it is no path. */
WidePath wide_path(const char *path);

/* Without that form's prefix, and with / between folders. */
bool path_of_wide(const wchar_t *wide, Path *path);

/* Release it with free(). */
char *text_of_wide(const wchar_t *wide);

/* Sets errno from the last error, and returns false. */
bool fail_as_windows_did(void);
