/* File names as text. Nothing here touches the disk. */
#pragma once

#include "core/base/error.h"
#include "core/os/half.h"

typedef struct {
    char text[4096];
} Path;

typedef struct {
    const char *const *names;
    int count;
} PathList;

/* Fails if the result does not fit. */
bool path_format(Path *path, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);

/* `name` inside `folder`. */
bool path_join(Path *path, const char *folder, const char *name, Error *error);

/* `name` as seen from the folder that holds `file`. An absolute name stays as it is. */
bool path_beside(Path *path, const char *file, const char *name, Error *error);

/* Whether it is found without the working folder; or on Windows, names a drive. */
bool path_is_absolute(const char *path);

/* What follows the last separator. */
const char *path_name(const char *path);

/* As one word of a command that the user may paste. */
Path path_for_shell(const char *path);

/* In any letter case. `extension` includes its dot. */
bool path_has_extension(const char *path, const char *extension);
bool path_has_any_extension(const char *path, const char *const *extensions); /* they end with NULL */

/* For messages: the one name, or "a.tif and 3 more". */
Path path_list_title(PathList list);
