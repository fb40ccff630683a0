/* Four numbers abreast, for loops that are not worth compiling for each tier: every CPU has vectors so wide. The
 * compiler supplies their arithmetic, which rounds as a float's does. A comparison gives Ints of all ones or zeros. */
#pragma once

#include <stdint.h>
#include <string.h>

enum { ABREAST = 4 };
typedef float Floats __attribute__((vector_size(4 * ABREAST)));
typedef int32_t Ints __attribute__((vector_size(4 * ABREAST)));

static inline Floats floats_at(const float *first) {
    Floats values;
    memcpy(&values, first, sizeof values);
    return values;
}

static inline Ints ints_at(const int32_t *first) {
    Ints values;
    memcpy(&values, first, sizeof values);
    return values;
}

static inline void floats_put(float *first, Floats values) {
    memcpy(first, &values, sizeof values);
}

static inline Ints ints_choose(Ints condition, Ints yes, Ints no) {
    return (yes & condition) | (no & ~condition);
}

static inline Floats floats_choose(Ints condition, Floats yes, Floats no) {
    return (Floats)ints_choose(condition, (Ints)yes, (Ints)no);
}

/* NaN gives `low`. */
static inline Floats floats_clamp(Floats values, float low, float high) {
    values = floats_choose(values > low, values, low - (Floats){0});
    return floats_choose(values < high, values, high - (Floats){0});
}
