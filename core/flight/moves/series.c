#include "core/flight/moves/series.h"

#include "core/base/numbers.h"

#include <string.h>

double bell(double x) {
    const double outer = max_double(2 - fabs(x), 0), inner = max_double(1 - fabs(x), 0);
    return (outer * outer * outer - 4 * inner * inner * inner) / 6;
}

double series_at(Series series, double at) {
    double sum = 0;
    for (int i = (int)at - 1; i <= (int)at + 2; i++)
        sum += bell(at - i) * series.values[clamp_int(i, 0, series.count - 1)];
    return sum;
}

static double extended(const double *values, int count, int index, Ends ends) {
    const int end = clamp_int(index, 0, count - 1);
    if (end == index) return values[index];
    const double mirrored = values[clamp_int(2 * end - index, 0, count - 1)];
    return ends == ENDS_PINNED ? 2 * values[end] - mirrored : mirrored;
}

void series_blur(Series series, int radius, Ends ends, double *scratch) {
    radius = min_int(radius, series.count - 1);
    memcpy(scratch, series.values, (size_t)series.count * sizeof *scratch);
    memset(series.values, 0, (size_t)series.count * sizeof *scratch);
    double total = 0;
    for (int offset = -radius; offset <= radius; offset++) {
        const double weight = bell(2.0 * offset / (radius + 1));
        total += weight;
        for (int i = 0; i < series.count; i++)
            series.values[i] += weight * extended(scratch, series.count, i + offset, ends);
    }
    for (int i = 0; i < series.count; i++)
        series.values[i] /= total;
}

/* Each value becomes the greatest within reach, so every value that the blur then mixes is high enough. The 2
 * more are for series_at. */
void series_cover(Series series, int radius, double *scratch) {
    memcpy(scratch, series.values, (size_t)series.count * sizeof *scratch);
    for (int i = 0; i < series.count; i++)
        for (int j = max_int(i - radius - 2, 0); j <= min_int(i + radius + 2, series.count - 1); j++)
            series.values[i] = max_double(scratch[j], series.values[i]);
    series_blur(series, radius, ENDS_LEVEL, scratch);
}
