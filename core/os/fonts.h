#pragma once

#include "core/os/path.h"

/* The font for a script that names none: DejaVu Sans, if it is to be had. False if there is none. */
bool font_usual_path(Path *path);
