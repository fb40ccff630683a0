/* Limits and markers that scripts, terrain and the renderer share. */
#pragma once

/* A whole number or a choice that was left out. A number that was left out is NaN. */
enum { NOT_GIVEN = -1 };

/* No length may be greater. With MIN_LENGTH, this keeps every product in the rasterizer a normal float. */
#define MAX_LENGTH 1e12
#define MIN_LENGTH 1e-6

enum {
    MAX_IMAGE_SIDE = 16384,
    MAX_SAMPLES = 16 /* per pixel */
};

#define NOMINAL_SIDE 720.0 /* scripts give widths and sizes in pixels of a picture so high */

#define MIN_FOV 0.001
#define MAX_FOV 179.9
