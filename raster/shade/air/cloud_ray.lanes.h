/* Following rays through the clouds. Each step is as long as the nearest surface allows and nothing is jittered, so
 * what a ray finds changes smoothly as it moves. */
#pragma once

#include "raster/shade/air/atmosphere.lanes.h"
#include "raster/shade/air/clouds.lanes.h"
#include "raster/shade/air/density.lanes.h"

enum { MOST_CLOUD_STEPS = 80 };

/* In voxels. */
#define SHORTEST_STEP 0.3f
#define CLOUD_EXTINCTION 3.0f /* per voxel */
#define WISPY_EDGE 4.0f       /* the depth over which the density rises, at the base */
#define CRISP_EDGE 0.2f       /* and in the towers */
#define BILLOW_DEPTH 1.1f     /* as a share of their size */

typedef struct {
    vvec3 pace;       /* in voxels, per unit of w */
    vfloat sag;       /* and what the curve adds to the height, per square of w */
    vfloat per_voxel; /* w */
    vfloat w, exit;
    vfloat distance; /* at w, to the nearest surface */
    vfloat seen;     /* the share of what is there that reaches the eye */
    vmask is_going;
    float blur; /* what is smaller than this does not show, in voxels per unit of w */
} CloudRay;

/* The depths between which a ray is below a layer of the field. If it never is, both are 0. */
typedef struct {
    vfloat from, to;
} Below;

INLINE Below below_layer(const Clouds *clouds, const CloudRay *it, float layer) {
    const float above = clouds->eye[1] - layer, least_sag = 1e-12f * clouds->per_length * clouds->per_length;
    const vfloat rise = it->pace.y, sag = vf_max(it->sag, vf_splat(least_sag));
    const vfloat discriminant = rise * rise - 4 * above * sag, root = vf_sqrt(vf_positive(discriminant));
    const vfloat half = -0.5f * (rise + vf_select(vf_less(rise, vf_splat(0)), -root, root));
    const vmask crosses = vf_less(vf_splat(0), discriminant);
    const vfloat one = vf_select(crosses, half / sag, vf_splat(0)),
                 other = vf_select(crosses, above / half, vf_splat(0));
    return (Below){vf_min(one, other), vf_max(one, other)};
}

/* `pixels` is how far apart the rays are. Where the ray is followed to changes nothing on the way. */
INLINE CloudRay cloud_ray_start(const Clouds *clouds, vvec3 ray, vfloat farthest, float pixels) {
    CloudRay it = {.pace = {ray.x * clouds->per_length, ray.y * clouds->per_height, ray.z * clouds->per_length},
                   .sag = (ray.x * ray.x + ray.z * ray.z) * clouds->bend,
                   .distance = vf_splat(FARTHEST_OUTSIDE),
                   .seen = vf_splat(1),
                   .blur = clouds->pixel * pixels};
    it.per_voxel = 1.0f / vvec3_length(it.pace);
    const Below top = below_layer(clouds, &it, FIELD_LAYERS - 1), bottom = below_layer(clouds, &it, 0);
    const bool is_under = clouds->eye[1] < 0;
    const vfloat enter = is_under ? bottom.to : vf_positive(top.from);
    const vfloat exit = is_under ? top.to : vf_select(vf_less(vf_splat(0), bottom.from), bottom.from, top.to);
    it.exit = vf_min(vf_min(exit, clouds->range / vvec3_length(ray)), farthest);
    it.is_going = vf_less(enter, it.exit);
    it.w = vf_select(it.is_going, enter, vf_splat(0));
    return it;
}

/* One step, which is taken in stages: cloud_step_begin, cloud_step_roughen for each scale, and cloud_step_end. */
typedef struct {
    vfloat from, length; /* the depth at which it began, and how many voxels it is */
    vvec3 offset;        /* of its end */
    vfloat height;       /* 0 at the base, and 1 well above it */
    CloudReading reading;
    BillowReading billows; /* summed over the scales */
    vmask is_near;         /* to a surface */
    vfloat opacity;        /* its share of what the ray shows */
} CloudStep;

INLINE void cloud_step_begin(CloudStep *step, CloudRay *it, const Clouds *clouds, int number) {
    const float hurry = (float)max_int(number - MOST_CLOUD_STEPS / 4, 0); /* so that the steps last the whole range */
    const vfloat blur = it->w * it->blur, least = (SHORTEST_STEP + hurry * hurry * 0.008f) + blur * 0.7f;
    step->from = it->w;
    const vfloat clear = it->distance + vf_positive(it->distance - DISTANCE_KNEE) * (FAR_SHRINKING - 1);
    step->length = number ? vf_max(clear - 0.3f * blur, vf_splat(0)) + least : vf_splat(0);
    it->w = vf_select(it->is_going, it->w + step->length * it->per_voxel, it->w);
    step->offset =
        within_reach((vvec3){it->pace.x * it->w, (it->pace.y + it->sag * it->w) * it->w, it->pace.z * it->w});
    step->reading = clouds_read(clouds, step->offset, false);
    step->height = vf_saturate((step->offset.y + (clouds->eye[1] - FIELD_BASE)) * (2.5f / (FIELD_TOP - FIELD_BASE)));
    step->billows = (BillowReading){0};
    step->is_near = it->is_going;
}

/* Pushes the surface in and out, if billows of this scale show. */
INLINE void cloud_step_roughen(CloudStep *step, const CloudRay *it, const Clouds *clouds, int scale) {
    const float depth = BILLOW_DEPTH * clouds->billows[scale].size;
    const vfloat blur = it->w * it->blur, share = billows_marched(clouds, scale, blur), zero = vf_splat(0);
    step->is_near =
        vm_and(step->is_near, vm_and(vf_less(zero, share), vf_less(step->reading.distance, depth * 0.5f + blur)));
    if (!vm_any(step->is_near)) return;
    const BillowReading billows = billows_read(clouds, scale, step->offset);
    const vfloat pushed = vf_select(step->is_near, billows.depth * share, zero);
    step->reading.distance += pushed * depth;
    const float relief = scale ? 0.6f : 1; /* light spreads through the finer lumps */
    step->billows.depth += pushed * relief;
    step->billows.turned += vf_select(step->is_near, billows.turned * share * relief, zero);
}

/* A ray stands for a cone, and a cloud can hide no more of that than it reaches into. So the opacity at an outline
 * rises evenly over two rays' spacing, and blending the rays finds the outline between them. */
INLINE void cloud_step_end(CloudStep *step, CloudRay *it) {
    const vfloat blur = it->w * it->blur + 1e-6f, before = it->distance - blur, after = step->reading.distance - blur;
    const vmask meets = vm_and(it->is_going, vf_less(vf_min(before, after), vf_splat(0)));
    it->distance = step->reading.distance;
    step->opacity = vf_splat(0);
    if (vm_any(meets)) {
        const float lost = 0.02f; /* so that the light comes to an end, and even the sun is hidden */
        const vfloat per_edge = vf_mix(vf_splat(1 / WISPY_EDGE), vf_splat(1 / CRISP_EDGE), vf_square(step->height));
        const vfloat depth = mean_density(-before * per_edge, -after * per_edge) * step->length * CLOUD_EXTINCTION;
        const vfloat stopped = 1.0f - vf_square(vf_square(vf_positive(1.0f - depth * 0.25f)));
        const vfloat missed = vf_positive(1.0f + 0.5f * vf_min(before, after) / blur);
        step->opacity =
            vf_select(meets, vf_positive(vf_min((it->seen + lost) * stopped, it->seen - missed)), step->opacity);
        it->seen -= step->opacity;
    }
    it->is_going = vm_and(it->is_going, vm_and(vf_less(it->w, it->exit), vf_less(vf_splat(0), it->seen)));
}

/* Of the light that droplets pass straight on toward the eye: it makes the silver lining. */
INLINE vfloat silver_along(const Clouds *clouds, vvec3 direction) {
    const vfloat cosine = vvec3_dot(direction, vvec3_splat(clouds->sun));
    return 0.45f * lobe_phase(cosine, 0.65f);
}

/* The length of cloud toward the sun, with what the billows add. They add more where the light is already slanting. */
INLINE vfloat cloud_shade(const CloudStep *step) {
    const float least = 0.1f, if_turned = 3, in_crease = 1.2f;
    const vfloat coarse = step->reading.shade, slanting = 0.6f + 0.4f * vf_min(coarse, vf_splat(1.5f));
    return vf_positive(least + coarse +
                       (step->billows.turned * if_turned + step->billows.depth * in_crease) * slanting);
}

/* Light that has bounced many times falls off slowly with the cloud in its way, and the silver quickly. */
INLINE vvec3 cloud_color(const Clouds *clouds, const CloudStep *step, vfloat silver) {
    const float least_bounced = 0.02f, most_bounced = 0.7f, bounced_falloff = 0.85f, silver_falloff = 0.25f;
    const float sky_at_base = 0.55f, sky_on_top = 0.8f, from_below = 0.4f, shut_in_crease = 0.22f,
                shut_in_shade = 0.35f;
    const vfloat shade = cloud_shade(step);
    const vfloat bounced = least_bounced + most_bounced / vf_square(1.0f + shade * bounced_falloff),
                 straight = vf_square(vf_square(vf_positive(1.0f - shade * silver_falloff)));
    const vfloat open =
        (1.0f - step->billows.depth * shut_in_crease) * (1.0f - step->reading.shade * (shut_in_shade / LONGEST_SHADE));
    const vfloat from_sky = vf_mix(vf_splat(sky_at_base), vf_splat(sky_on_top), step->height) * open;
    return vvec3_add(vvec3_add(vvec3_scale(color_lanes(clouds->light.sun), bounced + silver * straight),
                               vvec3_scale(color_lanes(clouds->light.ambient), from_sky)),
                     vvec3_scale(color_lanes(clouds->from_below), from_below * open));
}
