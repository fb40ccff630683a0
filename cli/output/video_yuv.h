/* RGB -> the planes that video encoders take: 4:2:0, by BT.709's matrix, in limited range. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Both sides must be even. */
static inline size_t yuv_size(int width, int height) {
    return (size_t)width * (size_t)height / 2 * 3;
}

/* Writes Y, then Cb, then Cr. Each chroma sample is the mean of four pixels, so it is sited at their centre. No rows
 * have gaps. */
void yuv_from_rgb(uint8_t *yuv, const uint8_t *rgb, int width, int height);
