#include "core/terrain/terrain_load.h"

#include "core/base/os/thread.h"
#include "core/base/parallel.h"
#include "core/terrain/generate.h"
#include "core/terrain/heightmap.h"

/* height = (low + sample / white * span) * exaggeration, which is exact at both ends of the range. */
typedef struct {
    Terrain *terrain;
    double low, span, white, exaggeration;
    float nodata;
    Monitor totals; /* guards the terrain's range and void count */
} Scaling;

static void scale_rows(void *context, int first, int end) {
    Scaling *scaling = context;
    Terrain *terrain = scaling->terrain;
    const double low = scaling->low, span = scaling->span, white = scaling->white;
    float least = INFINITY, most = -INFINITY;
    size_t voids = 0;
    for (size_t i = grid_size(terrain->columns, first); i < grid_size(terrain->columns, end); i++) {
        const float sample = terrain->heights[i];
        if (sample == scaling->nodata || !isfinite(sample)) {
            terrain->heights[i] = NAN;
            voids++;
            continue;
        }
        const double height = (low + sample / white * span) * scaling->exaggeration;
        terrain->heights[i] = (float)clamp_double(height, -FLT_MAX, FLT_MAX) + 0.0f; /* never -0 */
        least = min_float(terrain->heights[i], least);
        most = max_float(terrain->heights[i], most);
    }
    monitor_enter(&scaling->totals);
    terrain->min_height = min_float(least, terrain->min_height);
    terrain->max_height = max_float(most, terrain->max_height);
    terrain->voids_in_file += voids;
    monitor_leave(&scaling->totals);
}

static bool scale_heights(Terrain *terrain, const TerrainSpec *spec, const double range[2], double white,
                          int threads, Error *error) {
    Scaling scaling = {.terrain = terrain,
                       .low = range[0],
                       .span = range[1] - range[0],
                       .white = white,
                       .exaggeration = spec->exaggeration,
                       .nodata = (float)spec->nodata};
    terrain->min_height = INFINITY;
    terrain->max_height = -INFINITY;
    monitor_init(&scaling.totals);
    const bool ok = parallel_for(threads, terrain->rows, parallel_row_grain(terrain->columns), scale_rows,
                                 &scaling, error);
    monitor_destroy(&scaling.totals);
    if (!ok) return false;
    if (terrain->min_height > terrain->max_height)
        return fail_input(error, "terrain: every sample is a void");
    if (terrain->min_height < -MAX_LENGTH || terrain->max_height > MAX_LENGTH)
        return fail_input(error, "terrain: its heights run from %g to %g, past the limit of %g",
                          terrain->min_height, terrain->max_height, MAX_LENGTH);
    return true;
}

bool terrain_load(Terrain *terrain, const TerrainSpec *spec, int threads, Notes *notes, Error *error) {
    Heightmap map = {0};
    const bool read = spec->generate ? heightmap_generate(spec->generate, threads, &map, error)
                                     : heightmap_read_image(spec, threads, &map, notes, error);
    *terrain = (Terrain){.columns = map.columns, .rows = map.rows, .heights = map.samples};
    if (!read) return fail_within(error, spec->generate ? "terrain.generate" : "terrain.heightmap");
    if (map.columns < 2 || map.rows < 2)
        return fail_input(error, "terrain.heightmap: %s is %d x %d, below the limit of 2 x 2 samples",
                          spec->heightmap, map.columns, map.rows);

    const double cell = spec->generate ? GENERATED_EXTENT / (map.columns - 1) : 1;
    terrain->cell_x = value_or(spec->cell_size[0], cell);
    terrain->cell_z = value_or(spec->cell_size[1], cell);
    const double top = spec->generate ? GENERATED_TOP : map.rows * terrain->cell_z / 4;
    const double range[2] = {value_or(spec->height_range[0], 0), value_or(spec->height_range[1], top)};
    return scale_heights(terrain, spec, range, map.white, threads, error);
}
