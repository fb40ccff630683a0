/* Filtering a pyramid of colour tiles over each pixel's footprint.
 *
 * The two levels whose texels are nearest to the footprint's short side are blended, and each is read at a few places
 * along its long side. Which levels those are depends on the frame alone. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/tiles/tile_pages.h"

#define TEXELS_PER_PIXEL 0.9f /* across the footprint, where one level is used alone. More is sharper, and dearer */
#define LEVEL_BLEND 0.3f      /* the share of the way between two levels over which both are read */
enum { MOST_TAPS = 4 };

/* A texel is three channels from 0 to 1, of 11, 11 and 10 bits. */
INLINE vint texel_pack(vvec3 channels) {
    return vi_from_float(vf_saturate(channels.x) * 2047.0f + 0.5f) |
           vi_from_float(vf_saturate(channels.y) * 2047.0f + 0.5f) << 11 |
           (vi_from_float(vf_saturate(channels.z) * 1023.0f + 0.5f) - 512) << 22;
}

/* Each channel is left where it is, and scaled once they are added up. The last is signed, and has the others below
 * it, which are taken out then too. */
INLINE vvec3 texel_unpack(vint texel) {
    return (vvec3){vf_from_int(texel & 2047), vf_from_int(texel & 2047 << 11), vf_from_int(texel)};
}

/* For weights that add up to 1. */
INLINE vvec3 texel_sum_to_channels(vvec3 sum) {
    return (vvec3){sum.x * (1.0f / 2047), sum.y * (1.0f / (2047 << 11)),
                   (sum.z - sum.y) * (0x1p-22f / 1023) + 512.0f / 1023};
}

typedef vint vint_unaligned __attribute__((aligned(4), may_alias));

/* One place for each lane, and the four texels around it. */
typedef struct {
    _Alignas(64) int32_t upper_pairs[2 * LANES], lower_pairs[2 * LANES];
    vfloat right, down; /* between the texels, 0..1 */
    vfloat weight;
    vvec3 *sum; /* that it is added to */
} Tap;

/* The tile that a level's last tap ended in. Most taps lie wholly within it. */
typedef struct {
    const int32_t *texels; /* NULL if there is none */
    int32_t left, top;     /* its first texel */
} RecentTile;

enum { TAP_BATCH = 4 * MOST_TAPS };

/* One thread's. Zero all but `tap_span` and what TilePages needs. */
typedef struct {
    TilePages pages;
    float tap_span; /* in texels: the length of footprint that one tap stands for */
    RecentTile recent[TILE_LEVELS];
    /* Several are fetched before any is blended, so that their stores have landed, and their misses overlap. */
    Tap taps[TAP_BATCH];
    int tap_count;
} TileReader;

/* Two plain loads a lane beat four gathers, by far on the many CPUs whose gathers are slow. */
INLINE void copy_texels(Tap *tap, int lane, const int32_t *first) {
    memcpy(tap->upper_pairs + 2 * lane, first, 2 * sizeof *first);
    memcpy(tap->lower_pairs + 2 * lane, first + TILE_SIDE, 2 * sizeof *first);
}

INLINE vint tile_of(vint texel) {
    return vi_from_float(vf_floor((vf_from_int(texel) + 0.5f) * (1.0f / TILE_STEP)));
}

/* Each of `lanes` from its own tile. */
static void fetch_across_tiles(TileReader *reader, Tap *tap, int level, vint x, vint y, unsigned lanes) {
    LevelPages *opened = reader->pages.of_level[level];
    if (!opened && !(opened = tile_pages_open(&reader->pages, level))) return;
    const vint tile_x = tile_of(x), tile_y = tile_of(y);
    const vint left = tile_x * TILE_SIDE - tile_x, top = tile_y * TILE_SIDE - tile_y;
    _Static_assert(TILE_STEP == TILE_SIDE - 1, "that was a product by TILE_STEP, without a slow multiplication");
    int32_t places[LANES], numbers[LANES], offsets[LANES];
    vi_store(places, (tile_x & 0xffff) | tile_y << 16);
    vi_store(numbers, (tile_x & (PAGES_SIDE - 1)) + (tile_y & (PAGES_SIDE - 1)) * PAGES_SIDE);
    vi_store(offsets, (y - top) * TILE_SIDE + (x - left));
    Page *page = NULL;
    do {
        const int lane = take_lane(&lanes);
        page = &opened->pages[(uint32_t)numbers[lane]];
        if (page->place != (uint32_t)places[lane]) tile_pages_turn(&reader->pages, level, page, (uint32_t)places[lane]);
        copy_texels(tap, lane, page->texels + (uint32_t)offsets[lane]);
    } while (lanes);
    reader->recent[level] = (RecentTile){page->texels, (int16_t)(page->place & 0xffff) * TILE_STEP,
                                         (int16_t)(page->place >> 16) * TILE_STEP};
}

/* x and y are in texels, within TILE_REACH. Some lane must have weight; the others are left holding any texel. */
INLINE void tap_fetch(TileReader *reader, Tap *tap, int level, vfloat x, vfloat y, vfloat weight) {
    const vfloat column = vf_floor(x), row = vf_floor(y);
    tap->right = x - column;
    tap->down = y - row;
    tap->weight = weight;
    const RecentTile *recent = &reader->recent[level];
    const vint across = vi_from_float(column) - recent->left, down = vi_from_float(row) - recent->top;
    const vmask wanted = vf_less(vf_splat(0), weight);
    const vint outside = across | down | (TILE_STEP - 1 - vi_max(across, down)); /* if negative */
    if (!recent->texels || vm_any(vm_and(wanted, vi_less(outside, vi_splat(0))))) {
        fetch_across_tiles(reader, tap, level, vi_from_float(column), vi_from_float(row), vm_bits(wanted));
        return;
    }
    volatile int32_t offsets[LANES]; /* loading them is quicker than picking them out of a register */
    *(volatile vint_unaligned *)offsets = vi_select(wanted, down * TILE_SIDE + across, vi_splat(0));
    const int32_t *texels = recent->texels;
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        copy_texels(tap, lane, texels + (uint32_t)offsets[lane]);
}

INLINE vvec3 tap_blend(const Tap *tap) {
    const vint upper[2] = {vi_load(tap->upper_pairs), vi_load(tap->upper_pairs + LANES)};
    const vint lower[2] = {vi_load(tap->lower_pairs), vi_load(tap->lower_pairs + LANES)};
    const vint texels[4] = {SHUFFLED(upper[0], upper[1], EVEN_LANES), SHUFFLED(upper[0], upper[1], ODD_LANES),
                            SHUFFLED(lower[0], lower[1], EVEN_LANES), SHUFFLED(lower[0], lower[1], ODD_LANES)};
    const vfloat below = tap->weight * tap->down, above = tap->weight - below;
    const vfloat above_right = above * tap->right, below_right = below * tap->right;
    return vvec3_add(vvec3_add(vvec3_scale(texel_unpack(texels[0]), above - above_right),
                               vvec3_scale(texel_unpack(texels[1]), above_right)),
                     vvec3_add(vvec3_scale(texel_unpack(texels[2]), below - below_right),
                               vvec3_scale(texel_unpack(texels[3]), below_right)));
}

/* A pixel on the ground, seen from above. */
typedef struct {
    vfloat east, north;           /* its middle, from the eye */
    vfloat long_east, long_north; /* the unit vector along it */
    vfloat length;
} Footprint;

/* One tap, two or four. The second splits off from the first as the footprint grows, so the change does not show.
 * Returns how many there are. */
INLINE int fetch_level(TileReader *reader, Tap *taps, int number, const Footprint *footprint, vfloat weight) {
    const TileLevel *level = &reader->pages.levels->levels[number];
    const float reach = TILE_REACH - TILE_STEP;
    const vfloat x = vf_clamp(footprint->east * level->scale[0] + level->offset[0], -reach, reach),
                 y = vf_clamp(footprint->north * level->scale[1] + level->offset[1], -reach, reach);
    const vfloat spread = footprint->length * (level->per_texel / 2) - reader->tap_span / 2; /* of the outer taps */
    const vmask has_two = vm_and(vf_less(vf_splat(0), weight), vf_less(vf_splat(0), spread));
    if (!vm_any(has_two)) {
        tap_fetch(reader, taps, number, x, y, weight);
        return 1;
    }
    const vmask has_four = vm_and(has_two, vf_less(vf_splat(0.75f * reader->tap_span), spread));
    const vfloat zero = vf_splat(0), length = vf_select(has_two, vf_min(spread, vf_splat(TILE_STEP)), zero);
    const vfloat step_x = footprint->long_east * length, step_y = footprint->long_north * -length;
    const vfloat share = weight * vf_select(has_four, vf_splat(0.25f), vf_select(has_two, vf_splat(0.5f), vf_splat(1)));
    tap_fetch(reader, &taps[0], number, x - step_x, y - step_y, share);
    tap_fetch(reader, &taps[1], number, x + step_x, y + step_y, vf_select(has_two, share, zero));
    if (!vm_any(has_four)) return 2;
    for (int i = 2; i < MOST_TAPS; i++) {
        const float along = i == 2 ? 1.0f / 3 : -1.0f / 3;
        tap_fetch(reader, &taps[i], number, x + step_x * along, y + step_y * along, vf_select(has_four, share, zero));
    }
    return MOST_TAPS;
}

/* Adds every tap that has been fetched to its sum. */
static void tiles_blend(TileReader *reader) {
    for (const Tap *tap = reader->taps; tap < reader->taps + reader->tap_count; tap++)
        *tap->sum = vvec3_add(*tap->sum, tap_blend(tap));
    reader->tap_count = 0;
}

#define NO_LEVEL (2.0f * TILE_LEVELS)

/* Where a footprint of this width lies among the levels. A level's weight falls from 1 to 0 as it moves a level away.
 * NO_LEVEL for the lanes that are not wanted. */
INLINE vfloat tiles_level_for(const TileLevels *levels, vfloat width, vmask wanted) {
    const float per_texel = levels->levels[0].per_texel;
    const vfloat lod = vf_clamp(vf_rough_log2(width * (per_texel / TEXELS_PER_PIXEL)), 0, TILE_LEVELS - 2);
    const vfloat finer = vf_from_int(vi_from_float(lod));
    const vfloat sharpened = finer + vf_saturate((lod - finer) * (1 / LEVEL_BLEND) + (0.5f - 0.5f / LEVEL_BLEND));
    return vf_select(wanted, sharpened, vf_splat(NO_LEVEL));
}

/* Starts filtering into `sum`, which is whole after tiles_blend; see texel_sum_to_channels. */
INLINE void tiles_fetch(TileReader *reader, const Footprint *footprint, vfloat level, vvec3 *sum) {
    *sum = vvec3_of(0, 0, 0);
    const vmask wanted = vf_less(level, vf_splat(NO_LEVEL));
    if (!vm_any(wanted)) return;
    int number = (int)level[__builtin_ctz(vm_bits(wanted))];
    while (vm_any(vf_less(level, vf_splat((float)number))))
        number--;
    /* From fine to coarse, so that a lane's sum is in the same order whichever others share its vector. */
    for (;; number++) {
        const vfloat beyond = level - (float)number, weight = vf_positive(1.0f - vf_abs(beyond));
        if (vm_any(vf_less(vf_splat(0), weight))) {
            if (reader->tap_count > TAP_BATCH - MOST_TAPS) tiles_blend(reader);
            const int count = fetch_level(reader, reader->taps + reader->tap_count, number, footprint, weight);
            for (int i = 0; i < count; i++)
                reader->taps[reader->tap_count++].sum = sum;
        }
        if (!vm_any(vm_and(wanted, vf_less(vf_splat(0), beyond)))) return;
    }
}
