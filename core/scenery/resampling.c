#include "core/scenery/resampling.h"

#include "core/base/numbers.h"

Pair drape_lattice_pixel(const DrapeLattice *lattice, double u, double v) {
    const int i = min_int((int)(u * LATTICE), LATTICE - 1), j = min_int((int)(v * LATTICE), LATTICE - 1);
    const double s = u * LATTICE - i, t = v * LATTICE - j;
    const Pair *top = &lattice->pixels[j][i], *bottom = &lattice->pixels[j + 1][i];
    return (Pair){lerp(lerp(top[0].x, top[1].x, s), lerp(bottom[0].x, bottom[1].x, s), t),
                  lerp(lerp(top[0].y, top[1].y, s), lerp(bottom[0].y, bottom[1].y, s), t)};
}

static double pixels_between(Pair a, Pair b) {
    return value_or(sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)), 1);
}

Pair drape_lattice_span(const DrapeLattice *lattice) {
    enum { MIDDLE = LATTICE / 2 };
    const Pair middle = lattice->pixels[MIDDLE][MIDDLE];
    return (Pair){pixels_between(middle, lattice->pixels[MIDDLE][MIDDLE + 1]) * LATTICE,
                  pixels_between(middle, lattice->pixels[MIDDLE + 1][MIDDLE]) * LATTICE};
}

void widen_to_hold(Pair *least, Pair *most, Pair point) {
    *least = (Pair){min_double(point.x, least->x), min_double(point.y, least->y)};
    *most = (Pair){max_double(point.x, most->x), max_double(point.y, most->y)};
}

/* Weighted by alpha, so that the colour of what is missing does not bleed in. */
void rgba_sample(RgbaGrid grid, Pair at, double radius, uint8_t result[4]) {
    double sums[3] = {0}, opacity = 0, area = 0;
    if (is_on_picture(at, grid.width, grid.height)) {
        const int first_x = (int)floor(at.x - radius) + 1, first_y = (int)floor(at.y - radius) + 1;
        for (int y = first_y; y < at.y + radius; y++)
            for (int x = first_x; x < at.x + radius; x++) {
                const uint8_t *pixel = grid.rgba + 4 * grid_index(clamp_int(x, 0, grid.width - 1),
                                                                  clamp_int(y, 0, grid.height - 1), grid.width);
                const double share = (radius - fabs(x - at.x)) * (radius - fabs(y - at.y)), weight = share * pixel[3];
                for (int channel = 0; channel < 3; channel++)
                    sums[channel] += weight * pixel[channel];
                opacity += weight;
                area += share;
            }
    }
    for (int channel = 0; channel < 3; channel++)
        result[channel] = opacity > 0 ? (uint8_t)rint(sums[channel] / opacity) : 0;
    result[3] = opacity > 0 ? (uint8_t)rint(opacity / area) : 0;
}
