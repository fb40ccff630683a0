#include "raster/bake/hues.h"

enum { PROBES_PER_SIDE = 48 };
#define LEAST_COVER 0.7

typedef struct {
    double channels[4]; /* the last is alpha, by which the others are multiplied */
} HueSum;

/* Far bands have a little say, so that one with no ground of its own is like its neighbours. */
static void add_probe(HueSum sums[HUE_BANDS], double band, uint32_t texel) {
    for (int i = 0; i < HUE_BANDS; i++) {
        const double closeness = 1 / (1 + (band - i) * (band - i));
        for (int channel = 0; channel < 4; channel++) {
            const double root = (texel >> 8 * channel & 255) / 255.0;
            sums[i].channels[channel] += root * root * closeness * closeness * closeness;
        }
    }
}

Hues hues_measure(const Texture *texture, const Terrain *terrain) {
    if (!texture_exists(texture)) return (Hues){0};
    Hues hues = {.lowest = terrain->min_height,
                 .per_height = (HUE_BANDS - 1) / max_float(terrain->max_height - terrain->min_height, 1e-6f)};
    const double columns = (terrain->columns - 1.0) / PROBES_PER_SIDE, rows = (terrain->rows - 1.0) / PROBES_PER_SIDE;
    const double spacing = min_double(columns * terrain->cell_x, rows * terrain->cell_z),
                 texels = min_double(columns * texture->scale[0], rows * texture->scale[1]);
    HueSum sums[HUE_BANDS] = {0};
    int on_ground = 0, covered = 0;
    for (int y = 0; y < PROBES_PER_SIDE; y++)
        for (int x = 0; x < PROBES_PER_SIDE; x++) {
            const double column = (x + 0.5) * columns, row = (y + 0.5) * rows;
            const double height = terrain_rough_ground(terrain, spacing, column * terrain->cell_x,
                                                       terrain_length(terrain) - row * terrain->cell_z);
            if (isnan(height)) continue;
            const uint32_t texel = texture_probe(texture, column * texture->scale[0] + texture->offset[0],
                                                 row * texture->scale[1] + texture->offset[1], texels / 2);
            add_probe(sums, (height - hues.lowest) * hues.per_height, texel);
            on_ground++;
            covered += texel >> 24 > UINT8_MAX / 2;
        }
    hues.exist = covered > LEAST_COVER * on_ground;
    for (int i = 0; hues.exist && i < HUE_BANDS; i++)
        for (int channel = 0; channel < 3; channel++)
            hues.channels[channel][i] = (float)(sums[i].channels[channel] / sums[i].channels[3]);
    return hues;
}
