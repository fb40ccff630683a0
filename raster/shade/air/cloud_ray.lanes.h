/* Following rays through the clouds. Each step is as long as the nearest surface allows and nothing is jittered, so
 * what a ray finds changes smoothly as it moves. */
#pragma once

#include "raster/shade/air/atmosphere.lanes.h"
#include "raster/shade/air/clouds.lanes.h"

enum { MOST_CLOUD_STEPS = 80 };

/* In voxels. */
#define CLOUD_RANGE 700.0f /* of a ray's way within the layer; they fade out over its second half */
#define SHORTEST_STEP 0.22f
#define SHARPEST_EDGE 0.22f   /* over which the density rises */
#define CLOUD_EXTINCTION 4.5f /* per voxel */
#define BILLOW_DEPTH 0.55f    /* as a share of their size */

typedef struct {
    vvec3 ray;
    vfloat speed;       /* voxels per unit of w */
    vfloat enter, exit; /* the depths between which it is in the layer */
    vfloat w;
    vfloat distance; /* there, to the nearest surface */
    vfloat seen;     /* the share of what is there that reaches the eye */
    vmask is_going;
    float blur; /* what is smaller than this does not show, in voxels per unit of w */
} CloudRay;

/* The depths between which a ray is below a layer of the field. If it never is, both are 0. */
typedef struct {
    vfloat from, to;
} Below;

INLINE Below below_layer(const Clouds *clouds, vvec3 ray, float layer) {
    const float above = clouds->eye[1] - layer;
    const vfloat rise = ray.y * clouds->per_height;
    const vfloat sag = vf_max((ray.x * ray.x + ray.z * ray.z) * clouds->bend,
                              vf_splat(1e-12f * clouds->per_length * clouds->per_length));
    const vfloat discriminant = rise * rise - 4 * above * sag, root = vf_sqrt(vf_positive(discriminant));
    const vfloat half = -0.5f * (rise + vf_select(vf_less(rise, vf_splat(0)), -root, root));
    const vmask crosses = vf_less(vf_splat(0), discriminant);
    const vfloat one = vf_select(crosses, half / sag, vf_splat(0)),
                 other = vf_select(crosses, above / half, vf_splat(0));
    return (Below){vf_min(one, other), vf_max(one, other)};
}

/* `pixels` is how far apart the rays are. Where the ray is followed to changes nothing on the way. */
INLINE CloudRay cloud_ray_start(const Clouds *clouds, vvec3 ray, vfloat farthest, float pixels) {
    const Below top = below_layer(clouds, ray, FIELD_LAYERS - 1), bottom = below_layer(clouds, ray, 0);
    const vvec3 pace = {ray.x * clouds->per_length, ray.y * clouds->per_height, ray.z * clouds->per_length};
    CloudRay it = {.ray = ray,
                   .speed = vvec3_length(pace),
                   .distance = vf_splat(1),
                   .seen = vf_splat(1),
                   .blur = clouds->pixel * pixels};
    const bool is_under = clouds->eye[1] < 0;
    it.w = it.enter = is_under ? bottom.to : vf_positive(top.from);
    it.exit = is_under ? top.to : vf_select(vf_less(vf_splat(0), bottom.from), bottom.from, top.to);
    it.exit = vf_min(vf_min(it.exit, it.enter + CLOUD_RANGE / it.speed), farthest);
    it.is_going = vf_less(it.w, it.exit);
    return it;
}

/* What one step met. */
typedef struct {
    vfloat from;    /* the depth at which it began */
    vfloat opacity; /* its share of what the ray shows; where that is 0, the rest means nothing */
    vfloat height;  /* in the layer, 0..1 */
    vfloat shade;
    vfloat inside; /* how deep in the cloud, in voxels */
    BillowReading billows;
} CloudStep;

/* The integral of a density that rises from 0 to 1 as `depth` does. */
INLINE vfloat filled_to(vfloat depth) {
    const vfloat rising = vf_saturate(depth);
    return rising * (depth - 0.5f * rising);
}

/* Along a stretch over which the distance to the surface changes evenly. */
INLINE vfloat mean_density(vfloat from, vfloat to, vfloat edge) {
    const vfloat per_edge = 1.0f / edge, first = 0.3f - from * per_edge, last = 0.3f - to * per_edge;
    const vfloat least = vf_min(first, last), most = vf_max(vf_max(first, last), least + 0.01f);
    return (filled_to(most) - filled_to(least)) / (most - least);
}

/* Pushes the surface in and out, at those scales that show. */
INLINE vfloat add_billows(const Clouds *clouds, vvec3 offset, vfloat distance, vfloat blur, vmask wanted,
                          BillowReading *sum) {
    for (int i = 0; i < BILLOW_SCALES; i++) {
        const float size = clouds->billows[i].size, depth = BILLOW_DEPTH * size;
        const vfloat share = vf_saturate(1.4f - blur * (2.2f / size));
        wanted = vm_and(
            wanted, vm_and(vf_less(vf_splat(0), share), vf_less(distance, depth * 0.6f + SHARPEST_EDGE + blur * 0.3f)));
        if (!vm_any(wanted)) break;
        const BillowReading billows = billows_read(clouds, i, offset);
        const vfloat zero = vf_splat(0), pushed = vf_select(wanted, billows.depth * share, zero);
        distance += pushed * depth;
        sum->depth += pushed;
        sum->turned += vf_select(wanted, billows.turned * share, zero);
    }
    return distance;
}

INLINE CloudStep cloud_ray_step(CloudRay *it, const Clouds *clouds, int number) {
    const float hurry = (float)max_int(number - MOST_CLOUD_STEPS / 3, 0); /* so that the steps last the whole range */
    const vfloat least = (SHORTEST_STEP + it->w * (it->blur * 0.6f)) + hurry * hurry * 0.006f;
    const vfloat length = number ? vf_positive(it->distance) * 0.9f + least : vf_splat(0);
    CloudStep step = {.from = it->w};
    it->w = vf_select(it->is_going, it->w + length / it->speed, it->w);

    const vvec3 offset = within_reach(cloud_offset(clouds, vvec3_scale(it->ray, it->w)));
    const CloudReading reading = clouds_read(clouds, offset);
    const vfloat blur = it->w * it->blur, edge = SHARPEST_EDGE + blur;
    const vfloat before = it->distance;
    it->distance = add_billows(clouds, offset, reading.distance, blur, it->is_going, &step.billows);
    const vmask meets = vm_and(it->is_going, vf_less(vf_min(before, it->distance), 0.3f * edge));
    if (number && vm_any(meets)) {
        const float lost = 0.01f; /* so that the light comes to an end, and even the sun is hidden */
        const vfloat depth =
            mean_density(before, it->distance, edge) * length * CLOUD_EXTINCTION / (1.0f + 2.0f * blur);
        const vfloat stopped = 1.0f - vf_square(vf_square(vf_positive(1.0f - depth * 0.25f)));
        const vfloat taken = vf_select(meets, vf_min((it->seen + lost) * stopped, it->seen), vf_splat(0));
        it->seen -= taken;
        step.opacity = taken * clouds_presence(clouds, it->w * clouds->pixel) *
                       vf_ramp((it->w - it->enter) * it->speed, CLOUD_RANGE, CLOUD_RANGE / 2);
        step.height = vf_saturate((offset.y + (clouds->eye[1] - FIELD_BASE)) * (1 / (FIELD_TOP - FIELD_BASE)));
        step.shade = reading.shade;
        step.inside = vf_positive(-reading.distance);
    }
    it->is_going = vm_and(it->is_going, vm_and(vf_less(it->w, it->exit), vf_less(vf_splat(0), it->seen)));
    return step;
}

/* Of the light that droplets pass straight on toward the eye: it makes the silver lining. */
INLINE vfloat silver_along(const Clouds *clouds, vvec3 direction) {
    const vfloat cosine = vvec3_dot(direction, vvec3_splat(clouds->sun));
    return 0.45f * lobe_phase(cosine, 0.65f);
}

/* Light that has bounced many times falls off slowly with the cloud in its way, and the silver quickly. */
INLINE vvec3 cloud_color(const Clouds *clouds, const CloudStep *step, vfloat silver) {
    const vfloat crease = step->billows.depth, turned = step->billows.turned;
    const vfloat shade = vf_positive(step->shade + (0.25f + turned * 1.3f + crease * 0.3f) *
                                                       (1.0f + 0.5f * vf_min(step->shade, vf_splat(2))));
    const vfloat bounced = 0.72f / (1.0f + 1.1f * shade),
                 straight = vf_square(vf_square(vf_positive(1.0f - 0.3f * shade)));
    const vfloat open = 1.0f - 0.45f * crease;
    const vfloat from_sky = (0.42f + 0.5f * vf_rough_sqrt(step->height)) * open;
    return vvec3_add(vvec3_add(vvec3_scale(color_lanes(clouds->light.sun), bounced + silver * straight),
                               vvec3_scale(color_lanes(clouds->light.ambient), from_sky)),
                     vvec3_scale(color_lanes(clouds->from_below), 0.4f * open));
}
