/* What lies on the ground, and where. */
#pragma once

#include "raster/shade/natural/octaves.h"

/* What each of the ground's octaves adds to. */
typedef struct {
    float patches, mottle, grain, grit; /* see Leaning */
    float swell;                        /* the slope of its rounded relief */
    float ribs;                         /* see Leaning. They are the size of the next octave */
    float joints;                       /* how strongly rock breaks into blocks of its size */
    float stones, bushes;               /* the share of its cells that may hold one */
} Scale;

// clang-format off
static const Scale SCALES[GROUND_OCTAVES] = {
    /*           patches mottle grain  grit   swell   ribs   joints stones bushes */
    /* 1100 m */ {0.6f,  0,     0,     0,     0.02f,  0.9f,  0,     0,     0},
    /*  500 m */ {0.5f,  0.1f,  0,     0,     0.02f,  0.8f,  0,     0,     0},
    /*  230 m */ {0.4f,  0.3f,  0,     0,     0.03f,  0.7f,  0,     0,     0},
    /*  100 m */ {0.15f, 0.45f, 0.1f,  0,     0.04f,  0.6f,  0.8f,  0,     0},
    /*   47 m */ {0,     0.45f, 0.2f,  0,     0.05f,  0.42f, 0,     0,     0},
    /*   21 m */ {0,     0.4f,  0.45f, 0,     0.06f,  0.26f, 0.9f,  0,     0},
    /*   10 m */ {0,     0.32f, 0.7f,  0,     0.07f,  0.14f, 0,     0.2f,  0},
    /*  4.4 m */ {0,     0.24f, 0.5f,  0.1f,  0.07f,  0,     0.9f,  0.4f,  1.1f},
    /*    2 m */ {0,     0.17f, 0.4f,  0.25f, 0.08f,  0,     0,     0.7f,  0.9f},
    /*  0.9 m */ {0,     0.13f, 0.35f, 0.4f,  0.09f,  0,     0.8f,  0.9f,  0},
    /*  0.4 m */ {0,     0.1f,  0.3f,  0.5f,  0.1f,   0,     0,     1.1f,  0},
    /*  19 cm */ {0,     0.08f, 0.22f, 0.55f, 0.11f,  0,     0.6f,  0.9f,  0},
    /*   9 cm */ {0,     0.06f, 0.17f, 0.55f, 0.11f,  0,     0,     1.2f,  0},
    /*   4 cm */ {0,     0.05f, 0.14f, 0.6f,  0.11f,  0,     0,     0,     0},
    /*   2 cm */ {0,     0.04f, 0.1f,  0.6f,  0.11f,  0,     0,     0,     0},
    /*   8 mm */ {0,     0.03f, 0.08f, 0.6f,  0.11f,  0,     0,     0,     0},
};
// clang-format on

/* A quantity as a weighted sum of what is known at a place. The noises are about -1..1. */
typedef struct {
    float constant;
    float convexity;  /* -1 in a hollow, 1 on a crest */
    float northness;  /* the normal's north: the shady side */
    float ribs;       /* -1 in a furrow that runs down the slope, 1 on the rib between two */
    float beds;       /* -1 on a soft bed of rock, 1 on a hard one */
    float steepening; /* positive where the relief that is finer than a cell makes a slope steeper */
    float patches;    /* noise, hundreds of metres across */
    float mottle;     /* tens of metres, and down */
    float grain;      /* the size of a tree, and down */
    float grit;       /* the size of a tussock, and down */
} Leaning;

typedef struct {
    Leaning favour; /* added to what slope and height say for it; it lies where the sum is positive */
    float border;   /* the favour, each way, over which it gives way when seen from afar */
    Leaning shade;  /* multiplies its colour */
    float darkest;  /* the least that the shade may be */
    float swell;    /* how much its normal follows the rounded relief, */
    float furrows;  /* and the furrows */
} Material;

/* In the order in which they are laid. Bare earth is under everything. */
static const Material EARTH = {
    .shade = {1, .ribs = -0.06f, .patches = 0.1f, .mottle = 0.12f, .grain = 0.08f, .grit = 0.15f},
    .darkest = 0.3f,
    .swell = 0.42f,
    .furrows = 0.7f};

/* Its favour is added to the palette's sward. */
static const Material GRASS = {.favour = {-0.5f, .convexity = -0.35f, .ribs = -0.12f, .patches = 0.12f, .mottle = 0.3f,
                                          .grain = 0.2f, .grit = 0.22f},
                               .border = 0.5f,
                               .shade = {1, .mottle = 0.12f, .grain = 0.14f, .grit = 0.22f},
                               .darkest = 0.2f,
                               .swell = 0.48f,
                               .furrows = 0.6f};

/* It fans out below the crags, pale and smooth, and longest in the gullies. Its favour is added to the rock's. */
static const Material SCREE = {
    .favour = {0.13f, .convexity = -0.5f, .ribs = -0.36f, .grain = 0.04f, .grit = 0.03f},
    .border = 0.16f,
    .shade = {1.15f, .ribs = -0.14f, .patches = 0.12f, .mottle = 0.08f, .grain = 0.1f, .grit = 0.28f},
    .darkest = 0.25f,
    .swell = 0.45f,
    .furrows = 0.55f};

static const Material ROCK = {
    .favour = {-0.05f, .convexity = 0.3f, .ribs = 0.2f, .beds = 0.4f, .steepening = 0.3f, .patches = 0.08f,
               .mottle = 0.12f, .grain = 0.04f},
    .border = 0.2f,
    .shade = {0.95f, .ribs = 0.06f, .beds = 0.2f, .patches = 0.2f, .mottle = -0.14f, .grain = 0.1f, .grit = 0.14f},
    .darkest = 0.3f,
    .swell = 1.0f,
    .furrows = 0.68f};

/* It lies in hollows and on the shady side. */
static const Material SNOW = {.favour = {.convexity = -1.1f,
                                         .northness = 0.4f,
                                         .ribs = -0.42f,
                                         .beds = -0.5f,
                                         .patches = 0.16f,
                                         .mottle = 0.12f,
                                         .grain = 0.02f},
                              .border = 0.26f,
                              .shade = {1, .patches = 0.04f, .mottle = 0.035f, .grit = 0.02f},
                              .swell = 0.24f,
                              .furrows = 0.6f};

/* What slope and height say. A slope is a tangent, before exaggeration. A height is in belts above a line. */
static const struct {
    float steepest; /* no slope counts for more */

    float bare_per_belt, bare_at_line; /* ground is barer above the tree line, */
    float bare_belts[2];               /* within these */
    float bare_per_block;              /* an outcrop ends along its joints */
    float scree_per_belt[2];           /* there is less scree below the line, and more above */
    float most_scree;
    float stones_per_belt; /* frost breaks out more of them above the line */
    float sward_per_belt;  /* grass thins out above the line */

    float snow_per_belt, snow_belts[2];
    float snow_slides_at, snow_per_slope;      /* it slides off what is nearly as steep as bare rock */
    float most_sliding;                        /* but the gullies and ledges of any cliff keep some */
    float snow_per_block, snow_per_steepening; /* it lies on ledges, */
    float ledge_slopes[2];                     /* of ground that is steep enough to have any */
} HABITAT = {
    .steepest = 2.5f,
    .bare_per_belt = 0.2f,
    .bare_at_line = -0.04f,
    .bare_belts = {-1.6f, 1.2f},
    .bare_per_block = 0.1f,
    .scree_per_belt = {0.1f, 0.08f},
    .most_scree = 0.95f,
    .stones_per_belt = 0.5f,
    .sward_per_belt = -0.55f,
    .snow_per_belt = 0.9f,
    .snow_belts = {-3, 1.2f},
    .snow_slides_at = 0.75f,
    .snow_per_slope = -2.2f,
    .most_sliding = -1.4f,
    .snow_per_block = -0.3f,
    .snow_per_steepening = -0.7f,
    .ledge_slopes = {0.38f, 0.7f},
};
