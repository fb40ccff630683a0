/* Light that has been scattered more than once, after Hillaire, "A Scalable and Production Ready Sky and Atmosphere
 * Rendering Technique" (2020). It is taken to come evenly from all round, and each bounce to keep the same share of the
 * last, so the bounces are a geometric series. */
#pragma once

#include "raster/shade/air/atmosphere.lanes.h"
#include "raster/shade/air/table.lanes.h"

#define GROUND_ALBEDO 0.25f

enum { GLOW_HEIGHTS = 8, GLOW_SUNS = 16 }; /* the heights are 0, 1, 4, 9 ... */
#define GLOW_SPREAD 0.1f                   /* of the sine of the sun's elevation: how far it differs within sight */

/* The mean radiance around a point, by its height and the sun's elevation there. */
typedef struct {
    float lowest_sun;
    float channels[3][GLOW_HEIGHTS][GLOW_SUNS];
} Afterglow;

/* Adds one direction's light, and the share of an even glow that it sends back. `lean` is how the sine of the sun's
 * elevation grows along it, per kilometre. */
static void afterglow_gather(const Atmosphere *air, float height, float rise, float lean, vfloat sun, vvec3 *light,
                             vvec3 *kept) {
    enum { STEPS = 8 };
    const AirPath path = air_path(height, vf_splat(rise));
    vvec3 seen = vvec3_of(1, 1, 1);
    for (int i = 0; i < STEPS; i++) {
        const AirStep step = air_step(air, &path, i, STEPS, &seen);
        const vvec3 scattered = vvec3_mul(vvec3_add(step.medium.gas, step.medium.dust), step.weight);
        const vvec3 sunlight = sunlight_at(air, step.height, sun + step.along * lean);
        *light = vvec3_add(*light, vvec3_scale(vvec3_mul(scattered, sunlight), vf_splat(EVEN_PHASE)));
        *kept = vvec3_add(*kept, scattered);
    }
    if (!vm_any(path.lands)) return;
    const vvec3 ground = vvec3_scale(sunlight_at(air, vf_splat(0), sun), vf_positive(sun) * GROUND_ALBEDO);
    *light = vvec3_add(*light, vvec3_mul(ground, seen));
}

static void afterglow_fill(Afterglow *glow, const Atmosphere *air, float sun_rise) {
    /* Gauss's points for each half of the sphere: they crowd toward the horizon, where the light is. */
    static const float RISES[] = {-0.887f, -0.5f, -0.113f, 0.069f, 0.33f, 0.67f, 0.931f},
                       WEIGHTS[] = {0.139f, 0.222f, 0.139f, 0.087f, 0.163f, 0.163f, 0.087f};
    glow->lowest_sun = sun_rise - GLOW_SPREAD;
    for (int row = 0; row < GLOW_HEIGHTS; row++)
        for (int first = 0; first < GLOW_SUNS; first += LANES) {
            const vfloat sun =
                glow->lowest_sun + vf_from_int(first + vi_lane_numbers()) * (2 * GLOW_SPREAD / (GLOW_SUNS - 1));
            vvec3 light = vvec3_of(0, 0, 0), kept = light;
            for (int i = 0; i < COUNT_OF(RISES); i++) {
                const float lean = 0.7f * sqrtf(1 - RISES[i] * RISES[i]) / PLANET_RADIUS;
                vvec3 both_ways = vvec3_of(0, 0, 0), both_keep = both_ways;
                afterglow_gather(air, (float)(row * row), RISES[i], lean, sun, &both_ways, &both_keep);
                afterglow_gather(air, (float)(row * row), RISES[i], -lean, sun, &both_ways, &both_keep);
                light = vvec3_add(light, vvec3_scale(both_ways, vf_splat(WEIGHTS[i] / 2)));
                kept = vvec3_add(kept, vvec3_scale(both_keep, vf_splat(WEIGHTS[i] / 2)));
            }
            const vfloat most_kept = vf_splat(0.9f);
            vf_store(&glow->channels[0][row][first], light.x / (1.0f - vf_min(kept.x, most_kept)));
            vf_store(&glow->channels[1][row][first], light.y / (1.0f - vf_min(kept.y, most_kept)));
            vf_store(&glow->channels[2][row][first], light.z / (1.0f - vf_min(kept.z, most_kept)));
        }
}

INLINE vvec3 afterglow_at(const Afterglow *glow, vfloat height, vfloat sun_rise) {
    const TablePlace place = table_place((sun_rise - glow->lowest_sun) * ((GLOW_SUNS - 1) / (2 * GLOW_SPREAD)),
                                         GLOW_SUNS, vf_sqrt(height), GLOW_HEIGHTS);
    return (vvec3){table_read(glow->channels[0], &place), table_read(glow->channels[1], &place),
                   table_read(glow->channels[2], &place)};
}
