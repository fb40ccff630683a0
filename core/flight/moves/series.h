/* Values at even steps, and the filters that make a camera's motion gentle. */
#pragma once

typedef struct {
    double *values;
    int count;
} Series;

/* The cubic B-spline: a bell over -2..2 whose copies at whole steps add up to 1. */
double bell(double x);

/* Between its values, by that spline. `at` counts from 0. Past the ends, the end values hold. */
double series_at(Series series, double at);

typedef enum {
    ENDS_LEVEL, /* as if mirrored past each end */
    ENDS_PINNED /* as if the trend went on, so that the end values stay */
} Ends;

/* Averages each value with those within `radius` of it, under a bell. `scratch` has room for the series. */
void series_blur(Series series, int radius, Ends ends, double *scratch);

/* Replaces the series with a smooth one that is nowhere below it: it rises up to 2 * radius early. */
void series_cover(Series series, int radius, double *scratch);
