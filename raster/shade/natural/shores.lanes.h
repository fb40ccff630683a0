/* Where water meets land: how deep it is, the beach, and the surf. */
#pragma once

#include "raster/shade/natural/ground.lanes.h"
#include "raster/shade/shoreline.lanes.h"

/* In metres. */
#define BEACH_WIDTH 16.0f
#define STRAND_WIDTH 2.5f /* a lake's */
#define SURF_WIDTH 22.0f
/* Slopes that are made up, of the bed of a lake and of a sea. */
#define LAKE_BED_SLOPE 1.2f
#define SEA_BED_SLOPE 0.16f
/* A shore that is known only by its height is taken to be between these. */
#define GENTLEST_SHORE 0.01f
#define STEEPEST_SHORE 0.2f
#define EDGE_CELLS 10.0f /* beyond the terrain, in which the bed that is made up for a level sea gives way */

/* A fragment's place on the water, or beside it. */
typedef struct {
    vvec3 point;   /* from the eye */
    vfloat blur;   /* the size of the smallest thing that shows */
    vmask is_near; /* to water. Nothing below holds for the others */
    vmask is_sea;
    vfloat share;        /* of the fragment that is water */
    vfloat offshore;     /* the distance from the shore; negative on land */
    vfloat depth;        /* of the bed, */
    vfloat own_depth;    /* and what the terrain gives of that */
    vfloat level;        /* the water's height */
    vfloat coves, grain; /* noise along the shore, broad and fine; about -1..1 */
} Waterside;

static void add_shore_noise(const WaterStyle *style, Waterside *side, vmask wanted, vfloat *raggedness) {
    const vvec3 point = {side->point.x, vf_splat(0), side->point.z};
    for (int i = 0; i < COVE_OCTAVES; i++) {
        const vfloat share = vf_select(wanted, octave_share(&style->cove_octaves[i], side->blur), vf_splat(0));
        if (!is_anywhere(share)) break;
        const vfloat value = noise_at(&style->cove_octaves[i], &style->eye_on_coves[i], point, false).value * share;
        side->coves += value * (i < 2 ? 0.7f - 0.3f * (float)i : 0);
        side->grain += value * (i < 2 ? 0 : 0.55f);
        *raggedness += value * (i < 1 ? 0 : 0.075f / style->cove_octaves[i].per_blur);
    }
}

/* As it was before exaggeration. */
static vfloat ground_slope(const ShadeJob *job, const LandPlace *place) {
    const Weights weights = bilinear_weights(place->east, place->south);
    vint normals[4];
    land_words(job->land, LAND_NORMALS, place, normals);
    const vvec3 normal = blend_normals(normals, &weights);
    const WaterStyle *style = &job->natural->water;
    return vf_rough_sqrt(normal.x * normal.x + normal.z * normal.z) * (style->metre / style->metre_up) /
           vf_max(normal.y, vf_splat(0.01f));
}

/* Fragments near water that is stored as level ground. */
typedef struct {
    vmask is_near;
    vfloat outside; /* cells beyond the terrain */
    Shore shore;
} LevelBed;

INLINE LevelBed level_bed_at(const ShadeJob *job, vvec3 point, vmask wanted) {
    const Lakes *beds = job->natural->water.level_beds;
    if (!beds) return (LevelBed){.is_near = vm_first(0)};
    const View *view = job->view;
    const LakePlace place = lake_place(beds, view->anchor_column, view->anchor_row, grid_point(view, point));
    LevelBed bed = {.is_near = vm_and(wanted, vf_less(place.outside, vf_splat(EDGE_CELLS))), .outside = place.outside};
    if (vm_any(bed.is_near)) bed.is_near = vm_and(bed.is_near, is_near_lake(beds, &place));
    if (!vm_any(bed.is_near)) return bed;
    bed.shore = shore_at(beds, &place);
    bed.is_near = vm_and(bed.is_near, vf_less(vf_splat(FARTHEST_INLAND + 0.5f), bed.shore.offshore));
    return bed;
}

/* The height of a level bed, read a little way out, clear of its bank. NaN at a void. */
INLINE vfloat level_bed_height(const ShadeJob *job, const LevelBed *bed, vvec3 point, vmask is_flooded) {
    const float clear_of_bank = 1.6f, cell = job->natural->water.level_beds->cell;
    const Shore *shore = &bed->shore;
    const vfloat zero = vf_splat(0);
    const vfloat reach = vf_select(is_flooded, zero, vf_clamp(clear_of_bank - shore->offshore, 0, 2) * cell) *
                         vf_rough_inverse_sqrt(shore->east * shore->east + shore->north * shore->north + 1.0f);
    return ground_height(job, vvec3_add(point, (vvec3){shore->east * reach, zero, shore->north * reach}));
}

/* The most that level ground strays from its height. */
INLINE float level_tolerance(const WaterStyle *style) {
    return 0.003f * style->level_beds->cell * style->metre_up / style->metre;
}

typedef struct {
    vfloat offshore, share; /* as a Waterside's */
} Waterline;

/* Lakes are found on the terrain's own grid. An inset knows better where their banks begin. */
static Waterline waterline_in_insets(const ShadeJob *job, const GroundSpot *spot, Waterline line, vfloat level,
                                     vmask wanted) {
    const float flat = 0.03f, sloping = 0.08f, tolerance = level_tolerance(&job->natural->water);
    LandPlace place = land_place(job->land->source->land, job->view, spot->point, spot->pixel, wanted);
    place.wanted = vm_and(place.wanted, vi_less(place.level, vi_splat(0)));
    if (!vm_any(place.wanted)) return line;
    const vfloat at_level = vf_ramp(vf_abs(land_height(job->land, &place) - level), 3 * tolerance, tolerance);
    const vfloat share = vf_max(line.share * vf_ramp(ground_slope(job, &place), sloping, flat), at_level);
    const vfloat least = (at_level - 0.5f) * (2 * BEACH_WIDTH * job->natural->water.metre);
    return (Waterline){vf_select(place.wanted, vf_max(line.offshore, least), line.offshore),
                       vf_select(place.wanted, share, line.share)};
}

/* `out` is in cells. Noise only ever takes water away, so none climbs a bank. Far off, a small lake fades out where it
 * would twinkle. */
INLINE Waterline waterline_of(float cell, vfloat out, vfloat raggedness, vfloat blur) {
    const vfloat offshore = out * cell - vf_clamp(0.12f * cell + raggedness, 0, 0.45f * cell);
    return (Waterline){offshore, vf_saturate((offshore + vf_min(0.5f * blur, vf_splat(cell))) / blur)};
}

/* A shelf of uneven width, which is out of sight before the shore is out of reach. */
INLINE vfloat made_up_depth(const WaterStyle *style, const Waterside *side, vfloat offshore, vfloat out) {
    const vfloat slope = vf_select(side->is_sea, vf_splat(SEA_BED_SLOPE), vf_splat(LAKE_BED_SLOPE)) *
                         (style->metre_up / style->metre) * vf_exp(-1.1f * side->coves);
    return vf_positive(offshore + 0.3f * side->blur) * slope +
           vf_square(vf_positive(out) * (2.5f / FARTHEST_OFFSHORE)) * style->clarity;
}

/* Gives water with a level bed its smooth shoreline, and makes up its depth. */
static void follow_shoreline(const ShadeJob *job, Waterside *side, const GroundSpot *spot, const LevelBed *bed,
                             vmask is_flooded, vfloat raggedness) {
    const WaterStyle *style = &job->natural->water;
    const Solids *solids = &job->solids;
    const float tolerance = level_tolerance(style), level_step = 8 * tolerance, closing = 4;
    const vfloat zero = vf_splat(0), read = level_bed_height(job, bed, side->point, is_flooded);
    const vmask is_known = vf_at_most(zero, vf_abs(read)), is_real = vm_and(is_known, vf_at_most(bed->outside, zero));
    const vfloat height = vf_select(is_known, read, vf_splat(style->seabed_top)); /* a void is in the sea */
    const vmask at_level =
        vm_or(is_flooded, vf_less(vf_abs(height - solids->water_level), vf_splat(solids->has_water ? level_step : 0)));

    /* On made-up country a lake soon closes, and never climbs. */
    vmask lies_low = vf_less(height_at(job->view, spot->point), height + tolerance);
    if (!solids->has_seabed) lies_low = vm_and(lies_low, is_known);
    vmask applies = vm_and(bed->is_near, vm_or(vm_or(is_real, is_flooded), lies_low));
    if (!job->lakes) applies = vm_and(applies, at_level);
    const vfloat out = bed->shore.offshore - vf_select(is_flooded, zero, closing * bed->outside);
    Waterline line = waterline_of(style->level_beds->cell, out, raggedness, side->blur);
    if (job->terrain->inset_count) line = waterline_in_insets(job, spot, line, height, vm_and(applies, is_real));

    /* Flooded country has a shore and a bed of its own. */
    const vmask over_country = vm_and(applies, vm_and_not(is_flooded, is_real));
    const vmask over_bed = vm_and_not(applies, over_country);
    const vfloat flood = vf_select(is_flooded, vf_positive(solids->water_level - height), zero);
    const vmask has_waterline = vm_and(over_bed, vf_less(flood, vf_splat(tolerance)));
    const vfloat kept = vf_ramp(bed->outside, EDGE_CELLS, 0);
    side->is_near = vm_or(side->is_near, applies);
    if (!isnan(style->sea_level)) side->is_sea = vm_or(vm_and_not(side->is_sea, applies), vm_and(applies, at_level));
    side->share = vf_select(has_waterline, line.share, side->share);
    side->offshore = vf_select(over_country, side->offshore + vf_positive(line.offshore) * kept,
                               vf_select(has_waterline, line.offshore, side->offshore));
    side->own_depth = vf_select(over_bed, flood, side->own_depth);
    side->depth =
        vf_select(applies, side->own_depth + made_up_depth(style, side, line.offshore, out) * kept, side->depth);
    /* Rounded, so that all of a lake shares one mirror. */
    const vfloat level = vf_floor(vf_clamp(height * (1 / level_step), -1e9f, 1e9f) + 0.5f) * level_step;
    side->level = vf_select(vm_and_not(applies, at_level), level, side->level);
}

/* For the water that lies at one level. `above` is the ground's height over it. */
static void follow_contour(const ShadeJob *job, Waterside *side, const GroundSpot *spot, vfloat above, vmask wanted) {
    const WaterStyle *style = &job->natural->water;
    const LandPlace place = land_place(job->land->source->land, job->view, spot->point, spot->pixel, wanted);
    const vfloat slope = vf_clamp(ground_slope(job, &place), GENTLEST_SHORE, STEEPEST_SHORE);
    side->offshore = vf_select(wanted, above * (-style->metre / style->metre_up) / slope, side->offshore);
}

/* Where the ground is within this of the water's level, it may have a beach or surf. */
INLINE float shore_height(const WaterStyle *style) {
    return 2 * SURF_WIDTH * STEEPEST_SHORE * style->metre_up;
}

/* The fragments that see the water which lies at one level, or its shore. */
INLINE vmask is_by_level(const ShadeJob *job, const Fragments *fragments, const LevelBed *bed, vfloat above) {
    const WaterStyle *style = &job->natural->water;
    if (!job->solids.has_water || job->view->eye_height <= job->solids.water_level) return vm_first(0);
    vmask on_shore = vm_and(sees(fragments->sight, SEES_GROUND), vf_less(vf_abs(above), vf_splat(shore_height(style))));
    if (style->has_level_coast) on_shore = vm_and(on_shore, vf_less(vf_splat(0), bed->outside));
    return vm_or(sees(fragments->sight, SEES_WATER), on_shore);
}

static void describe_waterside(Waterside *side, const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot,
                               const LevelBed *bed, vmask by_level) {
    const WaterStyle *style = &job->natural->water;
    const float unseen = UNSEEN_DEPTH * style->clarity, far_out = 1e6f * style->metre;
    const vmask is_flooded = sees(fragments->sight, SEES_WATER);
    const vfloat zero = vf_splat(0), height = height_at(job->view, spot->point),
                 above = height - job->solids.water_level;
    /* The bed drops away as made-up country comes to its end. */
    const vfloat under = vf_positive(-above) + vf_positive(style->seabed_top - height) * style->seabed_gain +
                         (1.0f - ground_presence(job, spot)) * (2 * unseen);
    const vfloat depth = vf_select(is_flooded, vf_select(spot->exists, under, vf_splat(unseen)), zero);
    side->is_near = by_level;
    side->is_sea = isnan(style->sea_level) ? vm_first(0) : by_level;
    side->share = vf_select(is_flooded, vf_splat(1), zero);
    side->offshore = vf_select(is_flooded, vf_splat(far_out), vf_splat(-far_out));
    side->depth = side->own_depth = depth;
    side->level = vf_splat(job->solids.water_level);
    side->coves = side->grain = zero;

    vmask by_contour = vm_and(vm_and(by_level, spot->exists), vf_less(vf_abs(above), vf_splat(shore_height(style))));
    if (style->has_level_coast)
        by_contour = vm_and_not(by_contour, vm_and(bed->is_near, vf_at_most(bed->outside, zero)));
    if (vm_any(by_contour)) follow_contour(job, side, spot, above, by_contour);
    const vmask is_inshore =
        vm_or(vm_and(bed->is_near, vf_less(bed->shore.offshore, vf_splat(FARTHEST_OFFSHORE - 1))), by_contour);
    vfloat raggedness = zero;
    if (vm_any(is_inshore)) add_shore_noise(style, side, is_inshore, &raggedness);
    if (vm_any(bed->is_near)) follow_shoreline(job, side, spot, bed, is_flooded, raggedness);
}

INLINE bool may_be_by_water(const ShadeJob *job) {
    return job->natural->water.level_beds || job->solids.has_water;
}

/* The water near some fragments. */
typedef struct {
    vfloat w;
    vvec3 point; /* on the water where that shows, and otherwise on the ground */
    LevelBed bed;
    vmask by_level;
} WaterNearby;

/* False if there is none. */
INLINE bool water_find(WaterNearby *water, const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot) {
    const vmask is_flooded = sees(fragments->sight, SEES_WATER);
    water->w = spot->w;
    if (vm_any(is_flooded))
        water->w = vf_select(is_flooded, depth_of(vf_select(is_flooded, fragments->sight.q, vf_splat(1))), spot->w);
    water->point = point_at(job->view, fragments->ray, water->w);
    const vfloat above = height_at(job->view, spot->point) - job->solids.water_level;
    vmask on_ground = sees(fragments->sight, SEES_GROUND);
    if (!job->lakes)
        on_ground = vm_and(on_ground, vf_less(vf_abs(above), vf_splat(shore_height(&job->natural->water))));
    water->bed = level_bed_at(job, water->point, vm_or(is_flooded, on_ground));
    water->by_level = is_by_level(job, fragments, &water->bed, above);
    return vm_any(vm_or(water->by_level, water->bed.is_near));
}

/* False if no fragment is near water. */
INLINE bool waterside_find(Waterside *side, const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot) {
    WaterNearby water;
    if (!may_be_by_water(job) || !water_find(&water, job, fragments, spot)) return false;
    side->point = water.point;
    side->blur = 1.3f * level_blur(job->view, vvec3_scale(fragments->ray, 1.0f / fragments->length), water.w);
    describe_waterside(side, job, fragments, spot, &water.bed, water.by_level);
    return true;
}

/* How much of the bed is the terrain's own ground, and not silt. A made-up depth has none. */
INLINE vfloat drowned_ground_share(const WaterStyle *style, const Waterside *side) {
    const float most = 0.3f, lost_at = 1.5f; /* in clarities */
    return vf_select(vf_less(side->own_depth, side->depth), vf_splat(0),
                     most * vf_ramp(side->depth, lost_at * style->clarity, 0));
}

INLINE vmask hides_ground(const WaterStyle *style, const Waterside *side) {
    return vm_and(vm_and(side->is_near, vf_at_most(vf_splat(1), side->share)),
                  vf_at_most(drowned_ground_share(style, side), vf_splat(0)));
}

/* How much of a fragment is covered by a strip that runs from the shore to `width` from it. `away` is from the shore.
 */
INLINE vfloat strip_share(vfloat away, vfloat width, vfloat blur) {
    const vfloat edge = blur + 0.35f * width;
    return vf_saturate((width - away) / edge + 0.5f) * vf_saturate(width / blur);
}

/* Sand by the sea and stones by a lake, darker where they are wet. */
INLINE vvec3 shore_albedo(const Waterside *side) {
    const vvec3 dry = vvec3_select(side->is_sea, vvec3_of(0.3f, 0.255f, 0.18f), vvec3_of(0.135f, 0.125f, 0.1f));
    return vvec3_scale(dry, 1.0f + 0.2f * side->grain);
}

/* The ground's colour with the beach on it. `light` is what falls on level ground there. */
INLINE vvec3 add_beach(const WaterStyle *style, const Waterside *side, vvec3 ground, vvec3 light) {
    const vfloat usual = vf_select(side->is_sea, vf_splat(BEACH_WIDTH), vf_splat(STRAND_WIDTH)) * style->metre;
    const vfloat width = usual * vf_clamp(0.25f + 1.9f * side->coves + 0.3f * side->grain, 0.03f, 1.4f);
    const vfloat inland = -side->offshore, blur = vf_min(side->blur, 3.0f * usual);
    const vfloat fading = blur / side->blur, wet = strip_share(inland, 0.25f * width, blur) * fading;
    const vvec3 beach = vvec3_mul(shore_albedo(side), light);
    return vvec3_scale(vvec3_mix(ground, beach, 0.9f * strip_share(inland, width, blur) * fading), 1.0f - 0.4f * wet);
}

/* The share of the water that is foam: lines of breakers, and the wash at the very edge. */
INLINE vfloat surf_share(const WaterStyle *style, const Waterside *side) {
    const float breakers = 2.5f; /* across the surf */
    const vfloat width = SURF_WIDTH * style->metre * vf_clamp(0.5f + 1.2f * side->coves, 0.06f, 1.4f);
    const vfloat out = side->offshore / width, phase = vf_clamp(out * breakers + 0.45f * side->grain, -9, 9) + 0.1f;
    const vfloat trailing = 1.0f - (phase - vf_floor(phase)), resolved = vf_ramp(side->blur / width, 0.3f, 0.04f);
    const vfloat crest = vf_mix(vf_splat(0.3f), vf_square(trailing) * vf_ramp(trailing, 1, 0.85f) * 1.4f, resolved);
    const vfloat foam =
        vf_saturate(crest * (1.0f + 1.3f * side->grain)) * strip_share(side->offshore, 0.8f * width, side->blur);
    return vf_select(side->is_sea, foam * min_float(style->waves, 1), vf_splat(0));
}
