/* What lies on the ground, and where. */
#pragma once

/* A quantity as a weighted sum of what is known at a place. The noises are about -1..1. */
typedef struct {
    float constant;
    float convexity; /* -1 in a hollow, 1 on a crest */
    float northness; /* the normal's north: the shady side */
    float patches;   /* noise, hundreds of metres across */
    float mottle;    /* tens of metres, and down */
    float grain;     /* the size of a tree, and down */
} Leaning;

typedef struct {
    Leaning favour; /* added to what slope and height say for it; it lies where the sum is positive */
    float border;   /* the favour, each way, over which it gives way when seen from afar */
    Leaning shade;  /* multiplies its colour */
    float darkest;  /* the least that the shade may be */
    float swell;    /* how much its normal follows the rounded relief */
} Material;

/* In the order in which they are laid. */
static const Material SOIL = {.shade = {1, .mottle = 0.22f, .grain = 0.16f}, .swell = 0.16f};

/* It fans out below the crags, pale and smooth, and longest in the gullies. Its favour is added to the rock's. */
static const Material SCREE = {.favour = {0.09f, .convexity = -0.55f},
                               .border = 0.11f,
                               .shade = {1.35f, .mottle = 0.12f, .grain = 0.2f},
                               .swell = 0.35f};

static const Material ROCK = {.favour = {.convexity = 0.3f, .patches = 0.08f, .mottle = 0.24f, .grain = 0.12f},
                              .border = 0.22f,
                              .shade = {0.95f, .patches = 0.25f, .mottle = -0.25f, .grain = 0.15f},
                              .darkest = 0.3f,
                              .swell = 0.6f};

/* It lies in hollows and on the shady side. */
static const Material SNOW = {.favour = {.convexity = -0.8f, .northness = 0.35f, .patches = 0.2f, .mottle = 0.38f},
                              .border = 0.3f,
                              .shade = {1, .mottle = 0.04f},
                              .swell = 0.3f};

/* What slope and height say. A slope is a tangent, before exaggeration. A height is in belts above a line. */
static const struct {
    float steepest; /* no slope counts for more */

    float bare_per_belt, bare_at_line; /* ground is barer above the tree line, */
    float bare_belts[2];               /* within these */
    float scree_per_belt;              /* and there is less scree below it */
    float most_scree;

    float snow_per_belt, snow_belts[2];
    float snow_slides_at, snow_per_slope; /* it slides off what is nearly as steep as bare rock */
} HABITAT = {
    .steepest = 2.5f,
    .bare_per_belt = 0.24f,
    .bare_at_line = -0.04f,
    .bare_belts = {-1.5f, 1.6f},
    .scree_per_belt = 0.1f,
    .most_scree = 0.85f,
    .snow_per_belt = 0.9f,
    .snow_belts = {-3, 1.3f},
    .snow_slides_at = 0.9f,
    .snow_per_slope = -1.8f,
};
