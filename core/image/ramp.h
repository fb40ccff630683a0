/* Values -> colours. */
#pragma once

#include <stdint.h>

typedef struct {
    double value;
    int color; /* 0xRRGGBB, in sRGB */
    double opacity;
} RampStop;

typedef enum { RAMP_VIRIDIS, RAMP_MAGMA, RAMP_PLASMA, RAMP_HEAT, RAMP_BLUES, RAMP_GREYS, RAMP_DIVERGING } RampName;
extern const char *const RAMP_NAMES[]; /* up to a NULL */

typedef struct {
    const RampStop *stops; /* at least two, rising */
    int count;
    double low, high;   /* a value beyond them is shown as they are; NaN until they are known */
    double stops_at[2]; /* the values of the stops that those two stand for; NaN if the stops are the data's own */
} ColorRamp;

/* What a layer's colours mean. */
typedef struct {
    const char *title; /* may be NULL beside a ramp */
    ColorRamp ramp;    /* with no stops, it has one colour */
    int color;
} LegendEntry;

/* Its range is not known yet. */
ColorRamp ramp_named(RampName name);

void ramp_pick(const ColorRamp *ramp, double value, uint8_t rgba[4]);
