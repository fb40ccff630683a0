/* The shade of trees on a tile of ground: each one's portrait as the sun sees it, and the sky that it keeps off. */
#include "raster/shade/trees/figures.lanes.h"
#include "raster/shade/trees/wardrobe.lanes.h"

#define LONGEST_SHADOW 5.0f /* in grown trees' heights. They fade out toward it */
#define FEWEST_TEXELS 8     /* to the height of a tree that has a shadow */
#define SKY_REACH 2.0f      /* in radii of a crown */

/* Places are from the tile's first texel, at height 0. */
typedef struct {
    const NaturalStyle *style;
    TreeShade *shade;
    _Alignas(64) float heights[TILE_TEXELS];
    Vec3 corner;
    float step[2], texel;     /* from a texel to the next, east and south */
    float middle[3], half[3]; /* of the box around its texels */
    float away[2];            /* the level unit vector from the sun */
    float run_per_rise;
    float reach;    /* of any shadow */
    float strength; /* of the storey that is casting */
    Wardrobe wardrobe;
} Glade;

typedef struct {
    int left, right, top, bottom;
} TexelBox;

/* The texels within `margin` of a level line. Its columns start at a whole vector. */
INLINE TexelBox texels_around(const Glade *glade, float east, float north, float to_east, float to_north,
                              float margin) {
    const float ends[4] = {(min_float(east, to_east) - margin) / glade->step[0],
                           (max_float(east, to_east) + margin) / glade->step[0] + 1,
                           (-max_float(north, to_north) - margin) / glade->step[1] + 1,
                           (margin - min_float(north, to_north)) / glade->step[1] + 1};
    int whole[4];
    for (int i = 0; i < 4; i++)
        whole[i] = (int)min_float(max_float(ends[i], 0), TILE_SIDE);
    return (TexelBox){whole[0] < whole[1] ? whole[0] & -LANES : TILE_SIDE, whole[1], whole[2], whole[3]};
}

INLINE void dim(float *light, vmask chosen, vfloat share) {
    const vfloat before = vf_load(light);
    vf_store(light, vf_select(chosen, before - before * share, before));
}

static void shut_out_sky(Glade *glade, float east, float north, float reach) {
    const float most = 0.25f * glade->strength;
    const TexelBox box = texels_around(glade, east, north, east, north, 1.01f * reach);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x += LANES) {
            const vfloat across = vf_from_int(x + vi_lane_numbers()) * glade->step[0] - east;
            const float down = (float)y * glade->step[1] + north;
            const vfloat within = 1.0f - (across * across + down * down) * (1 / (reach * reach));
            dim(glade->shade->sky + y * TILE_SIDE + x, vf_less(vf_splat(0), within), most * within * within);
        }
}

/* One tree's portrait, as the sun sees it. */
typedef struct {
    float middle[3];
    float across[3], along[3]; /* a place from its middle -> the place on it, -1..1 */
    float foot[2], radius;
    float length, end; /* over which its shadow fades; and past which it does not reach on this tile */
    const Sprite *sprite;
} Caster;

/* On the texels from (x, y) on. */
INLINE void cast_on_texels(Glade *glade, const Caster *caster, int x, int y) {
    const float through_leaves = 0.06f, already_dark = 0.02f;
    const SpriteAxis columns = sprite_axis(caster->sprite->width), rows = sprite_axis(caster->sprite->height);
    float *sun = glade->shade->sun + y * TILE_SIDE + x;
    const vvec3 place = {vf_from_int(x + vi_lane_numbers()) * glade->step[0],
                         vf_load(glade->heights + y * TILE_SIDE + x), vf_splat((float)-y * glade->step[1])};
    const vvec3 offset = vvec3_sub(place, vvec3_splat(caster->middle));
    const vfloat u = (offset.x * caster->across[0] + offset.z * caster->across[2]) * columns.scale,
                 v = vvec3_dot(offset, vvec3_splat(caster->along)) * rows.scale;
    vmask falls =
        vm_and(vm_and(is_on_axis(columns, u), is_on_axis(rows, v)), vf_less(vf_splat(already_dark), vf_load(sun)));
    if (!vm_any(falls)) return;
    const vfloat behind = (place.x - caster->foot[0]) * glade->away[0] + (place.z - caster->foot[1]) * glade->away[1];
    falls = vm_and(falls, vm_and(vf_less(vf_splat(-caster->radius), behind), vf_less(behind, vf_splat(caster->end))));
    const SpriteTexels texels =
        sprite_read(caster->sprite, place_on_axis(columns, u, falls), place_on_axis(rows, v, falls));
    dim(sun, falls,
        texels.cover * vf_ramp(behind, caster->length, 0.7f * caster->length) *
            (glade->strength * (1 - through_leaves) / 255));
}

static void cast_shadow(Glade *glade, const Caster *caster) {
    const TexelBox box =
        texels_around(glade, caster->foot[0], caster->foot[1], caster->foot[0] + glade->away[0] * caster->end,
                      caster->foot[1] + glade->away[1] * caster->end, 1.5f * caster->radius + 3 * glade->texel);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x += LANES)
            cast_on_texels(glade, caster, x, y);
}

/* The most by which the places of the tile differ from its middle, along a direction. */
INLINE vfloat glade_extent(const Glade *glade, vvec3 way) {
    return vf_abs(way.x) * glade->half[0] + vf_abs(way.y) * glade->half[1] + vf_abs(way.z) * glade->half[2];
}

/* Whether a shadow could fall on the tile from within `radius` of places. */
INLINE vmask may_shade(const Glade *glade, vvec3 place, vfloat radius) {
    const float *half = glade->half;
    const vfloat east = glade->middle[0] - place.x, north = glade->middle[2] - place.z;
    const vfloat reach = radius + (sqrtf(half[0] * half[0] + half[2] * half[2]) + 2 * glade->texel);
    const vfloat behind = east * glade->away[0] + north * glade->away[1];
    return vm_and(vf_less(vf_abs(east * glade->away[1] - north * glade->away[0]), reach),
                  vm_and(vf_less(-reach, behind), vf_less(behind, reach + glade->reach)));
}

static bool shade_by_trees(Glade *glade, const Stand *stand, int first, vvec3 corner) {
    const Lighting *lighting = &glade->style->lighting;
    const Figures trees = figures_of(stand, first, corner);
    const vmask is_large = vf_less(vf_splat(FEWEST_TEXELS * glade->texel), trees.height);
    unsigned lanes = vm_bits(
        vm_and(vm_and(stands_dry(stand, first, lighting), is_large), may_shade(glade, trees.foot, trees.height)));
    if (!lanes) return true;
    const vvec3 sun = vvec3_splat(lighting->sun);
    const Portraits portraits = portraits_for(glade->wardrobe.models, &trees, sun);
    const Panel *panel = &portraits.panel;
    const vvec3 up = vvec3_cross(panel->across, sun), along = vvec3_scale(up, 1.0f / vvec3_dot(up, panel->along));
    const vvec3 across = vvec3_scale(panel->across, handedness(stand, first) / (portraits.radius * portraits.radius));
    /* The sun's disc blurs what is as far off as a crown. */
    const vint numbers =
        portrait_numbers(trees.model, portraits.tilt, vf_min(trees.height / glade->texel, vf_splat(180)));
    const vfloat lengths =
        vf_min(trees.height * (glade->reach / glade->style->ground.forest.height), vf_splat(glade->reach));

    /* On a slope a shadow may be any length, but it ends where the ground leaves the portrait. */
    const vvec3 to_tile = vvec3_sub(vvec3_splat(glade->middle), panel->middle);
    const vfloat rim = 1.0f + 2 * glade->texel / portraits.radius;
    const unsigned casters =
        vm_bits(vm_and(vf_less(vf_abs(vvec3_dot(to_tile, across)), glade_extent(glade, across) + rim),
                       vf_less(vf_abs(vvec3_dot(to_tile, along)), glade_extent(glade, along) + rim)));
    const vfloat falls = vf_positive(trees.foot.y + trees.height - (glade->middle[1] - glade->half[1]));
    const vfloat ends = falls * glade->run_per_rise + 2.0f * portraits.radius;
    while (lanes) {
        const int i = take_lane(&lanes);
        shut_out_sky(glade, trees.foot.x[i], trees.foot.z[i], SKY_REACH * portraits.radius[i]);
        if (!lighting->has_shadows || !(casters >> i & 1)) continue;
        const Caster caster = {{panel->middle.x[i], panel->middle.y[i], panel->middle.z[i]},
                               {across.x[i], 0, across.z[i]},
                               {along.x[i], along.y[i], along.z[i]},
                               {trees.foot.x[i], trees.foot.z[i]},
                               portraits.radius[i],
                               lengths[i],
                               min_float(ends[i], lengths[i]),
                               wardrobe_get(&glade->wardrobe, numbers[i])};
        if (!caster.sprite) return false;
        cast_shadow(glade, &caster);
    }
    return true;
}

static bool shade_by_plot(Glade *glade, PlotKey key, Error *error) {
    if (!area_may_have_trees(glade->style->ground.land, plots_area(&glade->style->ground, key, 1))) return true;
    const Stand *stand = stand_acquire(glade->style, key, error);
    if (!stand) return false;
    const Vec3 from = vec3_sub(plot_of(&glade->style->ground, key).corner, glade->corner);
    const vvec3 corner = vvec3_of((float)from.x, 0, (float)from.z);
    const int groups = divide_up(stand->count, GROUP_TREES);
    bool ok = true;
    for (int first = 0; first < groups; first += LANES) {
        const vfloat radius = vf_load(stand->radius + first) + vf_load(stand->tallest + first) * (1 - TREE_REACH);
        for (unsigned lanes = vm_bits(
                 vm_and(vm_first(groups - first), may_shade(glade, group_middles(stand, first, corner), radius)));
             ok && lanes;) {
            const int group = first + take_lane(&lanes);
            for (int i = 0; ok && i < GROUP_TREES; i += LANES)
                ok = shade_by_trees(glade, stand, group * GROUP_TREES + i, corner);
        }
    }
    tile_release(stand);
    return ok;
}

static double tallest_of(const GroundStyle *ground, int storey) {
    return breed_of(ground, storey).height * STOREYS[storey].tallest * BEST_GROWTH;
}

/* Of a storey's shade, on texels of this size. Grass casts none. */
static float shade_strength(const GroundStyle *ground, int storey, float texel) {
    const StoreyKind kind = STOREYS[storey].kind;
    if (kind == OF_GRASS || !(breed_of(ground, storey).density > 0) ||
        tallest_of(ground, storey) <= FEWEST_TEXELS * texel)
        return 0;
    return kind == OF_STONES ? 1 : 1 - canopy_share(ground, vf_splat(BLUR_PER_TEXEL * texel))[0];
}

static bool shade_by_storey(Glade *glade, int storey, Error *error) {
    const GroundStyle *ground = &glade->style->ground;
    const Terrain *terrain = ground->bakes->world.terrain;
    const double tallest = tallest_of(ground, storey);
    glade->strength = shade_strength(ground, storey, glade->texel);
    if (glade->strength == 0) return true;
    const PlotPlace plot = plot_of(ground, (PlotKey){.storey = storey});
    const double sides[2] = {plot.width, plot.length};
    const double starts[2] = {glade->corner.x, terrain_length(terrain) - glade->corner.z};
    const double reach = glade->reach * min_double(tallest / ground->forest.height, 1);
    int64_t first[2], last[2];
    for (int i = 0; i < 2; i++) {
        const double sunward = (i ? glade->away[1] : -glade->away[0]) * reach;
        first[i] = (int64_t)floor((starts[i] + min_double(sunward, 0) - tallest) / sides[i]);
        last[i] =
            (int64_t)floor((starts[i] + TILE_STEP * glade->step[i] + max_double(sunward, 0) + tallest) / sides[i]);
    }
    for (int64_t y = first[1]; y <= last[1]; y++)
        for (int64_t x = first[0]; x <= last[0]; x++)
            if (!shade_by_plot(glade, (PlotKey){storey, x, y}, error)) return false;
    return true;
}

static bool glade_survey(Glade *glade, const TileKey *key, Error *error) {
    const GroundStyle *style = &glade->style->ground;
    const Terrain *terrain = style->bakes->world.terrain;
    TileGround ground;
    if (!tile_ground_read(&ground, style, key, error)) return false;
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = 0; x < TILE_SIDE; x += LANES)
            vf_store(glade->heights + y * TILE_SIDE + x, survey_texels(&ground, terrain, x, y).site.height);
    glade->corner = (Vec3){ground.column * terrain->cell_x, 0, terrain_length(terrain) - ground.row * terrain->cell_z};
    glade->step[0] = ground.column_step * (float)terrain->cell_x;
    glade->step[1] = ground.row_step * (float)terrain->cell_z;

    vfloat low = vf_load(glade->heights), high = low;
    for (int i = 0; i < TILE_TEXELS; i += LANES) {
        low = vf_min(vf_load(glade->heights + i), low);
        high = vf_max(vf_load(glade->heights + i), high);
    }
    glade->half[0] = glade->middle[0] = glade->step[0] * TILE_STEP / 2;
    glade->half[2] = glade->step[1] * TILE_STEP / 2, glade->middle[2] = -glade->half[2];
    glade->half[1] = (-least_of(-high) - least_of(low)) / 2, glade->middle[1] = least_of(low) + glade->half[1];

    /* Twice the length on the level, for ground that falls away. */
    const float *sun = glade->style->lighting.sun, level = sqrtf(sun[0] * sun[0] + sun[2] * sun[2]);
    glade->away[0] = level > 1e-6f ? -sun[0] / level : -1;
    glade->away[1] = level > 1e-6f ? -sun[2] / level : 0;
    glade->run_per_rise = level / max_float(sun[1], 0.01f);
    glade->reach = style->forest.height * min_float(2 * glade->run_per_rise + 0.8f, LONGEST_SHADOW);
    return true;
}

bool OF_TIER(cast_tree_shade)(const NaturalStyle *style, const TileKey *key, TreeShade *shade, Error *error) {
    const float texel = (float)ldexp(style->ground.grid.texel, (int)key->level);
    shade->exists = false;
    for (int storey = 0; storey < STOREY_COUNT; storey++)
        shade->exists |= shade_strength(&style->ground, storey, texel) > 0;
    if (!shade->exists) return true;
    for (int i = 0; i < TILE_TEXELS; i += LANES) {
        vf_store(shade->sun + i, vf_splat(1));
        vf_store(shade->sky + i, vf_splat(1));
    }
    Glade glade = {style, shade, .texel = texel,
                   .wardrobe = {style->tiles, models_acquire(style->tiles, error), .error = error}};
    if (!glade.wardrobe.models) return false;
    bool ok = glade_survey(&glade, key, error);
    for (int storey = STOREY_COUNT - 1; ok && storey >= 0; storey--)
        ok = shade_by_storey(&glade, storey, error);
    wardrobe_close(&glade.wardrobe);
    tile_release(glade.wardrobe.models);
    return ok;
}
