/* Made-up country, for beyond the terrain's edge and within its open voids.
 *
 * Its broad shape carries on from the heights of the terrain's rim. All that is finer is borrowed, level by level, from
 * real ground of about the same height: each node of a coarse lattice has a donor, whose relief lies around it. */
#pragma once

#include "raster/land/sheet.h"

enum { MOST_RIM_PROBES = 40, DONORS_PER_SIDE = 12 };

/* Places are from the terrain's middle, in widths between nodes. There are none past `count`, up to the most. */
typedef struct {
    float east[MOST_RIM_PROBES], south[MOST_RIM_PROBES], heights[MOST_RIM_PROBES];
    int count;
} RimProbes;

typedef struct {
    int column, row;  /* of its middle */
    float mean, peak; /* of its heights */
    float real;       /* the share of it that is not void */
    float flaw;       /* what its voids and any landmark count against it, as a height */
} Donor;

typedef struct {
    int node_level; /* whose vertices are the nodes. From there up there is only the broad shape */
    double middle_column, middle_row, per_column, per_row; /* from the grid to a probe's place */
    RimProbes rim;
    Donor donors[DONORS_PER_SIDE * DONORS_PER_SIDE]; /* the least flawed first */
    int hill_octaves; /* of noise, where the terrain is too small to lend hills as wide as real ones */
    float hill_height;
    float floor;             /* no made-up ground is lower. If the rim has a level sea, this is it */
    bool has_coast;          /* and then relief dies away toward it */
    bool is_sea_void;        /* the sea is not level ground, but the voids */
    float sea_depth;         /* how far the floor sinks when that sea is drawn */
    int sea_column, sea_row; /* a sample in it, if it is level */
    float rim_peak;          /* a donor that rises above it is a landmark, and should not be seen twice */
} Country;

bool country_plan(Country *country, const Sheet *terrain, double metre, Error *error);

/* The height of the broad shape. It may be under the floor. */
float country_broad_height(const Country *country, double column, double row);

/* Where a node's relief comes from. */
typedef struct {
    int column, row;          /* the real place that is put at the node */
    int across_way, down_way; /* 1, or -1 where it is mirrored */
} Loan;

Loan country_loan(const Country *country, int node_x, int node_y);
