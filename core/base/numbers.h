/* Scalar helpers. The comparisons are spelled out because fmin and fmax may return either zero. */
#pragma once

#include <float.h>
#include <math.h>
#include <stddef.h>

#if defined(__FAST_MATH__) || (FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16)
#error "Overfly promises the same pixels everywhere, which needs strict IEEE 754 arithmetic"
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline int divide_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

/* If `a` is NaN, these give `b`. */
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp_double(double value, double low, double high) {
    return min_double(max_double(value, low), high);
}

static inline double lerp(double from, double to, double t) {
    return from + (to - from) * t;
}

static inline double smoothstep(double low, double high, double value) {
    const double t = clamp_double((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

/* NaN stands for a number that was not given. */
static inline double value_or(double value, double fallback) {
    return isnan(value) ? fallback : value;
}

/* The index of (x, y) in a row-major grid, which may hold more items than an int counts. */
static inline size_t grid_index(int x, int y, int width) {
    return (size_t)y * (size_t)width + (size_t)x;
}

static inline size_t grid_size(int width, int height) {
    return (size_t)width * (size_t)height;
}
