/* Sprigs and portraits at every size, as tiles of the cache. A portrait is drawn from its model's cards, as a near tree
 * is, so that the two look alike. */
#pragma once

#include "core/base/hash.h"
#include "core/os/memory.h"
#include "raster/shade/trees/boulders.h"
#include "raster/shade/trees/cards.lanes.h"
#include "raster/shade/trees/poses.lanes.h"
#include "raster/shade/trees/woods.h"

/* A portrait of size n has 4 * 2^(n / 2) texels to its tree's height. Only the larger even sizes are drawn. */
enum { PORTRAIT_SIZES = 13, LEAST_DRAWN_SIZE = 6 };

enum {
    SPRIG_SIZES = SPRIG_DOUBLINGS + 1,
    FIRST_PORTRAIT = SPRIG_COUNT * SPRIG_SIZES * SPRIG_SIZES,
    SPRITE_COUNT = FIRST_PORTRAIT + MODEL_COUNT * PORTRAIT_SIZES * (TILTS + 1)
};

/* The sprites that one thread is using, by their numbers. Zero all but the first three, and close it afterwards. */
typedef struct {
    TileCache *cache;
    const Models *models;
    Error *error;
    const Sprite **held;
    size_t held_count;
    uint16_t places[SPRITE_COUNT]; /* in `held`, from 1 */
} Wardrobe;

/* The sprigs whose texels are nearest to the size of the cards' pixels. */
INLINE vint sprig_numbers(vint sprig, const Cards *cards) {
    const float most_texels = 1.7f; /* to a pixel */
    vint doublings[2];
    for (int i = 0; i < 2; i++) {
        const vfloat *step = i ? cards->along : cards->across;
        const vfloat texels_squared = (4 * most_texels * most_texels) / (step[0] * step[0] + step[1] * step[1]);
        doublings[i] = vi_from_float(vf_clamp(0.5f * vf_rough_log2(texels_squared), 0, SPRIG_DOUBLINGS));
    }
    return (sprig * SPRIG_SIZES + doublings[0]) * SPRIG_SIZES + doublings[1];
}

/* Small portraits need fewer tilts: from one to the next, nothing moves by much more than a pixel. */
INLINE vint portrait_numbers(vint model, vfloat tilt, vfloat pixels_tall) {
    const vint size = vi_from_float(vf_clamp(2.0f * vf_rough_log2(pixels_tall) - 3.3f, 0, PORTRAIT_SIZES - 1));
    const vfloat stride = vf_select(vi_less(size, vi_splat(LEAST_DRAWN_SIZE + 1)), vf_splat(4),
                                    vf_select(vi_less(size, vi_splat(LEAST_DRAWN_SIZE + 3)), vf_splat(2), vf_splat(1)));
    const vint rounded = vi_from_float(vf_floor(tilt / stride + 0.5f) * stride);
    return FIRST_PORTRAIT + (model * (TILTS + 1) + rounded) * PORTRAIT_SIZES + size;
}

/* A card that is seen edge on is too thin for its pixels, and fades. */
INLINE vfloat share_not_edge_on(const Cards *cards) {
    const vfloat steepest = vf_max(cards->across[0] * cards->across[0] + cards->across[1] * cards->across[1],
                                   cards->along[0] * cards->along[0] + cards->along[1] * cards->along[1]);
    return vf_saturate(2.0f - 0.25f * steepest);
}

/* Wood that is thinner than a pixel is drawn a pixel wide. Returns how much fainter it must then be. */
INLINE vfloat widen_wood(Panel *panel, vmask is_wood, vfloat pixel) {
    const vfloat share =
        vf_select(is_wood, vf_clamp(2.0f * vvec3_length(panel->across) / pixel, 1e-3f, 1), vf_splat(1));
    panel->across = vvec3_scale(panel->across, 1.0f / share);
    return share;
}

static const Sprite *wardrobe_fetch(Wardrobe *wardrobe, int number);

/* It stays until the wardrobe is closed. NULL on failure. */
INLINE const Sprite *wardrobe_get(Wardrobe *wardrobe, int number) {
    return wardrobe->places[number] ? wardrobe->held[wardrobe->places[number] - 1] : wardrobe_fetch(wardrobe, number);
}

static void wardrobe_close(Wardrobe *wardrobe) {
    for (size_t i = 0; i < wardrobe->held_count; i++)
        tile_release(wardrobe->held[i]);
    free(wardrobe->held);
}

/* Adds those of the chosen cards that might show. */
static bool list_cards(CardList *list, Wardrobe *wardrobe, const Collage *collage, Cards *cards, vmask chosen,
                       vint numbers, vint ranks) {
    unsigned lanes = vm_bits(vm_and(vm_and(chosen, vf_less(vf_splat(0), cards->opacity)), cards_clip(cards, collage)));
    if (!card_list_reserve(list, LANES, wardrobe->error)) return false;
    while (lanes) {
        const int i = take_lane(&lanes);
        if (!may_show(collage, box_of(cards, i), cards->most_q[i])) continue;
        const Sprite *sprite = wardrobe_get(wardrobe, numbers[i]);
        if (!sprite) return false;
        card_from_lane(card_list_add(list, (uint32_t)ranks[i]), cards, i, sprite);
    }
    return true;
}

/* What a sprite is, and what it is made from. */
typedef struct {
    Wardrobe *wardrobe;
    int width, height;
    int larger; /* the number of the sprite that it is shrunk from, or -1 */
    Sprig sprig;
    int model, tilt;
} Recipe;

/* The cards of a portrait, whose colours are its texels' last three channels. */
static bool list_sitter(const Recipe *recipe, const Collage *collage, CardList *list) {
    const Models *models = recipe->wardrobe->models;
    const Model *model = &models->models[recipe->model];
    const Slant slant = slant_of_tilt(recipe->tilt);
    const float low = models->low[recipe->model][recipe->tilt], high = models->high[recipe->model][recipe->tilt];
    const float per_x = (float)recipe->width / (2 * models->radius[recipe->model]),
                per_y = (float)recipe->height / (high - low);
    const Placing placing = {.height = 1, .east = {1, 0}};
    const vvec3 sight = vvec3_of(0, -slant.rise, slant.run), up = vvec3_of(0, slant.run * per_y, slant.rise * per_y);
    const vfloat zero = vf_splat(0);
    for (int first = 0; first < model->count; first += LANES) {
        Panel panel = part_panels(model, &placing, first, part_middles(model, &placing, first), sight);
        const vfloat strength = widen_wood(&panel, is_bark(model, first), vf_splat(1 / per_x));
        const vfloat openness = vf_load(model->openness + first);
        Cards cards = {.sky = {openness, openness * vf_load(model->outward[0] + first),
                               -openness * vf_load(model->outward[2] + first)}};
        cards_place(&cards,
                    (vvec3){panel.middle.x * per_x + (float)(recipe->width - 1) / 2,
                            vvec3_dot(panel.middle, up) - (low * per_y + 0.5f), vf_splat(1)},
                    (vvec3){panel.across.x * per_x, vvec3_dot(panel.across, up), zero},
                    (vvec3){panel.along.x * per_x, vvec3_dot(panel.along, up), zero}, zero);
        cards.opacity = strength * share_not_edge_on(&cards);
        if (!list_cards(list, recipe->wardrobe, collage, &cards, vm_first(model->count - first),
                        sprig_numbers(vi_load(model->sprig + first), &cards),
                        vi_from_float((vvec3_dot(panel.middle, sight) + 2.0f) * 0x1p14f)))
            return false;
    }
    return true;
}

static bool draw_portrait(const Recipe *recipe, Sprite *sprite, Error *error) {
    const int columns = divide_up(recipe->width, BLOCK_SIDE), rows = divide_up(recipe->height, BLOCK_SIDE);
    float *scratch = memory_new_bulk(tree_scratch_size(grid_size(columns, rows) * BLOCK_SAMPLES), sizeof(float), error);
    if (!scratch) return false;
    const Collage collage = collage_in(scratch, (Box){0, columns, 0, rows});
    memset(collage.limits, 0, grid_size(columns, rows) * sizeof(float));
    CardList list = {0};
    const bool ok = list_sitter(recipe, &collage, &list);
    if (ok) cards_lay(collage, &list, TREES_LIT);
    sprite_clear(sprite, recipe->width, recipe->height);
    for (int y = 0; y < recipe->height; y++)
        for (int x = 0; x < recipe->width; x++) {
            const int index = y / BLOCK_SIDE * columns + x / BLOCK_SIDE,
                      i = y % BLOCK_SIDE * BLOCK_SIDE + x % BLOCK_SIDE;
            const TreeBlock *block = &collage.layer.blocks[index];
            if (collage.layer.covers[index] != TREES_ABSENT && block->clear[i] < 1)
                sprite_set(sprite, x, y,
                           (Texel){1 - block->clear[i], block->color[0][i], block->color[1][i], block->color[2][i]});
        }
    card_list_free(&list);
    free(scratch);
    return ok;
}

static Recipe sprig_recipe(int number) {
    const Sprig sprig = (Sprig)(number / (SPRIG_SIZES * SPRIG_SIZES));
    const int across = number / SPRIG_SIZES % SPRIG_SIZES, along = number % SPRIG_SIZES;
    const int narrower = sprig_size(sprig).across - across, shorter = sprig_size(sprig).along - along;
    const int larger = narrower > shorter ? number + SPRIG_SIZES : shorter > 0 ? number + 1 : -1;
    return (Recipe){.width = 1 << across, .height = 1 << along, .larger = larger, .sprig = sprig, .model = -1};
}

static Recipe portrait_recipe(const Models *models, int number) {
    const int size = (number - FIRST_PORTRAIT) % PORTRAIT_SIZES, view = (number - FIRST_PORTRAIT) / PORTRAIT_SIZES;
    const int model = view / (TILTS + 1), tilt = view % (TILTS + 1);
    const float texels = ldexpf(size % 2 ? 5.657f : 4, size / 2);
    return (Recipe){.width = (int)(2 * models->radius[model] * texels) + 1,
                    .height = (int)((models->high[model][tilt] - models->low[model][tilt]) * texels) + 1,
                    .larger = size % 2                  ? number + 1
                              : size < LEAST_DRAWN_SIZE ? number + 2
                                                        : -1,
                    .model = model,
                    .tilt = tilt};
}

static bool make_sprite(const void *context, const TileKey *key, void *sprite, Error *error) {
    const Recipe *recipe = context;
    if (recipe->larger >= 0) {
        const Sprite *larger = wardrobe_get(recipe->wardrobe, recipe->larger);
        if (larger) sprite_shrink(sprite, recipe->width, recipe->height, larger);
        return larger != NULL;
    }
    if (recipe->model < 0) {
        sprig_paint(sprite, recipe->sprig);
        return true;
    }
    if (recipe->model < MODEL_BOULDERS) return draw_portrait(recipe, sprite, error);
    sprite_clear(sprite, recipe->width, recipe->height);
    boulder_paint(sprite, recipe->model, slant_of_tilt(recipe->tilt));
    return true;
}

/* A sprig that is asked for larger than it is painted. */
static int at_most_full_size(int number) {
    const int sprig = number / (SPRIG_SIZES * SPRIG_SIZES);
    const SprigSize full = sprig_size((Sprig)sprig);
    return (sprig * SPRIG_SIZES + min_int(number / SPRIG_SIZES % SPRIG_SIZES, full.across)) * SPRIG_SIZES +
           min_int(number % SPRIG_SIZES, full.along);
}

static const Sprite *wardrobe_fetch(Wardrobe *wardrobe, int wanted) {
    const int number = wanted < FIRST_PORTRAIT ? at_most_full_size(wanted) : wanted;
    Recipe recipe = number < FIRST_PORTRAIT ? sprig_recipe(number) : portrait_recipe(wardrobe->models, number);
    recipe.wardrobe = wardrobe;
    const TileKey key = {.content = hash_add_bytes(0, "sprite", sizeof "sprite"), .x = number};
    const Sprite *sprite = tile_acquire(wardrobe->cache, &key, sprite_size(recipe.width, recipe.height), make_sprite,
                                        &recipe, wardrobe->error);
    const Sprite **held =
        sprite ? memory_grow(wardrobe->held, wardrobe->held_count, sizeof(Sprite *), wardrobe->error) : NULL;
    if (!held) {
        if (sprite) tile_release(sprite);
        return NULL;
    }
    wardrobe->held = held;
    held[wardrobe->held_count++] = sprite;
    wardrobe->places[wanted] = (uint16_t)wardrobe->held_count;
    return sprite;
}
