/* What the air does to light at a point. The sun's light above the air is 1 in each channel. */
#pragma once

#include "core/base/portable_math.h"
#include "raster/shade/air/atmosphere.h"
#include "raster/shade/color.lanes.h"

/* Ozone is a thin shell that absorbs orange and green, which is why dusk is blue. */
#define OZONE_HEIGHT 25.0f
#define OZONE_REACH 15.0f /* its density falls to 0 this far above and below */
#define OZONE_ABSORPTION 0.0018f, 0.0018f, 0.0f

#define DUST_TINT 0.88f, 1.0f, 1.16f /* small grains scatter blue a little more */
#define DUST_ABSORPTION 0.04f        /* as a share of what it scatters */

/* Per kilometre; or, summed along a path, optical depths. */
typedef struct {
    vvec3 gas, dust; /* scattering */
    vvec3 extinction;
} Medium;

/* Amounts of gas and dust are in their densities at the floor, and of ozone in its greatest. */
INLINE Medium medium_of(const Atmosphere *air, vfloat gas, vfloat dust, vfloat ozone) {
    Medium medium = {.gas = vvec3_scale(vvec3_of(GAS_SCATTERING), gas * air->gas),
                     .dust = vvec3_scale(vvec3_of(DUST_TINT), dust * air->dust)};
    medium.extinction = vvec3_add(vvec3_add(medium.gas, vvec3_scale(medium.dust, vf_splat(1 + DUST_ABSORPTION))),
                                  vvec3_scale(vvec3_of(OZONE_ABSORPTION), ozone));
    return medium;
}

INLINE Medium medium_at(const Atmosphere *air, vfloat height) {
    return medium_of(air, vf_exp(height * (-1 / GAS_HEIGHT)), vf_exp(height * (-1 / DUST_HEIGHT)),
                     vf_positive(1.0f - vf_abs(height - OZONE_HEIGHT) * (1 / OZONE_REACH)));
}

INLINE vvec3 transmittance(vvec3 depth) {
    return (vvec3){vf_exp(-depth.x), vf_exp(-depth.y), vf_exp(-depth.z)};
}

/* How much of an air that thins with height lies along a ray out to space, in kilometres of it at the floor. This is
 * Chapman's function, by a rational fit to the scaled error function. `rise` is the ray's sine of elevation, and
 * `lowest` the height at which its line is level. A falling ray has the whole line, less what is behind it. */
INLINE vfloat air_column(float scale_height, vfloat height, vfloat rise, vfloat lowest) {
    const float fit = 2.911f, level_squared = 2 * scale_height / ((float)PI * PLANET_RADIUS);
    const vfloat outward = vf_exp(height * (-1 / scale_height)) * (scale_height * fit) /
                           ((fit - 1) * vf_abs(rise) + vf_sqrt(rise * rise + fit * fit * level_squared));
    const vfloat whole = vf_exp(lowest * (-1 / scale_height)) * (2 * scale_height / sqrtf(level_squared));
    return vf_select(vf_less(rise, vf_splat(0)), whole - outward, outward);
}

INLINE vfloat ozone_above(vfloat height) {
    return OZONE_REACH * vf_ramp(height, OZONE_HEIGHT + OZONE_REACH, OZONE_HEIGHT - OZONE_REACH);
}

INLINE vfloat ozone_column(vfloat height, vfloat rise, vfloat lowest) {
    const float least_depth = 0.3f * OZONE_REACH; /* a ray that grazes the shell is still in it only so long */
    const vfloat nearest = (lowest + PLANET_RADIUS) * (1 / (OZONE_HEIGHT + PLANET_RADIUS));
    const vfloat rise_at_shell = vf_sqrt(vf_max(1.0f - nearest * nearest, vf_splat(2 * least_depth / PLANET_RADIUS)));
    const vfloat above = ozone_above(height);
    return vf_select(vf_less(rise, vf_splat(0)), 2.0f * ozone_above(lowest) - above, above) / rise_at_shell;
}

/* `rise` is the sine of the sun's elevation there. In the planet's shadow the air in the way grows without end. */
INLINE vvec3 sunlight_at(const Atmosphere *air, vfloat height, vfloat rise) {
    const vfloat lowest = (height + PLANET_RADIUS) * vf_sqrt(vf_positive(1.0f - rise * rise)) - PLANET_RADIUS;
    const Medium column = medium_of(air, air_column(GAS_HEIGHT, height, rise, lowest),
                                    air_column(DUST_HEIGHT, height, rise, lowest), ozone_column(height, rise, lowest));
    return transmittance(column.extinction);
}

/* Phase functions of the cosine of the turn, times pi: so radiance is in units of a white surface that faces the sun.
 */
#define EVEN_PHASE 0.25f

INLINE vfloat gas_phase(vfloat cosine) {
    return (1.0f + cosine * cosine) * (0.75f * EVEN_PHASE);
}

/* Henyey and Greenstein's. `forward` is the mean cosine. */
INLINE vfloat lobe_phase(vfloat cosine, float forward) {
    const vfloat spread = (1 + forward * forward) - (2 * forward) * vf_min(cosine, vf_splat(1));
    return (EVEN_PHASE * (1 - forward * forward)) / (spread * vf_sqrt(spread));
}

INLINE vfloat dust_phase(vfloat cosine) {
    return 0.7f * lobe_phase(cosine, 0.72f) + 0.3f * lobe_phase(cosine, 0);
}

INLINE vfloat luminance(vvec3 color) {
    return vvec3_dot(color, vvec3_of(0.2126f, 0.7152f, 0.0722f));
}

/* A ray's way through the air, in kilometres from where the ray's line is level. */
typedef struct {
    vfloat lowest;      /* the height there; below the floor if the line meets it */
    vfloat enter, exit; /* the same if it misses the air */
    vmask lands;
} AirPath;

INLINE vfloat reach_of_height(vfloat lowest, float height) {
    return vf_sqrt(vf_positive((height - lowest) * (height + lowest + 2 * PLANET_RADIUS)));
}

INLINE AirPath air_path(float height, vfloat rise) {
    const float radius = height + PLANET_RADIUS;
    const vfloat lowest = height - radius * rise * rise / (1.0f + vf_sqrt(vf_positive(1.0f - rise * rise)));
    const vfloat top = reach_of_height(lowest, AIR_TOP), enter = vf_max(rise * radius, -top);
    const vmask lands = vm_and(vf_less(rise, vf_splat(0)), vf_less(lowest, vf_splat(0)));
    return (AirPath){lowest, enter, vf_max(vf_select(lands, -reach_of_height(lowest, 0), top), enter), lands};
}

/* One stretch of a path. */
typedef struct {
    vfloat along, height; /* of its middle; `along` is from where the path enters */
    Medium medium;
    vvec3 weight; /* how much of it is seen, in kilometres */
} AirStep;

INLINE vfloat signed_sqrt(vfloat v) {
    const vfloat root = vf_sqrt(vf_abs(v));
    return vf_select(vf_less(v, vf_splat(0)), -root, root);
}

/* Steps are shortest where the path is lowest. `seen` is the transmittance so far, which the step lowers. */
INLINE AirStep air_step(const Atmosphere *air, const AirPath *path, int step, int steps, vvec3 *seen) {
    const vfloat densest = vf_min(vf_max(vf_splat(0), path->enter), path->exit);
    const vfloat first = signed_sqrt(path->enter - densest), last = signed_sqrt(path->exit - densest);
    const vfloat from = vf_mix(first, last, vf_splat((float)step / (float)steps)),
                 to = vf_mix(first, last, vf_splat((float)(step + 1) / (float)steps));
    const vfloat length = to * vf_abs(to) - from * vf_abs(from), at = densest + from * vf_abs(from) + 0.5f * length;
    const vfloat height = vf_positive(vf_sqrt(vf_square(path->lowest + PLANET_RADIUS) + at * at) - PLANET_RADIUS);
    const Medium medium = medium_at(air, height);
    /* Simpson's rule for the mean transmittance within it. */
    const vvec3 half = transmittance(vvec3_scale(medium.extinction, 0.5f * length)), whole = vvec3_mul(half, half);
    const vvec3 sum = vvec3_add(vvec3_add(vvec3_of(1, 1, 1), vvec3_scale(half, vf_splat(4))), whole);
    const AirStep result = {at - path->enter, height, medium, vvec3_mul(*seen, vvec3_scale(sum, length * (1.0f / 6)))};
    *seen = vvec3_mul(*seen, whole);
    return result;
}
