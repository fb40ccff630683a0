#pragma once

#include "core/os/file.h"

/* DejaVu Sans, where systems keep it; or NULL. */
const char *font_usual_path(void);

/* Reads a TrueType file; with no `path`, the usual one. */
bool font_read(const char *path, Bytes *font, Error *error);
