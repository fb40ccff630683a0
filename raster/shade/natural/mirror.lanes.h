/* The land, as water reflects it. A pane cannot see another's depths, so each ray is followed over the land's heights.
 *
 * That is done only at the corners of blocks. It gives the skyline as a slope, which changes smoothly; so each pixel
 * can still hold its own ripple's ray against it, and the reflection's edge is as sharp as the water is calm. */
#pragma once

#include "raster/shade/natural/air.lanes.h"
#include "raster/shade/natural/ground.lanes.h"
#include "raster/shade/natural/waves.lanes.h"

#define CELL_PER_WAY 0.04f /* the land is read at the level whose cells are this share of the way gone */
enum { MIRROR_SPANS = 64 };

/* The slope of a reflected ray by which the land has faded out. Seen so steeply, water reflects next to nothing. */
#define STEEPEST_ON_LAKES 0.9f
#define STEEPEST_AT_SEA 0.55f

typedef struct {
    vfloat skyline;  /* the steepest slope up to any land; 0 if there is none */
    vvec3 color;     /* of all the land that the waves show */
    vfloat gradient; /* how much brighter its upper part is than its lower, -1..1 */
} Reflection;

/* A vector of corners along a row, for water at one level. */
typedef struct {
    Reflection corners;
    int first, row;
    float level;
    bool is_known;
} MirrorSpan;

/* One thread's, for one pane. Zero all but `ground`. */
typedef struct {
    TileReader *ground;
    MirrorSpan spans[MIRROR_SPANS];
} Mirror;

/* Rays on their way from the water. */
typedef struct {
    vvec3 start;   /* from the eye */
    vvec3 heading; /* level, and of unit length */
    vfloat range;  /* the level distance from the eye to `start` */
    vfloat slope;  /* of the middle of what the waves scatter */
    vfloat lift;   /* of the ground at `start`, where that is beyond the far shore */
    float scatter; /* to each side of that */
    float level;   /* of the water */
    bool is_sea;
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
    return land_height(job->land, &place) - (rays->level + rays->lift) - sag_along(job->view, way);
}

/* It is no less than a block, or an edge between two hills would show the corners. */
INLINE float mirror_scatter(const View *view, bool is_sea) {
    return 1.5f * sqrtf(whole_spread(is_sea)) + BLOCK_SIDE * view->pixel_angle;
}

static MirrorRays mirror_rays_at(const ShadeJob *job, vfloat x, vfloat y, float level) {
    const View *view = job->view;
    const float drop = view->eye_height - level, dip = 2 * sqrtf(drop * view->bend);
    vvec3 ray = rays_of(view, x, y);
    const vfloat run = vf_sqrt(ray.x * ray.x + ray.z * ray.z + 1e-12f);
    ray.y = vf_min(ray.y, -run * (1.01f * dip + view->pixel_angle)); /* a corner may be over the horizon */
    const vfloat w = depth_of(vf_max(q_of_level(view, ray, drop), vf_splat(1e-20f))), range = run * w;
    const vfloat sinking = vf_positive(-ray.y / run - 2 * view->bend * range);
    const bool is_sea = level == job->natural->water.sea_level;
    return (MirrorRays){.start = point_at(view, ray, w),
                        .heading = {ray.x / run, vf_splat(0), ray.z / run},
                        .range = range,
                        .slope = 2.0f * facing_of(sinking, vf_splat(whole_spread(is_sea))) - sinking,
                        .scatter = mirror_scatter(view, is_sea),
                        .level = level,
                        .is_sea = is_sea};
}

/* A corner under the near shore stands for the water beyond it, or that shore would show in it. One under the far shore
 * starts on the ground, so that nothing jumps as it crosses. */
static MirrorRays mirror_rays(const ShadeJob *job, int first, int row, float level) {
    const vfloat x = vf_from_int((first + vi_lane_numbers()) * BLOCK_SIDE) - 0.5f, zero = vf_splat(0);
    const vfloat y = vf_splat((float)(row * BLOCK_SIDE) - 0.5f), y_beyond = y - (float)BLOCK_SIDE;
    MirrorRays rays = mirror_rays_at(job, x, y, level);
    const vfloat rise = rise_along(job, &rays, zero, vm_first(LANES));
    const vmask is_buried = vf_less(zero, rise);
    if (!vm_any(is_buried)) return rays;
    const MirrorRays beyond = mirror_rays_at(job, x, y_beyond, level);
    const vfloat rise_beyond = rise_along(job, &beyond, zero, is_buried);
    const vmask moves = vm_and(is_buried, vf_less(rise_beyond, 0.5f * rise));
    if (vm_any(moves)) rays = mirror_rays_at(job, x, vf_select(moves, y_beyond, y), level);
    rays.lift = vf_positive(vf_select(moves, rise_beyond, rise));
    return rays;
}

/* The land under the rays, at steps that grow. */
typedef struct {
    float ways[MOST_MIRROR_STEPS];
    vfloat rises[MOST_MIRROR_STEPS]; /* 0 where a lane did not look */
    int count;
    vfloat skyline, skyline_way;
} Profile;

static void take_profile(Profile *profile, const ShadeJob *job, const MirrorRays *rays) {
    const WaterStyle *style = &job->natural->water;
    const float peak = job->terrain->max_height - rays->level, margin = 1.2f;
    const vfloat zero = vf_splat(0), shortest = 0.5f * mirror_blur(job->view, rays, zero);
    const vfloat lowest_seen = vf_max(0.3f * rays->slope, rays->slope - 3 * rays->scatter);
    const vmask is_shallow =
        vf_less(rays->slope, vf_splat(margin * (rays->is_sea ? STEEPEST_AT_SEA : STEEPEST_ON_LAKES)));
    profile->count = 0;
    profile->skyline = profile->skyline_way = zero;
    /* The sea's image is too blurred to need every step. */
    for (int step = 0; step < style->mirror_step_count; step += rays->is_sea ? 2 : 1) {
        const float way = style->mirror_steps[step];
        const vmask goes_on = vm_and(is_shallow, vf_less(vf_max(profile->skyline, lowest_seen), vf_splat(peak / way)));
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
    static const float NEARBY[] = {0.88f, 0.94f, 1.06f, 1.12f};
    vfloat skyline = profile->skyline;
    for (int i = 0; !rays->is_sea && i < COUNT_OF(NEARBY); i++) {
        const vfloat way = vf_select(has_land, profile->skyline_way * NEARBY[i], vf_splat(1));
        skyline = vf_select(has_land, vf_max(rise_along(job, rays, way, has_land) / way, skyline), skyline);
    }
    return vf_min(skyline, vf_splat(2 * STEEPEST_ON_LAKES));
}

/* How far a ray goes before it meets the stretch of land that ends at step i. */
INLINE vfloat way_to_stretch(const Profile *profile, int i, vfloat slope) {
    const float before = i > 0 ? profile->ways[i - 1] : 0;
    const vfloat over = i > 0 ? vf_positive(slope * before - profile->rises[i - 1]) : vf_splat(0);
    const vfloat under = vf_positive(profile->rises[i] - slope * profile->ways[i]);
    return before + (profile->ways[i] - before) * over / (over + under + 1e-20f);
}

/* The mean colour of the part of that stretch which is seen between two slopes. */
static vvec3 stretch_color(const ShadeJob *job, TileReader *reader, const MirrorRays *rays, const Profile *profile,
                           int i, const vfloat slopes[2], vvec3 glow, vmask wanted) {
    const NaturalStyle *style = job->natural;
    const vfloat near = way_to_stretch(profile, i, slopes[0]), far = way_to_stretch(profile, i, slopes[1]);
    const vfloat way = 0.5f * (near + far), length = vf_positive(far - near);
    const vfloat width = vf_max(1.5f * mirror_blur(job->view, rays, way), length * (0.5f / MOST_TAPS));
    vvec3 point = mirror_point(rays, way);
    point.y += slopes[0] * way;
    const TexelSum sum = tiles_filter(reader, &(Footprint){point.x, point.z, rays->heading.x, rays->heading.z, length},
                                      tiles_level_for(&style->levels, width, wanted));
    return behind_haze(ground_tile_color(style, texel_sum_to_channels(sum)), glow,
                       haze_clearness(&style->haze, point, way));
}

/* Each stretch of land counts by the share of the scattered rays that end on it, so nothing jumps as the eye moves.
 * Rays that clear the skyline are aimed at it, for the ripples that do not. */
static Reflection blend_stretches(const ShadeJob *job, TileReader *reader, const MirrorRays *rays,
                                  const Profile *profile, vvec3 glow) {
    const vfloat zero = vf_splat(0), aim = vf_min(rays->slope, profile->skyline);
    vfloat hidden_to = vf_positive(aim - rays->scatter), weights = zero, moment = zero;
    vvec3 sum = {zero, zero, zero};
    for (int i = 0; i < profile->count; i++) {
        const vfloat slopes[2] = {hidden_to, vf_min(profile->rises[i] * (1 / profile->ways[i]), aim + rays->scatter)};
        const vmask shows = vf_less(slopes[0], slopes[1]);
        if (!vm_any(shows)) continue;
        const vfloat from = (slopes[0] - aim) * (1 / rays->scatter), to = (slopes[1] - aim) * (1 / rays->scatter);
        const vfloat weight = vf_positive(vf_ramp(to, -1, 1) - vf_ramp(from, -1, 1));
        const vvec3 part = vvec3_scale(stretch_color(job, reader, rays, profile, i, slopes, glow, shows), weight);
        sum = vvec3_select(shows, vvec3_add(sum, part), sum);
        moment = vf_select(shows, moment + part.y * (0.5f * (from + to)), moment);
        weights = vf_select(shows, weights + weight, weights);
        hidden_to = vf_select(shows, slopes[1], hidden_to);
    }
    return (Reflection){profile->skyline, vvec3_scale(sum, 1.0f / (weights + 1e-20f)), moment / (sum.y + 1e-20f)};
}

static Reflection trace_corners(const ShadeJob *job, TileReader *reader, int first, int row, float level) {
    const float faintest_skyline = 0.004f;
    const MirrorRays rays = mirror_rays(job, first, row, level);
    const vvec3 glow = air_along(&job->natural->lighting, rays.heading).glow;
    Profile profile;
    take_profile(&profile, job, &rays);
    const vmask has_land = vf_less(vf_splat(0), profile.skyline);
    if (!vm_any(has_land)) return (Reflection){.color = glow};

    Reflection land = blend_stretches(job, reader, &rays, &profile, glow);
    land.skyline = true_skyline(job, &rays, &profile, has_land);
    land.color =
        vvec3_select(has_land, vvec3_mix(glow, land.color, vf_ramp(profile.skyline, 0, faintest_skyline)), glow);
    return land;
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
    Reflection sum = {0};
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
                               vvec3_add(sum.color, vvec3_scale(color, weight)),
                               sum.gradient + span->gradient[lane] * weight};
        }
        wanted = vm_and_not(wanted, alike);
    }
    return sum;
}
