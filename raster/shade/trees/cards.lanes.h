/* A card is a sprite on a parallelogram. Cards are laid on a collage from front to back, each covering a share of a
 * pixel, so their edges are smooth at any number of samples, and whatever is hidden is never looked at. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/lanes/lanes_pairs.h"
#include "raster/shade/tree_layer.h"
#include "raster/shade/trees/card_list.h"
#include "raster/view/view.lanes.h"

#define NEARLY_COVERED 0.03f /* a pixel with less than this left clear is closed */

/* Blocks of pixels, counted from the image's corner. The ends are not included. */
typedef struct {
    int32_t left, right, top, bottom;
} Box;

typedef struct {
    TreeLayer layer;
    float *limits; /* for each block, the q that a card must pass to show there. A vector may be read at any */
    Box box;
    const DepthPlane *planes; /* of the ground, if there is any */
    int plane_count;
} Collage;

typedef struct {
    CARD_FIELDS(vfloat, vint);
} Cards;

enum { CARD_WORDS = sizeof(Cards) / sizeof(vfloat) };

INLINE int collage_blocks(const Collage *collage) {
    return (collage->box.right - collage->box.left) * (collage->box.bottom - collage->box.top);
}

INLINE int block_index(const Collage *collage, int column, int row) {
    return (row - collage->box.top) * (collage->box.right - collage->box.left) + column - collage->box.left;
}

INLINE void card_from_lane(Card *card, const Cards *cards, int lane, const Sprite *sprite) {
#pragma GCC unroll 32
    for (size_t i = 0; i < CARD_WORDS; i++)
        memcpy((char *)card + i * sizeof(float), (const char *)cards + (i * LANES + (size_t)lane) * sizeof(float),
               sizeof(float));
    card->sprite = sprite;
}

INLINE vint block_of(vfloat pixel) {
    return vi_from_float(vf_floor(vf_clamp(pixel, -1e6f, 1e6f) * (1.0f / BLOCK_SIDE)));
}

#define NEAREST_CORNER 0.02f /* against its card's middle. One that is behind the eye is taken to be here */

INLINE void cards_bound(Cards *cards, vvec3 middle, vvec3 across, vvec3 along) {
    const float margin = 0.6f; /* the filter's, in pixels */
    vfloat left = cards->x, right = left, top = cards->y, bottom = top;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const vvec3 end = i & 1 ? vvec3_add(middle, along) : vvec3_sub(middle, along);
        const vvec3 corner = i & 2 ? vvec3_add(end, across) : vvec3_sub(end, across);
        const vfloat q = 1.0f / vf_max(corner.z, middle.z * NEAREST_CORNER), x = corner.x * q, y = corner.y * q;
        left = vf_min(x, left), right = vf_max(x, right);
        top = vf_min(y, top), bottom = vf_max(y, bottom);
    }
    cards->left = block_of(left + (1 - margin)), cards->right = block_of(right + margin) + 1;
    cards->top = block_of(top + (1 - margin)), cards->bottom = block_of(bottom + margin) + 1;
}

/* From a middle and two half sides, each as (x * w, y * w, w) in pixels. The ground hides the cards only where it is
 * `lift` before them. */
INLINE void cards_place(Cards *cards, vvec3 middle, vvec3 across, vvec3 along, vfloat lift) {
    const vfloat q = 1.0f / middle.z, x = middle.x * q, y = middle.y * q;
    const vvec3 a = vvec3_scale((vvec3){across.x - x * across.z, across.y - y * across.z, across.z}, q),
                b = vvec3_scale((vvec3){along.x - x * along.z, along.y - y * along.z, along.z}, q);
    const vfloat per_area = vf_clamp(1.0f / (a.x * b.y - a.y * b.x), -1e6f, 1e6f);
    cards->x = x, cards->y = y;
    cards->across[0] = b.y * per_area, cards->across[1] = -b.x * per_area;
    cards->along[0] = -a.y * per_area, cards->along[1] = a.x * per_area;
    for (int i = 0; i < 2; i++)
        cards->nearer[i] = -(a.z * cards->across[i] + b.z * cards->along[i]);
    const vfloat swell = 1.0f / vf_max(1.0f - vf_abs(a.z) - vf_abs(b.z), vf_splat(NEAREST_CORNER));
    cards->w = middle.z;
    cards->q = 1.0f / vf_max(middle.z - lift, middle.z * NEAREST_CORNER);
    cards->most_q = cards->q * swell;
    cards_bound(cards, middle, across, along);
}

/* Cuts their boxes to the collage, and returns which have anything left. */
INLINE vmask cards_clip(Cards *cards, const Collage *collage) {
    const Box box = collage->box;
    cards->left = vi_max(cards->left, vi_splat(box.left)), cards->right = vi_min(cards->right, vi_splat(box.right));
    cards->top = vi_max(cards->top, vi_splat(box.top)), cards->bottom = vi_min(cards->bottom, vi_splat(box.bottom));
    return vm_and(vi_less(cards->left, cards->right), vi_less(cards->top, cards->bottom));
}

INLINE Box box_of(const Cards *cards, int lane) {
    return (Box){cards->left[lane], cards->right[lane], cards->top[lane], cards->bottom[lane]};
}

/* A bit for each block of a row from `column` on, short of `end`, in which something at `q` might show. */
INLINE unsigned open_blocks(const Collage *collage, int row, int column, int end, float q) {
    const vfloat limits = vf_load(collage->limits + block_index(collage, column, row));
    return vm_bits(vf_less(limits, vf_splat(q))) & ((1u << min_int(end - column, LANES)) - 1);
}

INLINE bool may_show(const Collage *collage, Box box, float q) {
    for (int row = box.top; row < box.bottom; row++)
        for (int column = box.left; column < box.right; column += LANES)
            if (open_blocks(collage, row, column, box.right, q)) return true;
    return false;
}

INLINE vpair bytes_between(vpair from, vpair to, vpair weight) {
    return from + ((to - from) * weight >> 7);
}

/* In 0..255 and -127..127. */
typedef struct {
    vfloat cover, brightness, across, toward;
} SpriteTexels;

/* (u, v) counts 128ths of a texel from the middle of the border's first, and must be within the border. */
INLINE SpriteTexels sprite_read(const Sprite *sprite, vint u, vint v) {
    const int pitch = sprite->width + 2;
    uint32_t indices[LANES];
    store_indices(indices, vp_dot(vp_of(u >> 7, v >> 7), vp_splat(1, pitch)));
    const Squares squares = load_squares(sprite->texels, sprite->texels + pitch, indices);
    const vpair right = (vpair)((u & 127) | (u & 127) << 16), down = (vpair)((v & 127) | (v & 127) << 16);
    vpair blended[2];
#pragma GCC unroll 2
    for (int odd = 0; odd < 2; odd++) {
        const int shift = 8 * odd, bytes = 0x00ff00ff;
        blended[odd] = bytes_between(bytes_between((vpair)(squares.north_west >> shift & bytes),
                                                   (vpair)(squares.north_east >> shift & bytes), right),
                                     bytes_between((vpair)(squares.south_west >> shift & bytes),
                                                   (vpair)(squares.south_east >> shift & bytes), right),
                                     down);
    }
    return (SpriteTexels){vf_from_int((vint)blended[0] & 255), vf_from_int((vint)blended[1] & 255),
                          vf_from_int(vp_y(blended[0]) - 128), vf_from_int(vp_y(blended[1]) - 128)};
}

/* Where places from -1 to 1 are for sprite_read, along a side of so many texels. */
typedef struct {
    float scale, middle, end;
} SpriteAxis;

INLINE SpriteAxis sprite_axis(int texels) {
    return (SpriteAxis){64.0f * (float)texels, 64.0f * (float)(texels + 1), 128.0f * (float)(texels + 1)};
}

INLINE vmask is_on_axis(SpriteAxis axis, vfloat from_middle) {
    return vf_less(vf_abs(from_middle), vf_splat(axis.middle - 1));
}

INLINE vint place_on_axis(SpriteAxis axis, vfloat from_middle, vmask wanted) {
    return vi_from_float(vf_select(wanted, from_middle + axis.middle, vf_splat(0)));
}

OUT_OF_LINE void block_begin(const Collage *collage, int index) {
    TreeBlock *block = &collage->layer.blocks[index];
    for (int lane = 0; lane < BLOCK_SAMPLES; lane += LANES) {
        vfloat ground_q = vf_splat(0);
        for (int i = 0; i < collage->plane_count; i++)
            ground_q = vf_max(vf_load(collage->planes[i].q + index * BLOCK_SAMPLES + lane), ground_q);
        vf_store(block->ground_q + lane, ground_q);
        vf_store(block->clear + lane, vf_splat(1));
        vf_store(block->w + lane, vf_splat(0));
        for (int i = 0; i < 3; i++)
            vf_store(block->color[i] + lane, vf_splat(0));
    }
    collage->layer.covers[index] = TREES_IN_PART;
}

/* The share of each pixel's samples in which a card at `q` is before the ground. Where it `hides` them, they are given
 * to the nearest ground, or the sky behind a wood would show along the ridge in front of it. */
OUT_OF_LINE vfloat share_before_ground(const Collage *collage, int at, vfloat q, vfloat ground_q, vmask hides) {
    vfloat count = vf_splat(0);
    hides = vm_and(hides, vf_at_most(q, ground_q));
    for (int i = 0; i < collage->plane_count; i++) {
        const vfloat sample = vf_load(collage->planes[i].q + at);
        const vmask before = vf_less(sample, q);
        count = vf_select(before, count + 1.0f, count);
        vf_store(collage->planes[i].q + at, vf_select(vm_and(before, hides), ground_q, sample));
    }
    return count * (1.0f / (float)collage->plane_count);
}

INLINE void add_to(float *sums, vmask wanted, vfloat values) {
    const vfloat before = vf_load(sums);
    vf_store(sums, vf_select(wanted, before + values, before));
}

/* Returns what is left clear of the pixels from `lane` on. (x, y) are from the card's middle. */
INLINE vfloat lay_on_pixels(const Collage *collage, const Card *card, TreeMode mode, int index, int lane, vfloat x,
                            vfloat y) {
    TreeBlock *block = &collage->layer.blocks[index];
    const SpriteAxis columns = sprite_axis(card->sprite->width), rows = sprite_axis(card->sprite->height);
    const vfloat clear = vf_load(block->clear + lane), zero = vf_splat(0);
    const vfloat nearness = x * card->nearer[0] + (y * card->nearer[1] + 1.0f), farness = 1.0f / nearness;
    const vfloat along = (x * card->along[0] + y * card->along[1]) * farness;
    const vfloat u = (x * card->across[0] + y * card->across[1]) * farness * columns.scale, v = along * rows.scale;
    vmask shows = vm_and(vm_and(is_on_axis(columns, u), is_on_axis(rows, v)), vf_less(zero, clear));
    if (!vm_any(shows)) return clear;

    const SpriteTexels texels =
        sprite_read(card->sprite, place_on_axis(columns, u, shows), place_on_axis(rows, v, shows));
    shows = vm_and(shows, vf_less(vf_splat(mode == TREES_SHAPED ? 100 / card->opacity : 0), texels.cover));
    vfloat weight = clear * (card->opacity * (1.0f / 255));
    const vfloat q = vf_min(nearness * card->q, vf_splat(card->most_q)), ground_q = vf_load(block->ground_q + lane);
    if (vm_any(vm_and(shows, vf_at_most(q, ground_q))) && collage->plane_count > 0) {
        const vmask hides = vm_and(shows, vf_less(vf_splat(0.5f), weight * texels.cover));
        weight *= share_before_ground(collage, index * BLOCK_SAMPLES + lane, q, ground_q, hides);
        shows = vm_and(shows, vf_less(zero, weight));
    }

    /* A shape covers a pixel or does not. Its normal is `sky`, turned by `sun` across it. */
    vfloat sun = texels.across / texels.cover, sky = vf_splat(1), cover = sky;
    if (mode == TREES_LIT) {
        const vfloat facing =
            texels.brightness * card->facing[0] + texels.across * card->facing[1] + texels.toward * card->facing[2];
        const vfloat unshaded = card->unshaded[0] + along * card->unshaded[1] + texels.brightness * card->unshaded[2];
        sun = vf_positive(facing) * vf_saturate(unshaded) * weight;
        sky = texels.brightness * weight;
        cover = texels.cover * weight;
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        add_to(block->color[i] + lane, shows, sun * card->sun[i] + sky * card->sky[i]);
    add_to(block->w + lane, shows, mode == TREES_SHAPED ? farness * card->w : cover * card->w);
    const vfloat left = vf_select(shows, clear - cover, clear);
    const vfloat kept = vf_select(vf_less(left, vf_splat(NEARLY_COVERED)), zero, left);
    vf_store(block->clear + lane, kept);
    return kept;
}

INLINE void lay_on_block(const Collage *collage, const Card *card, TreeMode mode, int column, int row) {
    const int index = block_index(collage, column, row);
    if (collage->layer.covers[index] == TREES_ABSENT) block_begin(collage, index);
    const vfloat x = vf_from_int(lane_columns()) + ((float)(column * BLOCK_SIDE) - card->x);
    bool is_open = false;
#pragma GCC unroll 4
    for (int lane = 0; lane < BLOCK_SAMPLES; lane += LANES) {
        const vfloat y = vf_from_int(lane_rows() + lane / BLOCK_SIDE) + ((float)(row * BLOCK_SIDE) - card->y);
        is_open |= vm_any(vf_less(vf_splat(0), lay_on_pixels(collage, card, mode, index, lane, x, y)));
    }
    if (is_open) return;
    collage->limits[index] = INFINITY;
    collage->layer.covers[index] = TREES_THROUGHOUT;
}

/* Behind all that the collage has so far. Its box must be within the collage. */
INLINE void card_lay(const Collage *collage, const Card *card, TreeMode mode) {
    for (int row = card->top; row < card->bottom; row++)
        for (int first = card->left; first < card->right; first += LANES)
            for (unsigned open = open_blocks(collage, row, first, card->right, card->most_q); open;)
                lay_on_block(collage, card, mode, first + take_lane(&open), row);
}

/* Lays the list's cards in the order of their ranks, and empties it. */
OUT_OF_LINE void cards_lay(Collage collage, CardList *list, TreeMode mode) {
    card_list_sort(list);
    for (size_t i = 0; i < list->count; i++) {
        const Card card = list->cards[list->turns[i].card];
        if (mode == TREES_LIT)
            card_lay(&collage, &card, TREES_LIT);
        else
            card_lay(&collage, &card, TREES_SHAPED);
    }
    list->count = 0;
}

/* In memory of tree_scratch_size. Its limits are left to be set. */
INLINE Collage collage_in(float *scratch, Box box) {
    const size_t count = grid_size(box.right - box.left, box.bottom - box.top);
    float *limits = scratch + count * (sizeof(TreeBlock) / sizeof(float));
    memset(limits + count, 0, LANES * sizeof(float) + count);
    return (Collage){{(TreeBlock *)scratch, (uint8_t *)(limits + count + LANES)}, limits, .box = box};
}
