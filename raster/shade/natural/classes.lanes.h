/* The class pass of the natural style: its own stages, on one sample at the centre of each pixel, stopped before they
 * come to light. */
#pragma once

#include "raster/shade/air/cloud_probes.lanes.h"
#include "raster/shade/natural/class_tiles.lanes.h"
#include "raster/shade/natural/layers.lanes.h"
#include "raster/shade/natural/sights.lanes.h"
#include "raster/shade/shoreline.lanes.h"

INLINE vint class_where(vmask lanes, PixelClass chosen, vint others) {
    return vi_select(lanes, vi_splat((int)chosen), others);
}

/* Whatever has the greatest share. */
INLINE vint class_of_makeup(Makeup makeup) {
    const vfloat soil = 1.0f - makeup.snow - makeup.rock - makeup.forest;
    const vfloat most = vf_max(vf_max(soil, makeup.snow), vf_max(makeup.rock, makeup.forest));
    vint classes = vi_splat(CLASS_GROUND);
    classes = class_where(vf_at_most(most, makeup.forest), CLASS_TREE, classes);
    classes = class_where(vf_at_most(most, makeup.rock), CLASS_ROCK, classes);
    return class_where(vf_at_most(most, makeup.snow), CLASS_SNOW, classes);
}

static vint class_of_ground(const ShadeJob *job, TileReader *reader, const Fragments *fragments) {
    GroundColor ground;
    const Haze clear_air = {0}; /* haze changes no class */
    ground_color_plan(&ground, job, &clear_air, fragments);
    const vmask made_up = is_made_up(job, ground.spot.point, ground.spot.w, ground.spot.exists);
    /* A class does not fade, so the coarser of two levels will do. */
    const vfloat level = vf_from_int(vi_from_float(ground.level + 0.999f));
    ground.level = vf_select(made_up, vf_splat(NO_LEVEL), level);
    ground_color_fetch(&ground, reader, &fragments->shape);
    Makeup makeup = makeup_of_texels(ground.texel_sum);
    const vmask is_cliff = vf_less(vf_splat(0.5f), ground.own_share);
    if (vm_any(is_cliff)) {
        const GroundSpot cliff = spot_only(&ground.spot, is_cliff);
        const Survey survey = survey_spot(job, &cliff);
        const Detail detail = detail_at(&job->natural->ground, job->natural->eye_on_ground, &survey.site, true);
        const Makeup own = makeup_at(&job->natural->ground, &survey, &detail);
        makeup = (Makeup){vf_select(is_cliff, own.snow, makeup.snow), vf_select(is_cliff, own.rock, makeup.rock),
                          vf_select(is_cliff, own.forest, makeup.forest)};
    }
    const vint classes =
        class_where(is_lake(job->lakes, job->view, ground.spot.point), CLASS_WATER, class_of_makeup(makeup));
    return class_where(made_up, CLASS_MADE_UP, classes);
}

INLINE vint class_of(const ShadeJob *job, TileReader *reader, const Fragments *fragments) {
    const Sight sight = fragments->sight;
    const vmask is_ground = sees(sight, SEES_GROUND);
    vint classes = class_where(sees(sight, SEES_SKY), CLASS_SKY, vi_splat(CLASS_MADE_UP));
    classes = class_where(sees(sight, SEES_WATER), CLASS_WATER, classes);
    classes = class_where(sees(sight, SEES_TREES), CLASS_TREE, classes);
    return vm_any(is_ground) ? vi_select(is_ground, class_of_ground(job, reader, fragments), classes) : classes;
}

INLINE vint behind_clouds(const ShadeJob *job, const Fragments *fragments, vint classes) {
    const Clouds *clouds = &job->natural->weather->clouds;
    if (!clouds->field) return classes;
    return class_where(OF_TIER(clouds_hide)(clouds, fragments->ray, depth_of(fragments->sight.q)), CLASS_CLOUD,
                       classes);
}

/* Part of a row of blocks, whose top is `y` rows into the pane. */
static void classify_run(const ShadeJob *job, TileReader *reader, int x_in_pane, int y, Target image) {
    const DepthPlane *plane = job->planes;
    const int blocks = min_int(RUN_BLOCKS, (plane->width - x_in_pane) / BLOCK_SIDE), left = plane->left + x_in_pane;
    const size_t start = depth_index(plane, x_in_pane, y);
    BlockShapes shapes;
    block_shapes_find(&shapes, job, &(RunPlace){left, plane->top + y, blocks, start});
    PixelSamples samples;
    samples.mean_offset = mean_offset(job);
    for (int first = 0; first / BLOCK_SAMPLES < blocks; first += LANES) {
        const int block = first / BLOCK_SAMPLES;
        const int x = left + block * BLOCK_SIDE, top = plane->top + y + first % BLOCK_SAMPLES / BLOCK_SIDE;
        samples.tolerance = shapes.tolerance[block];
        Layer layer = take_first_layer(job, true, start + (size_t)first, x, top, &samples);
        layer.sight = with_trees(job, start + (size_t)first, layer.sight);
        const Fragments fragments = fragments_of(job->view, &layer, shape_of_block(&shapes, block));
        store_bytes(image, job->view, x, top, behind_clouds(job, &fragments, class_of(job, reader, &fragments)));
    }
}
