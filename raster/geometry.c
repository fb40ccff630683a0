#include "raster/geometry.h"

#include "raster/depth/parallel_depths.h"

#include <string.h>

/* A level's cells are as long and thin as the terrain's, and it would take too many of them to fill the view. And the
 * tiles along the edge of a mere ribbon would far outweigh the ribbon. */
bool terrain_suits_country(const Terrain *terrain) {
    enum { MOST_CELL_ASPECT = 8, MOST_ASPECT = 256 };
    return terrain->cell_x < MOST_CELL_ASPECT * terrain->cell_z &&
           terrain->cell_z < MOST_CELL_ASPECT * terrain->cell_x && terrain->columns / MOST_ASPECT < terrain->rows &&
           terrain->rows / MOST_ASPECT < terrain->columns;
}

/* Country meets the terrain's exact edge, and would not meet one that `lod` had moved. */
bool geometry_has_grid(const Terrain *terrain, const Camera *camera, bool has_country) {
    return !terrain_needs_land(terrain) && !(has_country && camera->lod > 0);
}

/* Whether the country's sea is water, and not a plain, a collar or what was clipped away. */
static bool is_country_sea_wet(const Look *look, const Bakes *bakes, bool has_country) {
    if (!has_country || !look_has_water(look)) return false;
    const Country *country = &bakes->land.country;
    if (country->is_sea_void) return look->water.present;
    return country->has_coast && lakes_cover(&bakes->lakes, country->sea_column, country->sea_row);
}

Solids geometry_solids(const Look *look, const Bakes *bakes, bool has_country) {
    if (look->is_plain) return (Solids){0};
    if (!look->water.present && is_country_sea_wet(look, bakes, has_country))
        return (Solids){.has_country = true,
                        .block_base = (float)terrain_base(bakes->world.terrain),
                        .has_water = true,
                        .water_level = bakes->land.country.floor,
                        .is_sea = true,
                        .spares_terrain = true};
    const Terrain *terrain = bakes->world.terrain;
    const float level = (float)(look->water.level * terrain->exaggeration);
    const WaterReach reach = look->water.reach;
    const bool covers_rim = (float)(look->water.rim_level * terrain->exaggeration) >= bakes->census.rim_height;
    const bool reaches_horizon = reach == WATER_BY_RIM ? covers_rim : reach == WATER_ENDLESS;
    return (Solids){.has_sides = !has_country,
                    .has_country = has_country,
                    .is_block = look->is_block,
                    .block_base = (float)terrain_base(terrain),
                    .has_water = look->water.present,
                    .water_level = level,
                    .is_sea = look->water.present && !look_ends_with_terrain(look) && reaches_horizon};
}

bool geometry_make(Geometry *geometry, const Bakes *bakes, const Kernels *kernels, const Frame *frame, const View *view,
                   bool has_country, Error *error) {
    Solids solids = geometry_solids(&frame->look, bakes, has_country);
    solids.has_seabed =
        is_country_sea_wet(&frame->look, bakes, has_country) && solids.water_level >= bakes->land.country.floor;
    *geometry = (Geometry){.view = *view,
                           .has_grid = geometry_has_grid(bakes->world.terrain, &frame->camera, has_country),
                           .land = {&bakes->land, has_country, solids.has_seabed, frame->look.sun.azimuth,
                                    kernels->make_survey_tile, kernels->make_horizon_tile},
                           .solids = solids};
    if (geometry->has_grid && !has_country) return true;
    const QuiltRequest request = {&geometry->land, view, !geometry->has_grid, frame->camera.lod};
    return quilt_make(&geometry->quilt, &request, error);
}

void geometry_free(Geometry *geometry) {
    quilt_free(&geometry->quilt);
}

bool geometry_draw(const Geometry *geometry, const DepthBackend *backend, const DepthRequest *request, Error *error) {
    const DepthPlane *planes = request->planes;
    if (!geometry->has_grid)
        memset(planes->q, 0, grid_size(planes->width, planes->rows * request->plane_count) * sizeof *planes->q);
    else if (!backend->draw(backend, request, error))
        return false;
    if (geometry->quilt.count > 0)
        request->kernels->draw_quilt(&(DepthJob){
            .view = request->view, .planes = planes, .plane_count = request->plane_count, .quilt = &geometry->quilt});
    for (int i = 0; request->view->is_parallel && i < request->plane_count; i++)
        parallel_depths_finish(request->view, request->bakes->world.terrain, &planes[i]);
    return true;
}
