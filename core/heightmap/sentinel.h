/* The values that programs write for "missing", and often fail to declare. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* The ends of 32 bits, 1e20, netCDF's and Surfer's fills, the largest float. */
static inline bool is_huge(float value) {
    return fabsf(value) >= 999999999.0f;
}

static inline bool is_sentinel(float value) {
    static const float usual[] = {
        -999,   -999.9f,    -999.25f,        -999.99f, -8888, -9998,   -9999, -9999.9f, -9999.99f,
        -99999, -999999,    -9999999,        -1e8f,    9999,  9999.9f, 99999, 999999,   9999999,
        -32768, -32767,     -32766,          -32000,   32767, 32768,   65535, /* the ends of 16 bits */
        -10000, 1667721.5f, 32767.99609375f,                                  /* black and white as encoded heights */
    };
    if (!(fabsf(value) >= 999)) return false;
    for (unsigned i = 0; i < sizeof usual / sizeof *usual; i++)
        if (value == usual[i]) return true;
    return is_huge(value);
}
