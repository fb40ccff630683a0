/* The parts of JPEG that stb leaves out: whether the file is whole, and its Exif block. */
#pragma once

#include "core/os/file.h"

/* Checks that the picture reaches its end marker. Anything may follow that, as a phone's depth map or video does. */
bool jpeg_check(Bytes file, Error *error);

/* Points `exif` at the block within the file, from its TIFF header on. False if there is none. */
bool jpeg_find_exif(Bytes file, Bytes *exif);
