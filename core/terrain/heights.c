#include "core/terrain/heights.h"

#include "core/base/numbers.h"
#include "core/geo/crs.h"
#include "core/os/parallel.h"
#include "core/os/watch.h"
#include "core/terrain/paged_heights.h"

typedef struct {
    float *samples;
    int columns;
    HeightScale scale;
} Scaling;

static void scale_rows(void *context, int first, int end) {
    const Scaling *job = context;
    const HeightScale scale = job->scale;
    float *heights = job->samples;
    for (size_t i = grid_size(job->columns, first); i < grid_size(job->columns, end); i++)
        heights[i] = isnan(heights[i]) ? NAN : (float)height_of(scale, heights[i]);
}

static bool scale_grid(float *samples, int columns, int rows, HeightScale scale, int threads, Error *error) {
    return parallel_for(threads, rows, parallel_row_grain(columns), scale_rows, &(Scaling){samples, columns, scale},
                        error);
}

/* In metres. */
static double vertical_unit(const Heightmap *map, const TerrainSpec *spec, bool script_scales, Notes *notes) {
    static const double metres[] = {[UNIT_METRE] = 1, [UNIT_FOOT] = FOOT, [UNIT_US_FOOT] = US_FOOT};
    if (spec->vertical_unit != NOT_GIVEN) return metres[spec->vertical_unit];
    if (script_scales) return 1;
    if (map->vertical_unit > 0) {
        notes_add(notes, NOTE_FOUND,
                  map->vertical_unit == 1 ? "heights in metres" : "heights in units of %.7g m, converted to metres",
                  map->vertical_unit);
        return map->vertical_unit;
    }
    const CrsFacts *facts = map->geo.crs ? crs_facts(map->geo.crs) : NULL;
    if (facts && crs_is_in_feet(map->geo.crs)) {
        notes_add(notes, NOTE_WARNING,
                  "the map is in feet and the heights have no unit, so they are taken as feet too; set "
                  "terrain.vertical_unit to settle it");
        return facts->unit;
    }
    if (facts) notes_add(notes, NOTE_ASSUMED, "no terrain.vertical_unit, so the heights are in metres");
    return 1;
}

static SampleRange range_of_file(const Heightmap *map) {
    return (SampleRange){min_float(map->range.least, map->range_in_file.least),
                         max_float(map->range.most, map->range_in_file.most)};
}

bool holds_real_heights(const Heightmap *map) {
    const SampleRange range = range_of_file(map);
    return map->white == 0 || range.least < 0 || range.most > map->white;
}

/* Filters and erosion overshoot, and noise runs from -1 to 1. */
static bool is_nearly_plain(const Heightmap *map) {
    const SampleRange range = range_of_file(map);
    return map->white == 1 && range.least >= -1.5 && range.most <= 2;
}

static bool choose_scale(const Heightmap *map, const TerrainSpec *spec, double top, HeightScale *scale, Notes *notes,
                         Error *error) {
    const bool has_range = !isnan(spec->height_range[0]),
               has_scale = !isnan(spec->height_scale) || !isnan(spec->height_offset);
    const bool real = holds_real_heights(map) && !(has_range && is_nearly_plain(map));
    if (real && has_range)
        return fail_input(error,
                          "terrain.height_range: %s holds real heights, which are used as they are; to change them, "
                          "use terrain.height_scale, height_offset or exaggeration",
                          map->name);
    if (real && is_nearly_plain(map) && !has_scale && spec->exaggeration == 1)
        notes_add(notes, NOTE_WARNING,
                  "%s runs from %g to %g, just outside 0 to 1, so its values are taken as real heights and it may look "
                  "flat; set terrain.height_range to the heights of 0 and 1",
                  map->name, range_of_file(map).least, range_of_file(map).most);
    const double factor = vertical_unit(map, spec, !isnan(spec->height_scale) || !real, notes) * spec->exaggeration;
    if (real || has_scale) {
        *scale = (HeightScale){value_or(spec->height_offset, map->offset), 1, value_or(spec->height_scale, map->scale),
                               factor};
        return true;
    }
    if (!has_range && !spec->generate) notes_add(notes, NOTE_ASSUMED, "no terrain.height_range, so it is 0 to %g", top);
    const double low = value_or(spec->height_range[0], 0);
    *scale = (HeightScale){low, map->white, value_or(spec->height_range[1], top) - low, factor};
    return true;
}

bool terrain_scale_heights(Terrain *terrain, Heightmap *map, const TerrainSpec *spec, double top, int threads,
                           Notes *notes, Error *error) {
    if (map->range.least > map->range.most)
        return fail_input(error, "terrain: every sample of %s is a void", map->name);
    HeightScale scale;
    if (!choose_scale(map, spec, top, &scale, notes, error)) return false;

    const double ends[2] = {height_of(scale, map->range.least), height_of(scale, map->range.most)};
    if (!(fabs(ends[0]) <= MAX_LENGTH && fabs(ends[1]) <= MAX_LENGTH))
        return fail_input(error, "terrain: its heights run from %g to %g, past the limit of %g", ends[0], ends[1],
                          MAX_LENGTH);
    terrain->min_height = (float)min_double(ends[0], ends[1]);
    terrain->max_height = (float)max_double(ends[0], ends[1]);
    terrain->voids_in_file = map->voids;
    terrain->is_surveyed = !spec->generate && holds_real_heights(map) && !is_nearly_plain(map);
    for (const InsetSamples *inset = map->insets; inset && inset < map->insets + map->inset_count; inset++)
        if (!scale_grid(inset->samples, inset->columns, inset->rows, scale, threads, error)) return false;
    if (map->pages) return paged_heights_take(terrain, map, scale, error);
    if (map->is_borrowed && scale.offset == 0 && scale.divisor == 1 && scale.span == 1 && scale.factor == 1)
        return true;
    watch_stage("scaling the heights");
    return heightmap_own_samples(map, error) &&
           scale_grid(map->samples, map->columns, map->rows, scale, threads, error);
}
