/* The natural style. A pixel whose samples all lie close together on one surface is shaded once, at their
 * middle. The others (edges, and ground seen at a low angle or from afar) are set aside and shaded sample by
 * sample. */
#include "raster/shade/natural/surroundings.lanes.h"
#include "raster/shade/natural/water.lanes.h"
#include "raster/shade/shade_job.h"

enum { RUN_BLOCKS = 128, RUN_PIXELS = RUN_BLOCKS * BLOCK_SAMPLES };

/* Part of a row of blocks. Pixels are in the order of the depth planes. */
typedef struct {
    int left, top, pixel_count; /* `top` is in the image */
    size_t first_sample;        /* in each plane */
    _Alignas(64) float red[RUN_PIXELS], green[RUN_PIXELS], blue[RUN_PIXELS];
    int32_t uneven[RUN_PIXELS + LANES]; /* the pixels set aside */
    int uneven_count;
    bool meets_solids;
} Run;

/* A toe for depth in the shadows, and a shoulder that never quite reaches white, so snow keeps its shape. */
INLINE vfloat tone_curve(vfloat light) {
    const vfloat x = vf_clamp(light, 0, 1e3f), toed = x * (x + 0.012f) / (x + 0.024f);
    return toed / vf_sqrt(0.85f + toed * toed);
}

/* In linear light, from 0 to 1. */
static vvec3 shade_sights(const ShadeJob *job, const Octaves *octaves, const Fragments *fragments, const Sight *sight) {
    const vfloat zero = vf_splat(0), one = vf_splat(1);
    const vmask solid = vf_less(zero, sight->q), has_ground = vf_less(zero, sight->ground_q);
    const vfloat w = depth_of(vf_select(solid, sight->q, one)),
                 ground_w = depth_of(vf_select(has_ground, sight->ground_q, one));
    const vvec3 glow = air_glow(job, fragments->direction);

    Ground ground = {{zero, zero, zero}, one, zero};
    if (vm_any(has_ground)) {
        const Ground shaded = shade_ground(job, octaves, fragments, ground_w);
        ground = (Ground){vvec3_select(has_ground, shaded.color, ground.color),
                          vf_select(has_ground, shaded.sunlit, one), vf_select(has_ground, shaded.presence, zero)};
    }
    vvec3 color = ground.color;
    vfloat presence = ground.presence;

    const NaturalStyle *style = job->natural;
    const vmask water = sees(*sight, SEES_WATER), wall = vi_less(vi_splat(SEES_WATER), sight->what);
    if (vm_any(water)) {
        const vfloat depth =
            vf_positive((w - ground_w) * fragments->ray.y) + (1.0f - ground.presence) * (40 * style->water_clarity);
        color = vvec3_select(water, shade_water(job, octaves, fragments, w, &ground, depth), color);
        presence = vf_select(
            water, job->solids.is_sea || job->solids.is_block ? one : vf_select(has_ground, presence, one), presence);
    }
    if (vm_any(wall)) {
        color = vvec3_select(wall, shade_wall(job, fragments, *sight, w), color);
        presence = vf_select(wall, one, presence);
    }
    if (vm_any(solid))
        color = vvec3_select(solid, in_haze(job, color, glow, fragments->direction, w * fragments->length), color);
    const vmask shows_behind = vf_less(presence, one);
    if (vm_any(shows_behind))
        color = vvec3_select(shows_behind, vvec3_mix(shade_background(job, octaves, fragments, glow), color, presence),
                             color);
    return (vvec3){tone_curve(color.x * style->exposure), tone_curve(color.y * style->exposure),
                   tone_curve(color.z * style->exposure)};
}

INLINE Fragments fragments_along(vvec3 ray, float size, float stagger) {
    const vfloat length = vvec3_length(ray);
    return (Fragments){ray, vvec3_scale(ray, 1.0f / length), length, size, stagger};
}

/* The rays through pixels of the run, at an offset in subpixels. */
INLINE vvec3 rays_through(const View *view, const Run *run, vint pixel, float offset_x, float offset_y) {
    return rays_of(view, run->left + (pixel >> 4) * BLOCK_SIDE + (pixel & 3), run->top + (pixel >> 2 & 3), offset_x,
                   offset_y);
}

static void shade_even_pixels(const ShadeJob *job, const Octaves *octaves, Run *run, int first) {
    const vint pixel = first + vi_lane_numbers();
    const float share = 1.0f / (float)job->plane_count;
    Sight mean = {vi_splat(SEES_BASE), vf_splat(0), vf_splat(0)};
    vint last_seen = vi_splat(SEES_SKY);
    vfloat nearest = vf_splat(0), farthest = vf_splat(INFINITY);
    float offset_x = 0, offset_y = 0;
    for (const DepthPlane *plane = job->planes; plane < job->planes + job->plane_count; plane++) {
        const vfloat q = vf_load(plane->q + run->first_sample + first);
        const Sight sight =
            run->meets_solids
                ? look_along(job, rays_through(job->view, run, pixel, (float)plane->offset.x, (float)plane->offset.y),
                             q)
                : sight_of_ground(q);
        mean = (Sight){vi_min(mean.what, sight.what), mean.q + sight.q * share, mean.ground_q + sight.ground_q * share};
        last_seen = vi_max(last_seen, sight.what);
        nearest = vf_max(nearest, sight.ground_q);
        farthest = vf_min(farthest, sight.ground_q);
        offset_x += (float)plane->offset.x * share;
        offset_y += (float)plane->offset.y * share;
    }
    /* Uneven if the samples are over 8 pixels' widths apart in depth, or a pixel is wider than a cell. */
    const float pixel_angle = job->view->pixel_angle, cell = min_float(job->view->cell_x, job->view->cell_z);
    const vmask spread = vf_less(farthest * (1 + 8 * pixel_angle), nearest);
    const vmask distant = vm_and(vf_less(vf_splat(0), nearest), vf_less(nearest * cell, vf_splat(0.6f * pixel_angle)));
    const vmask uneven = vm_or(vi_less(mean.what, last_seen), vm_or(spread, distant));
    if (job->plane_count > 1) {
        vi_store(run->uneven + run->uneven_count, vi_compress(uneven, pixel));
        run->uneven_count += vm_count(uneven);
        if (vm_count(uneven) == LANES) return;
    }
    const Fragments fragments = fragments_along(rays_through(job->view, run, pixel, offset_x, offset_y), 1, 0.3f);
    const vvec3 color = shade_sights(job, octaves, &fragments, &mean);
    vf_store(run->red + first, color.x);
    vf_store(run->green + first, color.y);
    vf_store(run->blue + first, color.z);
}

static void shade_uneven_pixels(const ShadeJob *job, const Octaves *octaves, Run *run, int first) {
    const vint pixel = vi_load(run->uneven + first);
    const float share = 1.0f / (float)job->plane_count;
    vvec3 sum = vvec3_of(0, 0, 0);
    for (int i = 0; i < job->plane_count; i++) {
        const DepthPlane *plane = &job->planes[i];
        const Fragments fragments =
            fragments_along(rays_through(job->view, run, pixel, (float)plane->offset.x, (float)plane->offset.y), 0.85f,
                            (float)i * share);
        const vfloat q = (vfloat)vi_gather(plane->q + run->first_sample, pixel);
        const Sight sight = run->meets_solids ? look_along(job, fragments.ray, q) : sight_of_ground(q);
        sum = vvec3_add(sum, vvec3_scale(shade_sights(job, octaves, &fragments, &sight), vf_splat(share)));
    }
    for (int lane = 0; lane < min_int(LANES, run->uneven_count - first); lane++) {
        run->red[pixel[lane]] = sum.x[lane];
        run->green[pixel[lane]] = sum.y[lane];
        run->blue[pixel[lane]] = sum.z[lane];
    }
}

/* sRGB's curve from three square roots, within a quarter of a level. `dither` replaces the half that would round. */
INLINE vint srgb_byte(vfloat linear, vfloat dither) {
    const vfloat half = vf_sqrt(linear), quarter = vf_sqrt(half), eighth = vf_sqrt(quarter);
    const vfloat curve = 0.6620f * half + 0.6841f * quarter - 0.3236f * eighth - 0.0225f * linear;
    return vi_from_float(
        vf_clamp(vf_select(vf_less(linear, vf_splat(0.0031308f)), 12.92f * linear, curve) * 255.0f + dither, 0, 255));
}

static void develop(const View *view, const Run *run, Target image) {
    /* An ordered dither hides the steps in a sky, and stays still, so video does not pay for it. */
    static const int32_t THRESHOLDS[BLOCK_SAMPLES] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    for (int first = 0; first < run->pixel_count; first += LANES) {
        const vfloat dither =
            (vf_from_int(vi_load(THRESHOLDS + first % BLOCK_SAMPLES)) + 0.5f) * (1.0f / BLOCK_SAMPLES);
        const vint rgb = srgb_byte(vf_load(run->red + first), dither) |
                         srgb_byte(vf_load(run->green + first), dither) << 8 |
                         srgb_byte(vf_load(run->blue + first), dither) << 16;
        const int y = run->top + first % BLOCK_SAMPLES / BLOCK_SIDE;
        if (y < view->height) store_pixels(image, view, run->left + first / BLOCK_SAMPLES * BLOCK_SIDE, y, rgb);
    }
}

void OF_TIER(shade_natural)(const ShadeJob *job, Target color) {
    const DepthPlane *plane = job->planes;
    Octaves octaves;
    octaves_make(&octaves, job);
    Run run;
    run.meets_solids = can_meet_solids(job);
    for (run.top = plane->top; run.top < plane->top + plane->rows; run.top += BLOCK_SIDE)
        for (run.left = 0; run.left < plane->width; run.left += RUN_BLOCKS * BLOCK_SIDE) {
            run.pixel_count = min_int(RUN_PIXELS, (plane->width - run.left) * BLOCK_SIDE);
            run.first_sample = depth_index(plane, run.left, run.top - plane->top);
            run.uneven_count = 0;
            for (int first = 0; first < run.pixel_count; first += LANES)
                shade_even_pixels(job, &octaves, &run, first);
            vi_store(run.uneven + run.uneven_count, vi_splat(0)); /* the last vector's spare lanes need a real pixel */
            for (int first = 0; first < run.uneven_count; first += LANES)
                shade_uneven_pixels(job, &octaves, &run, first);
            develop(job->view, &run, color);
        }
}
