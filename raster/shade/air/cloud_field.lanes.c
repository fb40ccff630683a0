/* Raising the clouds from their plan and lighting them, a layer at a time from the top down. */
#include "raster/shade/air/cloud_field.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"
#include "raster/lanes/lanes_math.h"
#include "raster/shade/air/cloud_shapes.h"

#include <stdlib.h>

enum { WRAP = FIELD_SIDE - 1, OVERHANG = 32 };

/* Each row runs on into its own start, so that a vector may be read from any column. */
typedef struct {
    float rows[FIELD_SIDE][FIELD_SIDE + OVERHANG];
} Sheet;

typedef struct {
    CloudPlan plan;
    Billows billows;
    Sheet distance[2], density[2], shade[2]; /* of this layer and the one above, by turns */
} Workshop;

INLINE void sheet_store(Sheet *sheet, int x, int z, vfloat values) {
    vf_store(&sheet->rows[z][x], values);
    if (x < OVERHANG) vf_store(&sheet->rows[z][x + FIELD_SIDE], values);
}

INLINE vfloat sheet_load(const Sheet *sheet, int x, int z) {
    return vf_load(&sheet->rows[z & WRAP][x & WRAP]);
}

/* A cloud is a dome on a flat base, and the broader it is, the higher it towers. */
static void raise_layer(Workshop *shop, int y) {
    const float broadest = 9, belly = 0.04f, lumpiness = 8.5f, edge = 0.9f;
    const float height = ((float)y - FIELD_BASE) / (FIELD_TOP - FIELD_BASE), past_belly = height - belly;
    const float narrowing = broadest * (0.7f * fabsf(past_belly) + 0.5f * past_belly * past_belly);
    const float lumps = lumpiness * (float)lerp(0.55f, 1, smoothstep(0, 0.3, height));
    const float cut = max_float(FIELD_BASE - (float)y, (float)y - FIELD_TOP);
    float billows[BILLOW_SIDE][BILLOW_SIDE];
    for (int z = 0; z < BILLOW_SIDE; z++)
        for (int x = 0; x < BILLOW_SIDE; x++)
            billows[z][x] = 0.6f * shop->billows.depth[y][z][x] +
                            0.4f * shop->billows.depth[2 * y][2 * x % BILLOW_SIDE][2 * z % BILLOW_SIDE] - MEAN_BILLOW;
    for (int z = 0; z < FIELD_SIDE; z++)
        for (int x = 0; x < FIELD_SIDE; x += LANES) {
            const vfloat plan = vf_load(&shop->plan.distance[z][x]);
            const vfloat within = plan / (1.0f + vf_positive(-plan) * (0.65f / broadest));
            const vfloat billow = vf_load(&billows[z % BILLOW_SIDE][x % BILLOW_SIDE]);
            const vfloat dome = (within + narrowing + billow * lumps) * 0.85f;
            const vfloat distance = vf_max(dome, (cut + billow * 0.45f) * 1.8f);
            sheet_store(&shop->distance[y % 2], x, z, distance);
            sheet_store(&shop->density[y % 2], x, z, vf_ramp(distance, edge * 0.6f, -edge * 1.4f));
        }
}

/* A place toward the sun, between four voxels of a sheet. Rounding it would make the light jump as the sun moves. */
typedef struct {
    int east, north;
    float across, along;
} SheetOffset;

static SheetOffset sheet_offset(float east, float north) {
    return (SheetOffset){(int)floorf(east), (int)floorf(north), east - floorf(east), north - floorf(north)};
}

INLINE vfloat sheet_between(const Sheet *sheet, int x, int z, const SheetOffset *offset) {
    const int column = x + offset->east, row = z + offset->north;
    const vfloat across = vf_splat(offset->across);
    return vf_mix(vf_mix(sheet_load(sheet, column, row), sheet_load(sheet, column + 1, row), across),
                  vf_mix(sheet_load(sheet, column, row + 1), sheet_load(sheet, column + 1, row + 1), across),
                  vf_splat(offset->along));
}

/* The shade is that of the layer above, where the way to the sun crosses it, and the cloud on the way there. */
static void light_layer(Workshop *shop, int y, const float sun[3]) {
    enum { MOST_TAPS = 12 };
    const Sheet *own = &shop->density[y % 2], *upper = &shop->density[(y + 1) % 2], *above = &shop->shade[(y + 1) % 2];
    const float length = 1 / sun[1], east = sun[0] * length, north = sun[2] * length;
    const float stride = max_float(length / MOST_TAPS, 1);
    const int taps = min_int((int)ceilf(length), MOST_TAPS);
    struct {
        SheetOffset offset;
        float own, upper;
    } way[MOST_TAPS];
    for (int i = 0; i < taps; i++) {
        const float start = (float)i * stride, stretch = min_float(length - start, stride);
        const float t = (start + 0.7f * stretch) / length;
        way[i].offset = sheet_offset(east * t, north * t);
        way[i].own = stretch * (1 - t);
        way[i].upper = stretch * t;
    }
    const SheetOffset end = sheet_offset(east, north);
    for (int z = 0; z < FIELD_SIDE; z++)
        for (int x = 0; x < FIELD_SIDE; x += LANES) {
            vfloat shade = sheet_between(above, x, z, &end);
            for (int i = 0; i < taps; i++)
                shade += sheet_between(own, x, z, &way[i].offset) * way[i].own +
                         sheet_between(upper, x, z, &way[i].offset) * way[i].upper;
            sheet_store(&shop->shade[y % 2], x, z, shade);
        }
}

INLINE vint byte_of(vfloat share) {
    return vi_round(vf_saturate(share) * 255.0f);
}

/* How far a surface is turned from the sun, 0..1. The voxels are too coarse for the shade alone to show that. */
INLINE vfloat turned_from_sun(const Workshop *shop, const float sun[3], int x, int y, int z) {
    const Sheet *own = &shop->distance[y % 2], *upper = &shop->distance[(y + 1) % 2];
    const vfloat east = sheet_load(own, x + 1, z) - sheet_load(own, x - 1, z),
                 north = sheet_load(own, x, z + 1) - sheet_load(own, x, z - 1);
    const vvec3 slope = {east, 2.0f * (sheet_load(upper, x, z) - sheet_load(own, x, z)), north};
    return 0.5f - 0.5f * vvec3_dot(slope, vvec3_splat(sun)) * vf_rough_inverse_sqrt(vvec3_dot(slope, slope) + 0.1f);
}

/* Gives the layer's bytes to its own words, and to those below. */
static void pack_layer(CloudField *field, const Workshop *shop, int y, const float sun[3]) {
    const float shade_if_turned = y > 0 ? 4.0f : 0; /* the lowest layer casts the shadows on the ground */
    for (int z = 0; z <= FIELD_SIDE; z++) {
        int32_t *own = y < FIELD_LAYERS - 1 ? (int32_t *)field->voxels[y][z] : NULL;
        int32_t *below = y > 0 ? (int32_t *)field->voxels[y - 1][z] : NULL;
        for (int x = 0; x < FIELD_SIDE; x += LANES) {
            const vfloat distance = sheet_load(&shop->distance[y % 2], x, z);
            const vfloat shade =
                sheet_load(&shop->shade[y % 2], x, z) +
                vf_square(turned_from_sun(shop, sun, x, y, z)) * vf_ramp(distance, 3, 1.5f) * shade_if_turned;
            const vfloat kept = distance - vf_positive(distance - DISTANCE_KNEE) * (1 - 1 / FAR_SHRINKING);
            const vint bytes = byte_of((kept + DEEPEST_INSIDE) * (1 / (DEEPEST_INSIDE + FARTHEST_OUTSIDE))) |
                               byte_of(vf_rough_sqrt(shade * (1 / LONGEST_SHADE))) << 8;
            if (own) vi_store(own + x, vi_load(own + x) | bytes);
            if (below) vi_store(below + x, (vint)((vuint)bytes << 16));
        }
        if (own) own[FIELD_SIDE] = own[0];
    }
}

INLINE vfloat greatest_of_three(const Sheet *sheet, int x, int z, int east, int north) {
    return vf_max(sheet_load(sheet, x, z),
                  vf_max(sheet_load(sheet, x - east, z - north), sheet_load(sheet, x + east, z + north)));
}

/* The shadows are grown by a voxel at a time, and each place counts the rounds that it stays clear of them. */
static void measure_sunny_reach(CloudField *field, Workshop *shop) {
    enum { ROUNDS = 8 };
    const float rounding = 0.9f; /* allows for the bytes */
    Sheet *grown = &shop->shade[0], *wider = &shop->shade[1];
    memset(field->sunny_reach, 0, sizeof field->sunny_reach);
    for (int round = 0; round < ROUNDS; round++) {
        for (int z = 0; z < FIELD_SIDE; z++)
            for (int x = 0; x < FIELD_SIDE; x += LANES)
                sheet_store(wider, x, z, greatest_of_three(grown, x, z, 1, 0));
        for (int z = 0; z < FIELD_SIDE; z++)
            for (int x = 0; x < FIELD_SIDE; x += LANES) {
                const vfloat shade = greatest_of_three(wider, x, z, 0, 1);
                const vmask is_clear = vf_less(shade, vf_splat(rounding * LIGHTEST_SHADE));
                sheet_store(grown, x, z, shade);
                vi_store(&field->sunny_reach[z][x], vi_load(&field->sunny_reach[z][x]) - vi_from_mask(is_clear));
            }
    }
}

bool OF_TIER(make_cloud_field)(CloudField *field, const CloudRecipe *recipe, Error *error) {
    Workshop *shop = memory_new(1, sizeof *shop, error);
    if (!shop) return false;
    cloud_plan_draw(&shop->plan, recipe->cover, recipe->seed);
    billows_heap(&shop->billows, recipe->seed);
    billows_pack(&shop->billows, recipe->billow_sun, field);
    for (int y = FIELD_LAYERS - 1; y >= 0; y--) {
        raise_layer(shop, y);
        light_layer(shop, y, recipe->sun);
        pack_layer(field, shop, y, recipe->sun);
    }
    measure_sunny_reach(field, shop);
    free(shop);
    return true;
}
