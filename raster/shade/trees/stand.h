/* A stand is the trees of one storey on one tile of ground: at most one for each texel, in a place of its own. The
 * lowest storeys have tufts of grass, or boulders, for trees. */
#pragma once

#include "raster/land/cursor.h"
#include "raster/shade/natural/natural_style.h"

typedef enum { OF_TREES, OF_GRASS, OF_STONES } StoreyKind;

/* Each has a lattice of its own. The sparser its trees, the taller they are and the farther off they still stand, so a
 * distant wood keeps its skyline and its grain with few of them. */
typedef struct {
    StoreyKind kind;
    int coarseness;          /* its trees are 2 to this power times as far apart as the canopy's */
    float share;             /* of those places that have one, in closed forest */
    float shortest, tallest; /* against a grown one of its kind */
    float fewest_pixels;     /* the height at which one is gone */
} Storey;

enum { STOREY_SAPLINGS, STOREY_COUNT = 10 };

// clang-format off
static const Storey STOREYS[STOREY_COUNT] = {
    {OF_TREES,  0, 0.55f, 0.04f, 0.3f,  12},
    {OF_TREES,  0, 0.8f,  0.5f,  0.92f, 11},
    {OF_TREES,  1, 0.8f,  0.78f, 1.1f,  9},
    {OF_TREES,  2, 0.85f, 0.95f, 1.3f,  7.5f},
    {OF_GRASS,  0, 0.8f,  0.25f, 0.6f,  12},
    {OF_GRASS,  1, 0.8f,  0.4f,  0.9f,  7},
    {OF_GRASS,  3, 0.9f,  0.7f,  1.4f,  3.5f},
    {OF_STONES, 0, 0.5f,  0.06f, 0.2f,  7},
    {OF_STONES, 2, 0.5f,  0.15f, 0.6f,  5},
    {OF_STONES, 4, 0.5f,  0.45f, 1.6f,  4},
};
// clang-format on

#define BEST_GROWTH 1.15f      /* the most by which good ground adds to a tree's height */
#define TREE_REACH 0.75f       /* no part of a tree is farther from its middle, against its height */
#define UNDERGROWTH_REACH 1.2f /* the same for tufts and boulders, which are wider */

enum { GROUP_TREES = 16, STAND_GROUPS = TILE_TEXELS / GROUP_TREES };

typedef enum {
    /* Floats. Places are from the tile's first texel; heights are in the world. */
    TREE_EAST,
    TREE_NORTH,
    TREE_FOOT,
    TREE_HEIGHT,
    /* Four bytes each. */
    TREE_TRAITS, /* its model, and three of chance */
    TREE_COLOR,  /* the roots of its albedo, and how closely the forest hems it in */
    TREE_LIE,    /* the ground's normal, east and north about 128, and its share of the sky */
    TREE_FIELDS
} TreeField;

/* Of neighbours. */
typedef struct {
    int32_t words[TREE_FIELDS][GROUP_TREES];
} TreeGroup;

typedef struct {
    int count;
    /* A ball around each group, and the tallest in it. */
    _Alignas(64) float middle[3][STAND_GROUPS], radius[STAND_GROUPS], tallest[STAND_GROUPS];
    TreeGroup groups[STAND_GROUPS]; /* those that have no tree are never touched, and mostly take no memory */
} Stand;

/* Of tree number `tree`, and of those after it in its group. */
static inline const int32_t *stand_words(const Stand *stand, TreeField field, int tree) {
    return &stand->groups[(unsigned)tree / GROUP_TREES].words[field][(unsigned)tree % GROUP_TREES];
}

/* Where a stand would be. */
typedef struct {
    int storey;
    int64_t x, y;
} PlotKey;

/* Its first texel, at height 0, and its size toward the east and the south. */
typedef struct {
    Vec3 corner;
    double width, length;
} PlotPlace;

/* What the storeys of one kind have in common, on this ground. */
typedef struct {
    double density;  /* 0 if there are none */
    double height;   /* of a grown one */
    double farthest; /* that any stands from the eye, however long the lens */
} Breed;

Breed breed_of(const GroundStyle *ground, int storey);

/* The level of the ground's tiles whose texels are the storey's lattice. */
int storey_level(const GroundStyle *ground, int storey);

PlotPlace plot_of(const GroundStyle *ground, PlotKey key);

/* In the terrain's columns and rows: `side` plots each way, from this one on. */
LandArea plots_area(const GroundStyle *ground, PlotKey first, int64_t side);

bool area_may_have_trees(const LandSource *source, LandArea area);

/* No tree of an area has its foot outside these. */
typedef struct {
    float low, high;
} Footing;

/* It means nothing once the cursor has failed. */
Footing footing_in(LandCursor *cursor, LandArea area);

/* Begin, add each tree, with neighbours near each other, and finish. */
void stand_begin(Stand *stand);
void stand_add(Stand *stand, const int32_t tree[TREE_FIELDS]);
void stand_finish(Stand *stand, StoreyKind kind);
