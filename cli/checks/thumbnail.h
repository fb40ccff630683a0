#pragma once

#include "core/os/file.h"

/* A mean would lose a few differing pixels, which are the reddest of a picture of differences. */
typedef enum { BY_MEAN, BY_REDDEST } Shrinking;

/* A small JPEG of an RGB picture. Release its bytes with free(). */
bool thumbnail_encode(const uint8_t *rgb, int width, int height, Shrinking how, Bytes *jpeg, Error *error);
