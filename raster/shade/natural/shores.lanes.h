/* Where water meets land: how deep it is, the beach, and the surf. */
#pragma once

#include "raster/shade/natural/ground.lanes.h"
#include "raster/shade/shoreline.lanes.h"

/* A bed this many clarities down cannot be seen. */
#define UNSEEN_DEPTH 40
/* In metres. */
#define BEACH_WIDTH 16.0f
#define STRAND_WIDTH 2.5f /* a lake's */
#define SURF_WIDTH 22.0f
/* Slopes that are made up: of the bed of a lake and of a sea, and of a shore that is known only by its height. */
#define LAKE_BED_SLOPE 0.6f
#define SEA_BED_SLOPE 0.11f
#define SHORE_SLOPE 0.12f

/* A fragment's place on the water, or beside it. */
typedef struct {
    vvec3 point;    /* from the eye */
    vfloat w, blur; /* `blur` is the size of the smallest thing that shows */
    vmask is_near;  /* to water. Nothing below holds for the others */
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

/* For the fragments by a lake, or by a sea that has no depth in the file. */
static void follow_shoreline(const ShadeJob *job, Waterside *side, const LakePlace *place, const Shore *shore,
                             vmask by_bed, vmask is_flooded, vfloat raggedness) {
    const WaterStyle *style = &job->natural->water;
    const float cell = style->level_beds->cell, level_to = 0.003f * cell * style->metre_up / style->metre;
    const vfloat out = shore->offshore + vf_select(is_flooded, place->outside, -4.0f * place->outside);
    /* Noise only ever takes water away, so none climbs a bank. */
    const vfloat offshore = out * cell - vf_clamp(0.12f * cell + raggedness, 0, 0.45f * cell);

    /* A lake's height is read a little way out, clear of its bank. */
    const vfloat reach = vf_select(is_flooded, vf_splat(0), vf_clamp(1.6f - out, 0, 2) * cell) *
                         vf_rough_inverse_sqrt(shore->east * shore->east + shore->north * shore->north + 1.0f);
    const vfloat bed =
        ground_height(job, vvec3_add(side->point, (vvec3){shore->east * reach, vf_splat(0), shore->north * reach}));
    const vfloat flood = vf_select(is_flooded, vf_max(job->solids.water_level - bed, vf_splat(0)), vf_splat(0));
    const vfloat rounded = vf_floor(vf_clamp(bed * (1 / (8 * level_to)), -1e9f, 1e9f) + 0.5f) * (8 * level_to);

    /* Far off, a small lake fades out where it would twinkle. */
    const vfloat share = vf_saturate((offshore + vf_min(0.5f * side->blur, vf_splat(cell))) / side->blur);
    const vfloat slope = vf_select(side->is_sea, vf_splat(SEA_BED_SLOPE), vf_splat(LAKE_BED_SLOPE));
    const vfloat shelf = vf_positive(offshore + 0.3f * side->blur) * slope * (style->metre_up / style->metre);
    const vfloat made_up =
        shelf * vf_exp(-1.1f * side->coves) + vf_square(vf_positive(out) * (2.5f / FARTHEST_OFFSHORE)) * style->clarity;

    const vmask is_level = vm_and(by_bed, vf_less(flood, vf_splat(level_to)));
    side->share = vf_select(is_level, share, side->share);
    side->offshore = vf_select(is_level, offshore, side->offshore);
    side->own_depth = vf_select(by_bed, flood, side->own_depth);
    side->depth = vf_select(by_bed, flood + made_up, side->depth);
    side->level = vf_select(vm_and_not(by_bed, is_flooded), rounded, side->level);
}

/* False if no fragment is near water. `w` is the depth of what each sees, and `presence` that of its ground. */
INLINE bool waterside_find(Waterside *side, const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot,
                           vfloat w, vfloat presence) {
    const WaterStyle *style = &job->natural->water;
    const Solids *solids = &job->solids;
    const View *view = job->view;
    const Lakes *beds = style->level_beds;
    if (!beds && !solids->has_water) return false;
    const vfloat zero = vf_splat(0);
    const vvec3 point = point_at(fragments->ray, w);
    const vmask is_flooded = sees(fragments->sight, SEES_WATER), is_ground = sees(fragments->sight, SEES_GROUND);
    const vfloat above = height_at(view, spot->point) - solids->water_level;
    const float highest_beach = 2 * BEACH_WIDTH * SHORE_SLOPE * style->metre_up;
    const vmask by_level = solids->has_water && view->eye_height > solids->water_level
                               ? vm_or(is_flooded, vm_and(is_ground, vf_less(vf_abs(above), vf_splat(highest_beach))))
                               : vm_first(0);
    LakePlace place = {0};
    vmask by_bed = vm_first(0);
    if (beds) {
        place = lake_place(beds, view->anchor_column, view->anchor_row, grid_point(view, point));
        by_bed = vm_and(job->lakes ? vm_or(is_flooded, is_ground) : by_level, is_near_lake(beds, &place));
    }
    Shore shore = {0};
    if (vm_any(by_bed)) {
        shore = shore_at(beds, &place);
        by_bed = vm_and(by_bed, vf_less(vf_splat(FARTHEST_INLAND + 0.5f), shore.offshore));
    }
    if (!vm_any(vm_or(by_level, by_bed))) return false;

    const vfloat depth =
        vf_select(is_flooded, vf_positive(-above) + (1.0f - presence) * (UNSEEN_DEPTH * style->clarity), -above);
    *side = (Waterside){.point = point,
                        .w = w,
                        .blur = 1.3f * level_blur(view, vvec3_scale(fragments->ray, 1.0f / fragments->length), w),
                        .is_near = vm_or(by_level, by_bed),
                        .is_sea = solids->is_sea ? by_level : vm_first(0),
                        .share = vf_select(is_flooded, vf_splat(1), zero),
                        .offshore = depth * (style->metre / (style->metre_up * SHORE_SLOPE)),
                        .depth = vf_positive(depth),
                        .own_depth = vf_positive(depth),
                        .level = vf_splat(solids->water_level)};
    const vmask is_inshore = vm_or(vm_and(by_bed, vf_less(shore.offshore, vf_splat(FARTHEST_OFFSHORE - 1))),
                                   vm_and(by_level, vf_less(side->offshore, vf_splat(2 * SURF_WIDTH * style->metre))));
    vfloat raggedness = zero;
    if (vm_any(is_inshore)) add_shore_noise(style, side, is_inshore, &raggedness);
    if (vm_any(by_bed)) follow_shoreline(job, side, &place, &shore, by_bed, is_flooded, raggedness);
    return true;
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
    const vfloat width = usual * vf_clamp(0.7f + 1.1f * side->coves + 0.25f * side->grain, 0.12f, 1.4f);
    const vfloat inland = -side->offshore, blur = vf_min(side->blur, 3.0f * usual);
    const vfloat fading = blur / side->blur, wet = strip_share(inland, 0.25f * width, blur) * fading;
    const vvec3 beach = vvec3_mul(shore_albedo(side), light);
    return vvec3_scale(vvec3_mix(ground, beach, 0.9f * strip_share(inland, width, blur) * fading), 1.0f - 0.4f * wet);
}

/* The share of the water that is foam: lines of breakers, and the wash at the very edge. */
INLINE vfloat surf_share(const WaterStyle *style, const Waterside *side) {
    const float breakers = 2.5f; /* across the surf */
    const vfloat width = SURF_WIDTH * style->metre * vf_clamp(0.8f - 0.7f * side->coves, 0.25f, 1.4f);
    const vfloat out = side->offshore / width, phase = vf_clamp(out * breakers + 0.45f * side->grain, -9, 9) + 0.1f;
    const vfloat trailing = 1.0f - (phase - vf_floor(phase)), resolved = vf_ramp(side->blur / width, 0.3f, 0.04f);
    const vfloat crest = vf_mix(vf_splat(0.3f), vf_square(trailing) * vf_ramp(trailing, 1, 0.85f) * 1.4f, resolved);
    const vfloat foam =
        vf_saturate(crest * (1.0f + 1.3f * side->grain)) * strip_share(side->offshore, 0.8f * width, side->blur);
    return vf_select(side->is_sea, foam * min_float(style->waves, 1), vf_splat(0));
}
