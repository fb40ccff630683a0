#include "core/scenery/coloring.h"

#include "core/base/numbers.h"

#include <string.h>

static void fit_range(ColorRamp *ramp, const float *values, size_t count) {
    ramp->low = INFINITY, ramp->high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) continue;
        ramp->low = min_double(values[i], ramp->low);
        ramp->high = max_double(values[i], ramp->high);
    }
    if (isinf(ramp->low)) ramp->low = 0;
    if (!(ramp->high > ramp->low)) ramp->high = ramp->low + max_double(fabs(ramp->low), 1);
}

void coloring_apply(Coloring *coloring, const float *values, size_t count, uint8_t *rgba) {
    if (isnan(coloring->ramp.low)) fit_range(&coloring->ramp, values, count);
    for (size_t i = 0; i < count; i++, rgba += 4) {
        memset(rgba, 0, 4);
        if (!isnan(values[i])) ramp_pick(&coloring->ramp, values[i], rgba);
    }
    coloring->was_used = true;
}
