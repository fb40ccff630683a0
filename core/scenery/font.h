#pragma once

#include "core/os/file.h"

/* Reads a TrueType file; with no `path`, DejaVu Sans from where systems keep it. */
bool font_read(const char *path, Bytes *font, Error *error);
