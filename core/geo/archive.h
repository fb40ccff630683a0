/* The archives that Overfly looks into. */
#pragma once

#include "core/os/path.h"

#include <stddef.h>

static inline bool is_tar(const char *path) {
    return path_has_any_extension(path, (const char *[]){".tar", ".tar.gz", ".tgz", NULL});
}

static inline bool is_gzip(const char *path) {
    return path_has_extension(path, ".gz") && !is_tar(path);
}

static inline bool is_archive(const char *path) {
    return is_tar(path) || path_has_extension(path, ".zip") || path_has_extension(path, ".gz");
}
