/* The shapes of trees and tufts, each one unit tall: some hundreds of flat parts that carry sprigs. */
#pragma once

#include "raster/shade/trees/sprigs.h"

/* The first model of each kind. */
enum {
    MODEL_CONIFERS = 0, /* of the closed forest, with bare trunks */
    MODEL_SPIRES = 4,   /* of open ground, and the young, with boughs down to the ground */
    MODEL_BROADLEAVES = 7,
    MODEL_BUSHES = 11,
    MODEL_SNAGS = 13, /* dead */
    MODEL_TUFTS = 14,
    MODEL_BOULDERS = 17, /* these have no parts */
    MODEL_COUNT = 22
};

enum { MOST_PARTS = 480, TILTS = 64 };

/* A part reaches from its middle by `along` and by `across`, both ways. */
typedef struct {
    _Alignas(64) float middle[3][MOST_PARTS], along[3][MOST_PARTS], across[3][MOST_PARTS];
    float outward[3][MOST_PARTS]; /* the way that the crown faces there */
    float openness[MOST_PARTS];   /* to the sky */
    float chance[MOST_PARTS];     /* 0..1 */
    int32_t sprig[MOST_PARTS];    /* bark is turned about `along` to face the eye, so its `across` is only a width */
    int count;
} Model;

/* A view's tilt is rise / (rise + run), in steps: 0 is from the side, and TILTS from above. */
typedef struct {
    Model models[MODEL_COUNT];
    float radius[MODEL_COUNT];
    float low[MODEL_COUNT][TILTS + 1], high[MODEL_COUNT][TILTS + 1]; /* from the foot, up the picture at each tilt */
} Models;

void models_grow(Models *models);

/* Level, and up: the unit vector toward an eye. */
typedef struct {
    float run, rise;
} Slant;

Slant slant_of_tilt(int tilt);
