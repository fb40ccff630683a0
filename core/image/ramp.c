#include "core/image/ramp.h"

#include "core/base/numbers.h"

#include <stddef.h>

const char *const RAMP_NAMES[] = {"viridis", "magma", "plasma", "heat", "blues", "greys", "diverging", NULL};

enum { NAMED_STOPS = 9 };
#define STOP(value, color) \
    { value, color, 1 }

/* The first three are samples of the ramps of those names, which Stefan van der Walt, Nathaniel Smith and Eric Firing
 * gave to the public domain. */
// clang-format off
static const RampStop NAMED[][NAMED_STOPS] = {
    [RAMP_VIRIDIS] =
        {STOP(0, 0x440154), STOP(1, 0x472d7b), STOP(2, 0x3b528b), STOP(3, 0x2c728e), STOP(4, 0x21918c),
         STOP(5, 0x28ae80), STOP(6, 0x5ec962), STOP(7, 0xaddc30), STOP(8, 0xfde725)},
    [RAMP_MAGMA] =
        {STOP(0, 0x000004), STOP(1, 0x1c1044), STOP(2, 0x4f127b), STOP(3, 0x812581), STOP(4, 0xb5367a),
         STOP(5, 0xe55064), STOP(6, 0xfb8761), STOP(7, 0xfec287), STOP(8, 0xfcfdbf)},
    [RAMP_PLASMA] =
        {STOP(0, 0x0d0887), STOP(1, 0x4c02a1), STOP(2, 0x7e03a8), STOP(3, 0xaa2395), STOP(4, 0xcc4778),
         STOP(5, 0xe66c5c), STOP(6, 0xf89540), STOP(7, 0xfdc527), STOP(8, 0xf0f921)},
    [RAMP_HEAT] =
        {STOP(0, 0xfffbd6), STOP(1, 0xffeca2), STOP(2, 0xfdd572), STOP(3, 0xfbb04a), STOP(4, 0xf68a36),
         STOP(5, 0xe95e2b), STOP(6, 0xcf3327), STOP(7, 0xa51529), STOP(8, 0x700b26)},
    [RAMP_BLUES] =
        {STOP(0, 0xf4f9fe), STOP(1, 0xdbeaf6), STOP(2, 0xbfd9ee), STOP(3, 0x9ac5e2), STOP(4, 0x6fabd6),
         STOP(5, 0x478fc6), STOP(6, 0x2a70b2), STOP(7, 0x14519a), STOP(8, 0x0b3270)},
    [RAMP_GREYS] =
        {STOP(0, 0x000000), STOP(1, 0x202020), STOP(2, 0x404040), STOP(3, 0x606060), STOP(4, 0x808080),
         STOP(5, 0x9f9f9f), STOP(6, 0xbfbfbf), STOP(7, 0xdfdfdf), STOP(8, 0xffffff)},
    [RAMP_DIVERGING] =
        {STOP(0, 0x1f4f9c), STOP(1, 0x4783bf), STOP(2, 0x8db9da), STOP(3, 0xcde0ec), STOP(4, 0xf6f4f0),
         STOP(5, 0xf7d6c2), STOP(6, 0xeb9f82), STOP(7, 0xd05f4c), STOP(8, 0xa41c2c)},
};
// clang-format on

ColorRamp ramp_named(RampName name) {
    return (ColorRamp){NAMED[name], NAMED_STOPS, NAN, NAN, {0, NAMED_STOPS - 1}};
}

void ramp_pick(const ColorRamp *ramp, double value, uint8_t rgba[4]) {
    value = clamp_double(value, nextafter(ramp->low, -INFINITY), ramp->high); /* short of a step at the low end */
    if (!isnan(ramp->stops_at[0]))
        value = lerp(ramp->stops_at[0], ramp->stops_at[1], (value - ramp->low) / (ramp->high - ramp->low));
    const RampStop *above = ramp->stops + 1;
    while (above < ramp->stops + ramp->count - 1 && above->value <= value)
        above++;
    const RampStop *below = above - 1;
    const double span = above->value - below->value;
    const double share = span > 0 ? clamp_double((value - below->value) / span, 0, 1) : value >= above->value;
    for (int channel = 0; channel < 3; channel++) {
        const int shift = 16 - 8 * channel;
        rgba[channel] = (uint8_t)(lerp(below->color >> shift & 255, above->color >> shift & 255, share) + 0.5);
    }
    rgba[3] = (uint8_t)(255 * lerp(below->opacity, above->opacity, share) + 0.5);
}
