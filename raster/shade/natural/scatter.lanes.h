/* Things that are strewn over the ground, at most one to each cell of an octave: stones, bushes and craters. */
#pragma once

#include "raster/shade/natural/site.lanes.h"

/* Of a kind of thing. Lengths are in its radii, unless they are said to be in its octave's wavelengths. */
typedef struct {
    uint32_t salt;       /* so that the kinds do not share their places */
    float radii[2];      /* the least and the most, in wavelengths */
    float raggedness;    /* of its outline */
    float height;        /* for its shadow */
    float contact_shade; /* the light that the ground loses at its foot */
} Strewn;

static const Strewn STONE = {0x51ed27u, {0.09f, 0.27f}, .raggedness = 0.12f, .height = 1.3f, .contact_shade = 0.65f};
static const Strewn BUSH = {0xb5297au, {0.08f, 0.2f}, .raggedness = 0.3f, .height = 1.2f, .contact_shade = 0.5f};
static const Strewn CRATER = {0xc7a7e5u, {0.08f, 0.2f}, .raggedness = 0.04f};

/* The one that is in a point's cell. */
typedef struct {
    vuint dice;
    Offset to_point; /* in its radii */
    vfloat radius;   /* in wavelengths */
    vfloat room;     /* 1 around it, and 0 from the edge of its cell on, or if there is none */
} Thing;

/* `plenty` is the share of the cells that have one. Where that changes, they shrink away rather than being cut.
 * Returns false if none is near any lane. */
INLINE bool find_thing(Thing *thing, const Strewn *kind, const GroundStyle *style, int i, const Site *site,
                       const Detail *detail, vfloat plenty) {
    const float growth = 8, roaming = 0.75f, fade = 14, reach = 2.1f;
    const Plot plot = plot_at(&style->octaves[i], &detail->origin[i], site->point, kind->salt);
    const vfloat presence = vf_saturate((plenty - vf_abs(die(plot.bits, 0))) * growth);
    if (!is_anywhere(presence)) return false;
    const vuint place = scrambled(plot.bits);
    const vfloat radius = kind->radii[0] + (kind->radii[1] - kind->radii[0]) * vf_square(die(plot.bits, 1));
    const vfloat play = (PLOT_RADIUS - radius) * roaming, per_radius = 1.0f / (radius * presence + 1e-4f);
    const Offset d = plot.from_middle;
    /* The cell's sides are square to these two directions. */
    const vfloat to_side =
        PLOT_RADIUS - vf_max(vf_abs(0.966f * d.x + 0.259f * d.y), vf_abs(0.259f * d.x + 0.966f * d.y));
    const Offset to_point = {(d.x - die(place, 0) * play) * per_radius, (d.y - die(place, 1) * play) * per_radius};
    const vfloat within_reach = (vf_square(vf_splat(reach)) - vf_square(to_point.x) - vf_square(to_point.y)) * 0.5f;
    *thing = (Thing){scrambled(place), to_point, radius,
                     vf_saturate(vf_min(to_side * fade, within_reach)) * presence * visibility(style, i + 1, site)};
    return is_anywhere(thing->room);
}

/* What has been strewn so far. */
typedef struct {
    Cover cover;
    Rampart rampart;
} Litter;

/* `reach` is 1 on the thing's outline. Returns the share of the site that it covers. */
INLINE vfloat make_way(Litter *litter, const Strewn *kind, const Octave *octave, const Thing *thing, vfloat reach,
                       const Site *site) {
    const float contact_reach = 1.55f;
    const vfloat per_blur = thing->radius / (site->blur * octave->per_blur);
    const vfloat covered = vf_saturate((1.0f - reach) * per_blur + 0.5f) * vf_saturate(1.6f * thing->room);
    const vfloat contact = vf_square(vf_saturate((contact_reach - reach) * (1 / (contact_reach - 1)))) * thing->room;
    litter->cover.albedo = vvec3_scale(litter->cover.albedo, 1.0f - kind->contact_shade * contact);
    const vvec3 away = offset_in_world(octave, thing->to_point);
    const vfloat rise = kind->height * thing->room / vf_max(reach * reach * reach * 0.6f, vf_splat(0.8f));
    litter->rampart = (Rampart){(litter->rampart.east - away.x * rise) * (1.0f - covered),
                                (litter->rampart.north - away.z * rise) * (1.0f - covered)};
    return covered;
}

/* A broken stone has six sides, each at its own distance, around a top that leans. */
INLINE void add_stone(Litter *litter, const GroundStyle *style, int i, const Site *site, const Detail *detail,
                      const Thing *thing, vvec3 color) {
    const float side_slope = 0.8f, wear = 0.45f, top_lean = 0.35f, top_reach = 0.62f, own_shade = 0.3f,
                unevenness = 0.3f;
    const float chips = 0.025f; /* in metres: grit does not fray a boulder */
    const Octave *octave = &style->octaves[i];
    const vuint shape = scrambled(thing->dice);
    const Offset d = thing->to_point;
    vfloat reach = vf_splat(0);
    Offset outward = {reach, reach};
#pragma GCC unroll 3
    for (int side = 0; side < 3; side++) {
        static const float AXES[3][2] = {{1, 0}, {-0.5f, 0.866f}, {-0.5f, -0.866f}};
        const vfloat turn = 0.6f * die(shape, side), skew = unevenness * die(thing->dice, side);
        const Offset axis = {AXES[side][0] - turn * AXES[side][1], AXES[side][1] + turn * AXES[side][0]};
        const vfloat along = axis.x * d.x + axis.y * d.y, out = vf_abs(along) * 1.1f + skew * along;
        const vmask is_nearest = vf_less(reach, out);
        const vfloat sign = vf_select(vf_less(along, vf_splat(0)), vf_splat(-1), vf_splat(1));
        outward =
            (Offset){vf_select(is_nearest, axis.x * sign, outward.x), vf_select(is_nearest, axis.y * sign, outward.y)};
        reach = vf_max(out, reach);
    }
    reach += min_float(STONE.raggedness, chips * style->metre * octave->per_blur) * detail->grit;
    const vfloat covered = make_way(litter, &STONE, octave, thing, reach, site);
    const vfloat side = vf_ramp(reach + 0.25f * die(shape, 0), top_reach - 0.15f, top_reach + 0.15f) * side_slope;
    const Offset lean = {outward.x * side + d.x * wear + top_lean * die(shape, 1),
                         outward.y * side + d.y * wear + top_lean * die(shape, 2)};
    const Cover stone = {vvec3_scale(color, 1.0f + own_shade * die(thing->dice, 1)),
                         vvec3_add(offset_in_world(octave, lean), vvec3_scale(detail->swell, vf_splat(0.35f)))};
    litter->cover = cover_mix(litter->cover, stone, covered);
}

/* The larger lie over the smaller. */
INLINE void strew_stones(Litter *litter, const GroundStyle *style, const Site *site, const Detail *detail,
                         vfloat plenty, vvec3 color) {
    for (int i = detail->count - 2; i >= 0; i--) {
        if (SCALES[i].stones == 0) continue;
        Thing thing;
        if (find_thing(&thing, &STONE, style, i, site, detail, plenty * SCALES[i].stones))
            add_stone(litter, style, i, site, detail, &thing, color);
    }
}

INLINE vfloat distance_from(const Thing *thing) {
    return vf_rough_sqrt(vf_square(thing->to_point.x) + vf_square(thing->to_point.y));
}

INLINE void strew_bushes(Litter *litter, const GroundStyle *style, const Site *site, const Detail *detail,
                         vfloat plenty) {
    const float roundness = 0.7f, leafiness = 0.6f, own_shade = 0.3f, twigs = 1.2f;
    for (int i = detail->count - 2; i >= 0; i--) {
        if (SCALES[i].bushes == 0) continue;
        Thing thing;
        if (!find_thing(&thing, &BUSH, style, i, site, detail, plenty * SCALES[i].bushes)) continue;
        const vfloat reach = distance_from(&thing) + BUSH.raggedness * detail->grit;
        const vfloat covered = make_way(litter, &BUSH, &style->octaves[i], &thing, reach, site);
        const vfloat shade = 1.0f + own_shade * die(thing.dice, 0) + leafiness * detail->grit;
        const Cover bush = {
            vvec3_scale(color_lanes(style->palette.bush), vf_max(shade, vf_splat(0.15f))),
            vvec3_add(vvec3_scale(offset_in_world(&style->octaves[i], thing.to_point), vf_splat(roundness)),
                      vvec3_scale(detail->swell, vf_splat(twigs)))};
        litter->cover = cover_mix(litter->cover, bush, covered);
    }
}

/* Bowls with raised rims. The fresh ones are deep, and have thrown pale dust about. */
INLINE void dig_craters(Litter *litter, const GroundStyle *style, const Site *site, const Detail *detail) {
    const float plenty = 0.6f, worn_depth = 0.2f, fresh_depth = 0.6f, rim_slope = 0.45f, rim_reach = 1.8f,
                pale_dust = 0.5f;
    for (int i = 0; i < min_int(detail->count - 1, GROUND_OCTAVES - 5); i++) {
        const Octave *octave = &style->octaves[i];
        if (octave[1].relief == 0) continue;
        Thing thing;
        if (!find_thing(&thing, &CRATER, style, i, site, detail, vf_splat(plenty * style->palette.traits.craters)))
            continue;
        const vfloat reach = distance_from(&thing) + CRATER.raggedness * detail->mottle;
        const vfloat freshness = vf_square(vf_square(die(thing.dice, 0)));
        const vfloat depth = (worn_depth + (fresh_depth - worn_depth) * freshness) * thing.room;
        const vfloat inside = vf_ramp(reach, 1.1f, 0.8f),
                     apron = vf_square(vf_saturate((rim_reach - reach) * (1 / (rim_reach - 1))));
        const vvec3 away = offset_in_world(octave, thing.to_point);
        litter->cover.tilt = vvec3_add(litter->cover.tilt,
                                       vvec3_scale(away, depth * vf_mix(rim_slope * apron, vf_splat(-1.2f), inside)));
        litter->cover.albedo = vvec3_scale(litter->cover.albedo, 1.0f + pale_dust * freshness * apron * thing.room);
    }
}
