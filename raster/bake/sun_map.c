#include "raster/bake/sun_map.h"

#include "core/base/portable_math.h"
#include "core/os/memory.h"
#include "raster/bake/horizon.h"

#define STEEPEST_TANGENT 1e4f /* keeps its square a finite float */

typedef struct {
    float sine, cosine;
} SunElevation;

/* The sine of the angle from the horizon up to the sun, which at these sizes is the angle. */
static void measure_margins(const void *context, float *tangents, int count) {
    const SunElevation sun = *(const SunElevation *)context;
    const float levels_per_radian = (float)(127.5 / (SUN_MARGIN * RADIANS_PER_DEGREE));
    for (int i = 0; i < count; i++) {
        const float t = min_float(max_float(tangents[i], -STEEPEST_TANGENT), STEEPEST_TANGENT);
        const float margin = (sun.sine - t * sun.cosine) / sqrtf(1 + t * t);
        tangents[i] = min_float(max_float(127.5f + margin * levels_per_radian, 0), 255);
    }
}

SunMap *sun_map_new(const Terrain *terrain, const Pyramid *shape, Sun sun, int threads, Error *error) {
    SunMap *map = memory_new(1, sizeof *map, error);
    if (!map) return NULL;
    *map = (SunMap){sun, pyramid_allocate(shape, TEXELS_BYTES, error), 1};
    const SunElevation elevation = {(float)sin_degrees(sun.elevation), (float)cos_degrees(sun.elevation)};
    const HorizonSweep sweep = {
        .azimuth = sun.azimuth, .measure = measure_margins, .context = &elevation, .bytes = map->margins};
    if (map->margins && horizon_sweep(terrain, &sweep, threads, error) &&
        pyramid_reduce(shape, TEXELS_BYTES, map->margins, threads, error))
        return map;
    free(map->margins);
    free(map);
    return NULL;
}

SunMap *sun_map_share(SunMap *map) {
    atomic_fetch_add(&map->users, 1);
    return map;
}

void sun_map_release(SunMap *map) {
    if (!map || atomic_fetch_sub(&map->users, 1) > 1) return;
    free(map->margins);
    free(map);
}
