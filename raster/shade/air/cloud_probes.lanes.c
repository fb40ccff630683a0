#include "raster/shade/air/cloud_probes.lanes.h"

#include "raster/shade/air/cloud_ray.lanes.h"

vmask OF_TIER(clouds_hide)(const Clouds *clouds, vvec3 ray, vfloat w) {
    CloudRay it = cloud_ray_start(clouds, ray, w, 1);
    const vfloat length = vvec3_length(ray);
    vfloat opacity = vf_splat(0);
    for (int number = 0; number < MOST_CLOUD_STEPS && vm_any(it.is_going); number++) {
        CloudStep step;
        cloud_step_begin(&step, &it, clouds, number);
        for (int scale = 0; scale < MARCHED_SCALES; scale++)
            cloud_step_roughen(&step, &it, clouds, scale);
        cloud_step_end(&step, &it);
        const vfloat in_front = vf_saturate((w - step.from) / (it.w - step.from + 1e-20f));
        opacity += step.opacity * in_front * clouds_presence(clouds, it.w * length);
    }
    return vf_less(vf_splat(0.5f), opacity);
}

/* It looks only where the ray crosses one height, so it is cheap enough for every pixel. */
vvec3 OF_TIER(clouds_in_mirror)(const Clouds *clouds, vvec3 point, vvec3 direction, vvec3 sky) {
    const float layer = FIELD_BASE + 1.5f, softness = 1.5f, lowest_angle = 0.01f;
    const float sooner = 2; /* ripples smear far clouds, so they fade out nearer than in the sky */
    const vvec3 start = cloud_offset(clouds, point);
    const vfloat climb = (layer - clouds->eye[1]) - start.y;
    const vfloat distance = climb / (vf_max(direction.y, vf_splat(lowest_angle)) * clouds->per_height);
    const vfloat run = distance * clouds->per_length;
    const vvec3 offset = {start.x + direction.x * run, start.y + climb, start.z + direction.z * run};
    const CloudStep step = {.reading = clouds_read(clouds, within_reach(offset), false)};
    const vfloat opacity =
        vf_ramp(step.reading.distance, softness, -softness) * clouds_presence(clouds, distance * sooner);
    return vvec3_select(vf_less(vf_splat(0), climb), vvec3_mix(sky, cloud_color(clouds, &step, vf_splat(0)), opacity),
                        sky);
}
