/* The clouds in front of a row of blocks. Rays are followed through the blocks' corners alone, but each keeps all that
 * it met and at what depth. So every fragment takes just what is in front of it, and no halo forms round a ridge. */
#pragma once

#include "raster/depth/depth_plane.h"
#include "raster/shade/air/weather.h"

enum { VEIL_BLOCKS = 64, VEIL_ROOM = VEIL_BLOCKS + 16, VEIL_STRETCHES = 80 };
/* After red, green and blue. Those and the depth are multiplied by the opacity. */
enum { VEIL_OPACITY = 3, VEIL_DEPTH, VEIL_CHANNELS };

/* A stretch of each ray: the depths at its ends, and the sum of all that the ray has met by its far end. */
typedef struct {
    _Alignas(64) float from[VEIL_ROOM], to[VEIL_ROOM], sum[VEIL_CHANNELS][VEIL_ROOM];
} VeilStretch;

typedef struct {
    VeilStretch whole;       /* from the first cloud to the last; `from` is infinite if there is none */
    float closed[VEIL_ROOM]; /* the depth beyond which nothing shows; or infinite */
    int counts[VEIL_ROOM];
    VeilStretch stretches[VEIL_STRETCHES];
} VeilRow;

/* The least and the greatest depth of each block of a row, from [1]. */
typedef struct {
    float nearest[VEIL_ROOM + 1], farthest[VEIL_ROOM + 1];
} BlockDepths;

typedef struct {
    const Clouds *clouds;
    VeilRow rows[2];
    const VeilRow *upper, *lower;
    BlockDepths depths[2]; /* of this row of blocks and the next */
    const float *own_farthest;
    float hidden_q[VEIL_ROOM]; /* in each block, cloud wholly hides what has less q */
    /* A bit for each block, which spares most of them all work. */
    uint64_t veiled; /* there is cloud in front of some of it */
    uint64_t closed; /* cloud hides all of its ground and sky */
    uint64_t sunny;  /* no cloud shades any of its ground */
} Veil;

/* A row of up to VEIL_BLOCKS blocks of a pane. */
typedef struct {
    const View *view;
    const DepthPlane *planes;
    int plane_count;
    int left, blocks;
    int row; /* of blocks, in the pane. They must come in order, from 0 */
} VeilPlace;

typedef void DrawVeil(Veil *veil, const Weather *weather, const VeilPlace *place);
DrawVeil draw_veil_baseline, draw_veil_avx2, draw_veil_avx512;
