/* Standing trees: the plots that one frame may see them on, and the kernels that draw them and their shadows. */
#pragma once

#include "raster/depth/quilt.h"
#include "raster/shade/shade_job.h"
#include "raster/shade/trees/models.h"
#include "raster/shade/trees/stand.h"

typedef struct {
    PlotKey key;
    float east, north;       /* of its corner, from the eye */
    float nearest, farthest; /* of anything on it, from the eye */
    float most_q;
    float reach;                  /* none of its kind stands farther off */
    int left, right, top, bottom; /* its blocks of pixels; the ends are not included */
} PlotInView;

/* Zeroed, it has no trees. */
typedef struct {
    const NaturalStyle *style;
    Hollow hollow; /* the trees go down with their ground */
    const Models *models;
    PlotInView *plots;
    int plot_count;
} Woods;

/* The style must outlive them. Call woods_free afterwards, whatever the result. */
bool woods_find(Woods *woods, const NaturalStyle *style, const View *view, Hollow hollow, Error *error);
void woods_free(Woods *woods);

/* Release them with tile_release. NULL on failure. */
const Models *models_acquire(TileCache *cache, Error *error);

/* The floats of scratch that draw_trees needs for planes of so many pixels. */
size_t tree_scratch_size(size_t pixels);

/* Leaves the trees of the job's pane in `job->trees`, which points into `scratch`. With several samples to a pixel,
 * those that a tree hides along a ridge are moved onto the ridge. */
typedef bool DrawTrees(const Woods *woods, ShadeJob *job, TreeMode mode, float *scratch, Error *error);
DrawTrees draw_trees_baseline, draw_trees_avx2, draw_trees_avx512;

CastTreeShade cast_tree_shade_baseline, cast_tree_shade_avx2, cast_tree_shade_avx512;
