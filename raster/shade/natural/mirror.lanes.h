/* The land, as water reflects it. A band cannot see another's depths, so each ray is followed over the land's heights.
 *
 * That is done only at the corners of blocks. It gives the skyline as a slope, which changes smoothly; so each pixel
 * can still hold its own ripple's ray against it, and the reflection's edge is as sharp as the water is calm. */
#pragma once

#include "raster/shade/natural/air.lanes.h"
#include "raster/shade/natural/ground.lanes.h"
#include "raster/shade/natural/waves.lanes.h"

/* Slopes of a reflected ray. Between them the land fades out: seen so steeply, water reflects next to nothing. */
#define STEEP_MIRROR 0.6f
#define STEEPEST_MIRROR 0.9f

#define STEP_GROWTH 1.4f
#define CELL_PER_WAY 0.05f /* the land is read at the level whose cells are this share of the way gone */
enum { MOST_MIRROR_STEPS = 40, SKYLINE_HALVINGS = 2, MIRROR_SPANS = 64 };

typedef struct {
    vfloat skyline; /* the steepest slope up to any land; 0 if there is none */
    vvec3 color;
} Reflection;

/* A vector of corners along a row, for water at one level. */
typedef struct {
    Reflection corners;
    int first, row;
    float level;
    bool is_known;
} MirrorSpan;

/* One thread's, for one band. Zero all but `ground`. */
typedef struct {
    TileReader *ground; /* it must have no taps waiting */
    MirrorSpan spans[MIRROR_SPANS];
} Mirror;

/* Rays on their way from the water. */
typedef struct {
    vvec3 start;   /* from the eye */
    vvec3 heading; /* level, and of unit length */
    vfloat range;  /* the level distance from the eye to `start` */
    vfloat slope;  /* of the middle of what the waves scatter */
    float level;   /* of the water */
} MirrorRays;

INLINE vvec3 mirror_point(const MirrorRays *rays, vfloat way) {
    return vvec3_add(rays->start, vvec3_scale(rays->heading, way));
}

/* The width of a block where the rays have gone so far. */
INLINE vfloat mirror_blur(const View *view, const MirrorRays *rays, vfloat way) {
    return footprint(view, rays->range + way, BLOCK_SIDE);
}

/* How far the land stands over the water's plane, so far along. */
static vfloat rise_along(const ShadeJob *job, const MirrorRays *rays, vfloat way, vmask wanted) {
    const vfloat size = vf_max(way * CELL_PER_WAY, 0.5f * mirror_blur(job->view, rays, way));
    const LandPlace place = land_place(job->land->source->land, job->view, mirror_point(rays, way), size, wanted);
    return land_height(job->land, &place) - rays->level - sag_along(job->view, way);
}

static MirrorRays mirror_rays_at(const ShadeJob *job, vfloat x, vfloat y, float level) {
    const View *view = job->view;
    const float drop = view->eye_height - level, dip = 2 * sqrtf(drop * view->bend);
    vvec3 ray = rays_of(view, x, y);
    const vfloat run = vf_sqrt(ray.x * ray.x + ray.z * ray.z + 1e-12f);
    ray.y = vf_min(ray.y, -run * (1.01f * dip + view->pixel_angle)); /* a corner may be over the horizon */
    const vfloat w = depth_of(vf_max(q_of_level(view, ray, drop), vf_splat(1e-20f))), range = run * w;
    const vfloat sinking = vf_positive(-ray.y / run - 2 * view->bend * range);
    const float spread = whole_spread(level == job->natural->water.sea_level);
    return (MirrorRays){point_at(ray, w),
                        {ray.x / run, vf_splat(0), ray.z / run},
                        range,
                        2.0f * facing_of(sinking, vf_splat(spread)) - sinking,
                        level};
}

/* A corner under the near shore stands for the water beyond it, or that shore would show in it. */
static MirrorRays mirror_rays(const ShadeJob *job, int first, int row, float level) {
    const vfloat x = vf_from_int((first + vi_lane_numbers()) * BLOCK_SIDE) - 0.5f, zero = vf_splat(0);
    const vfloat y = vf_splat((float)(row * BLOCK_SIDE) - 0.5f);
    const MirrorRays own = mirror_rays_at(job, x, y, level);
    const vfloat rise = rise_along(job, &own, zero, vm_first(LANES));
    const vmask is_buried = vf_less(zero, rise);
    if (!vm_any(is_buried)) return own;
    const MirrorRays beyond = mirror_rays_at(job, x, y - (float)BLOCK_SIDE, level);
    const vmask moves = vm_and(is_buried, vf_less(rise_along(job, &beyond, zero, is_buried), 0.5f * rise));
    return vm_any(moves) ? mirror_rays_at(job, x, vf_select(moves, y - (float)BLOCK_SIDE, y), level) : own;
}

/* The land under the rays, at steps that grow. */
typedef struct {
    float ways[MOST_MIRROR_STEPS];
    vfloat rises[MOST_MIRROR_STEPS]; /* 0 where a lane did not look */
    int count;
    vfloat skyline, skyline_way;
} Profile;

static void take_profile(Profile *profile, const ShadeJob *job, const MirrorRays *rays) {
    const float lowest_of_note = 0.3f; /* of the ray's slope: land under that is not seen in the waves */
    const WaterStyle *style = &job->natural->water;
    const float peak = job->terrain->max_height - rays->level;
    const vfloat zero = vf_splat(0), shortest = 0.5f * mirror_blur(job->view, rays, zero);
    const vmask is_shallow = vf_less(rays->slope, vf_splat(1.2f * STEEPEST_MIRROR));
    profile->count = 0;
    profile->skyline = profile->skyline_way = zero;
    float way = style->first_mirror_step;
    for (; profile->count < MOST_MIRROR_STEPS && way < style->mirror_reach; way *= STEP_GROWTH) {
        const vfloat to_beat = vf_max(profile->skyline, lowest_of_note * rays->slope);
        const vmask goes_on = vm_and(is_shallow, vf_less(to_beat, vf_splat(peak / way)));
        if (!vm_any(goes_on)) break;
        const vmask looks = vm_and(goes_on, vf_less(shortest, vf_splat(way)));
        const vfloat rise = vm_any(looks) ? vf_select(looks, rise_along(job, rays, vf_splat(way), looks), zero) : zero;
        const vmask is_higher = vf_less(profile->skyline, rise * (1 / way));
        profile->skyline = vf_select(is_higher, rise * (1 / way), profile->skyline);
        profile->skyline_way = vf_select(is_higher, vf_splat(way), profile->skyline_way);
        profile->ways[profile->count] = way;
        profile->rises[profile->count++] = rise;
    }
}

/* The crest is seldom at a step, so it is sought on each side of the best. */
static vfloat true_skyline(const ShadeJob *job, const MirrorRays *rays, const Profile *profile, vmask has_land) {
    vfloat skyline = profile->skyline, best = vf_select(has_land, profile->skyline_way, vf_splat(1));
    float ratio = STEP_GROWTH;
    for (int i = 0; i < SKYLINE_HALVINGS; i++) {
        ratio = sqrtf(ratio);
        const vfloat ways[2] = {best * ratio, best * (1 / ratio)};
        for (int side = 0; side < 2; side++) {
            const vfloat slope = rise_along(job, rays, ways[side], has_land) / ways[side];
            const vmask is_higher = vm_and(has_land, vf_less(skyline, slope));
            skyline = vf_select(is_higher, slope, skyline);
            best = vf_select(is_higher, ways[side], best);
        }
    }
    return skyline;
}

/* How far a ray goes before it meets the land. Its slope must be under the profile's skyline. */
static vfloat way_to_land(const ShadeJob *job, const MirrorRays *rays, const Profile *profile, vfloat slope,
                          vmask has_land) {
    const vfloat zero = vf_splat(0), tiny = vf_splat(1e-20f);
    vfloat near = zero, far = zero, over = zero,
           under = tiny; /* the ray is over the land at one, and under at the other */
    for (int i = profile->count - 1; i >= 0; i--) {
        const float before = i > 0 ? profile->ways[i - 1] : 0;
        const vfloat depth = profile->rises[i] - slope * profile->ways[i];
        const vmask meets = vf_less(zero, depth);
        near = vf_select(meets, vf_splat(before), near);
        far = vf_select(meets, vf_splat(profile->ways[i]), far);
        over = vf_select(meets, i > 0 ? slope * before - profile->rises[i - 1] : zero, over);
        under = vf_select(meets, depth, under);
    }
    const vfloat middle = 0.5f * (near + far), depth = rise_along(job, rays, middle, has_land) - slope * middle;
    const vmask is_sooner = vf_less(zero, depth);
    over = vf_positive(vf_select(is_sooner, over, -depth));
    under = vf_select(is_sooner, depth, under);
    return vf_mix(vf_select(is_sooner, near, middle), vf_select(is_sooner, middle, far), over / (over + under));
}

static vvec3 land_color_along(const ShadeJob *job, TileReader *reader, const MirrorRays *rays, vfloat way,
                              vmask has_land) {
    const float smear = 0.12f; /* of the way gone: waves draw a reflection out toward the eye */
    const NaturalStyle *style = job->natural;
    const vvec3 point = mirror_point(rays, way);
    const vfloat width = vf_max(1.5f * mirror_blur(job->view, rays, way), way * (smear / MOST_TAPS / 2));
    vvec3 sum;
    tiles_fetch(reader, &(Footprint){point.x, point.z, rays->heading.x, rays->heading.z, way * smear + width},
                tiles_level_for(&style->levels, width, has_land), &sum);
    tiles_blend(reader);
    return ground_tile_color(style, texel_sum_to_channels(sum));
}

static Reflection trace_corners(const ShadeJob *job, TileReader *reader, int first, int row, float level) {
    const float under_skyline = 0.9f, faintest_skyline = 0.004f;
    const MirrorRays rays = mirror_rays(job, first, row, level);
    const vvec3 glow = air_along(&job->natural->lighting, rays.heading).glow;
    Profile profile;
    take_profile(&profile, job, &rays);
    const vmask has_land = vf_less(vf_splat(0), profile.skyline);
    if (!vm_any(has_land)) return (Reflection){vf_splat(0), glow};

    /* A ray that clears the skyline takes its colour, for the ripples that do not. */
    const vfloat slope = vf_min(rays.slope, under_skyline * profile.skyline);
    const vfloat way = way_to_land(job, &rays, &profile, slope, has_land);
    vvec3 met = mirror_point(&rays, way);
    met.y += slope * way;
    const vvec3 color = behind_haze(land_color_along(job, reader, &rays, way, has_land), glow,
                                    haze_clearness(&job->natural->haze, met, way));
    const vfloat skyline = vf_min(true_skyline(job, &rays, &profile, has_land), vf_splat(2 * STEEPEST_MIRROR));
    return (Reflection){skyline,
                        vvec3_select(has_land, vvec3_mix(glow, color, vf_ramp(skyline, 0, faintest_skyline)), glow)};
}

INLINE const Reflection *mirror_span(Mirror *mirror, const ShadeJob *job, int first, int row, float level) {
    int32_t bits;
    memcpy(&bits, &level, sizeof bits);
    const unsigned by_level = (uint32_t)bits * HASH_MIXER >> 24;
    MirrorSpan *span = &mirror->spans[((unsigned)(2 * (first / LANES) + (row & 1)) + by_level) % MIRROR_SPANS];
    if (!span->is_known || span->first != first || span->row != row || span->level != level)
        *span = (MirrorSpan){trace_corners(job, mirror->ground, first, row, level), first, row, level, true};
    return &span->corners;
}

/* The `wanted` lanes must see water at `level`, which is under the eye. The others get no skyline. */
static Reflection reflection_at(Mirror *mirror, const ShadeJob *job, const Fragments *fragments, vfloat level,
                                vmask wanted) {
    const vfloat x = vf_positive(fragments->x + 0.5f) * (1.0f / BLOCK_SIDE),
                 y = vf_positive(fragments->y + 0.5f) * (1.0f / BLOCK_SIDE);
    const vint columns = vi_from_float(x), rows = vi_from_float(y);
    const Weights weights = bilinear_weights(x - vf_from_int(columns), y - vf_from_int(rows));
    Reflection sum = {vf_splat(0), vvec3_of(0, 0, 0)};
    while (vm_any(wanted)) {
        const int leader = __builtin_ctz(vm_bits(wanted));
        const vmask alike =
            vm_and(vm_and(wanted, vi_equal((vint)level, vi_splat(((vint)level)[leader]))),
                   vm_and(vi_equal(columns, vi_splat(columns[leader])), vi_equal(rows, vi_splat(rows[leader]))));
        for (int corner = 0; corner < 4; corner++) {
            const int column = columns[leader] + corner % 2, lane = column % LANES;
            const Reflection *span = mirror_span(mirror, job, column - lane, rows[leader] + corner / 2, level[leader]);
            const vvec3 color = vvec3_of(span->color.x[lane], span->color.y[lane], span->color.z[lane]);
            const vfloat weight = vf_select(alike, weights.of[corner], vf_splat(0));
            sum = (Reflection){sum.skyline + span->skyline[lane] * weight,
                               vvec3_add(sum.color, vvec3_scale(color, weight))};
        }
        wanted = vm_and_not(wanted, alike);
    }
    return sum;
}
