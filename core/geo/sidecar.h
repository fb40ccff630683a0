/* The small files beside a picture that say where on the map it lies. */
#pragma once

#include "core/os/path.h"

/* The file that has `extension`, such as ".prj", in place of the picture's own or after it, in small or capital
 * letters. False if there is none. */
bool sidecar_find(const char *picture, const char *extension, Path *found);

/* By any of the names that programs give to a world file of that format. */
bool sidecar_find_world_file(const char *picture, Path *found);
