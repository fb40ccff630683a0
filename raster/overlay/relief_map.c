#include "raster/overlay/relief_map.h"

static Pair middle_of(Box box) {
    return (Pair){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

Pair relief_map_point(const ReliefMap *map, Vec3 place) {
    const Pair middle = middle_of(map->box);
    return (Pair){middle.x + (place.x - map->middle.x) * map->scale, middle.y - (place.z - map->middle.z) * map->scale};
}

static int mix_colors(int from, int to, double share) {
    int mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (int)(lerp(from >> shift & 255, to >> shift & 255, clamp_double(share, 0, 1)) + 0.5) << shift;
    return mixed;
}

/* `slope` rises to the south-east. */
static int relief_color(const Terrain *terrain, double height, double slope) {
    const double lit = slope / sqrt(1 + slope * slope);
    const int tint =
        mix_colors(0x4c6a4e, 0xe4ded2, (height - terrain->min_height) / (terrain->max_height - terrain->min_height));
    return lit > 0 ? mix_colors(tint, 0xffffff, 0.4 * lit) : mix_colors(tint, 0x0a1020, -0.7 * lit);
}

bool relief_map_paint(const Picture *picture, const ReliefMap *map, const Terrain *terrain, double radius,
                      double opacity, Error *error) {
    /* With a pixel more all round, for the slopes. */
    const int left = (int)floor(map->box.left) - 1, top = (int)floor(map->box.top) - 1;
    const int width = (int)ceil(map->box.right) + 1 - left, height = (int)ceil(map->box.bottom) + 1 - top;
    float *heights = memory_new_bulk(grid_size(width, height), sizeof *heights, error);
    if (!heights) return false;
    const Pair middle = middle_of(map->box);
    const double step = 1 / map->scale;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            heights[grid_index(x, y, width)] =
                (float)terrain_rough_ground(terrain, step, map->middle.x + (left + x + 0.5 - middle.x) * step,
                                            map->middle.z - (top + y + 0.5 - middle.y) * step);
    for (int y = 1; y < height - 1; y++)
        for (int x = 1; x < width - 1; x++) {
            const float *here = &heights[grid_index(x, y, width)];
            if (isnan(*here)) continue;
            const double slope = value_or(here[width + 1] - here[-width - 1], 0) / (2 * step);
            paint_pixel(picture, left + x, top + y, relief_color(terrain, *here, slope),
                        opacity * box_coverage(map->box, radius, left + x, top + y));
        }
    free(heights);
    return true;
}
