#pragma once

#define PATH_SEPARATORS "/\\"
#define PATH_LIST_SEPARATOR ";"
#define PROGRAM_EXTENSION ".exe" /* never a batch file, whose arguments a shell would read */
#define SHELL_QUOTE '"'
#define SHELL_QUOTE_WITHIN "\"\""
enum { HAS_DRIVE_LETTERS = 1, RUNS_WINDOWS_PROGRAMS = 1 };

/* Of a process or a pipe. */
typedef void *Handle;

#define GDAL_REMEDY "install it with OSGeo4W or conda, and run Overfly from the OSGeo4W Shell or that environment"
#define NOT_ON_WINDOWS "the build for Windows has none, but one under WSL may"
#define LIBXML2_REMEDY NOT_ON_WINDOWS
#define OPENEXR_REMEDY NOT_ON_WINDOWS
#define PANGO_REMEDY NOT_ON_WINDOWS
#define FFMPEG_REMEDY "`winget install ffmpeg` or conda installs it"
#define FONT_REMEDY "keep DejaVuSans.ttf beside overfly.exe"
#define HELPER_REMEDY "unpack it from the zip, beside overfly.exe"
