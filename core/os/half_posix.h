#pragma once

#define PATH_SEPARATORS "/"
#define PATH_LIST_SEPARATOR ":"
#define PROGRAM_EXTENSION ""
#define SHELL_QUOTE '\''
#define SHELL_QUOTE_WITHIN "'\\''"
enum { HAS_DRIVE_LETTERS = 0, RUNS_WINDOWS_PROGRAMS = 0 };

/* Of a process or a pipe. */
typedef int Handle;

#define REBUILD_WITH(package) "install it with `make deps` (the package " package "), then run `make` again"
#define GDAL_REMEDY REBUILD_WITH("libgdal-dev")
#define LIBXML2_REMEDY REBUILD_WITH("libxml2-dev")
#define OPENEXR_REMEDY REBUILD_WITH("libopenexr-dev")
#define PANGO_REMEDY REBUILD_WITH("libpango1.0-dev")
#define FFMPEG_REMEDY "`make deps` installs it"
#define FONT_REMEDY "install DejaVu Sans (`make deps` does)"
#define HELPER_REMEDY "build it with `make deps-d3d11 d3d11`"
