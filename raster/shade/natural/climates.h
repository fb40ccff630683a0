/* The palettes that have cover: what the ground is made of in each part of the world. Colours are albedos, in sRGB. */
#pragma once

#include "raster/model/look.h"

enum { MOST_STOPS = 16 };

/* Colours by height. The stops rise, and end at the first black one. */
typedef struct {
    Tint stops[MOST_STOPS];
} Ramp;

/* How much there is of each thing, from 0 to about 1. */
typedef struct {
    float dryness;   /* how much of the grass is straw */
    float sward;     /* how much of the soil has grass on it */
    float bushes;    /* on the soil */
    float stones;    /* likewise */
    float craters;   /* everywhere */
    float furrows;   /* that running water has cut */
    float layering;  /* how strongly the rock is bedded */
    float lichen;    /* on rock and stones */
    float high_rock; /* how much barer the ground is above the tree line, and how much less so below */
} Traits;

typedef struct {
    /* Heights are in belts above the tree line; in dry country, they are shares of the terrain's range. */
    Ramp soil, rock;
    int straw, earth; /* dry grass, and what shows between the grass */
    int stain;        /* the rock's second colour */
    int lichen, bush;
    int trees, lowland_trees; /* the canopies of conifers, and of broadleaves */

    bool is_dry;       /* trees grow above the line, and snow lies only if it is asked for */
    float woodland;    /* how much of the land on the trees' side of the line has them */
    float rock_slope;  /* against the usual */
    float line_shift;  /* of the tree and snow lines, in metres, from what the latitude says */
    float fitted_lift; /* and in shares of the relief, from those that are fitted where the latitude is not known */
    Traits traits;
} Climate;

/* NULL for the kinds that are only tints. */
const Climate *climate_of(GroundKind kind);

/* Altitudes, in metres, in early summer. */
typedef struct {
    double trees, snow;
} Lines;

/* `valleys` is the altitude of the low ground: a high plateau is warmer than a lone peak is at that height. */
Lines climate_lines(double latitude, double valleys);
