#include "core/terrain/heights.h"

#include "core/geo/crs.h"
#include "core/os/parallel.h"
#include "core/os/thread.h"

typedef struct {
    float least, most;
    size_t voids;
} Survey;

/* height = (offset + sample / divisor * span) * factor: exact at both ends of a height_range. */
typedef struct {
    double offset, divisor, span, factor;
} Scale;

typedef struct {
    Terrain *terrain;
    Scale scale;
    Survey survey;
    Monitor monitor; /* guards the survey */
} HeightJob;

static void survey_rows(void *context, int first, int end) {
    HeightJob *job = context;
    const float *samples = job->terrain->heights;
    Survey survey = {INFINITY, -INFINITY, 0};
    for (size_t i = grid_size(job->terrain->columns, first); i < grid_size(job->terrain->columns, end); i++) {
        if (samples[i] >= survey.least && samples[i] <= survey.most) continue; /* nearly always */
        survey = (Survey){min_float(samples[i], survey.least), max_float(samples[i], survey.most),
                          survey.voids + (isnan(samples[i]) != 0)};
    }
    monitor_enter(&job->monitor);
    job->survey = (Survey){min_float(survey.least, job->survey.least), max_float(survey.most, job->survey.most),
                           survey.voids + job->survey.voids};
    monitor_leave(&job->monitor);
}

static double height_of(Scale scale, float sample) {
    return (scale.offset + sample / scale.divisor * scale.span) * scale.factor + 0.0; /* never -0 */
}

static void scale_rows(void *context, int first, int end) {
    const HeightJob *job = context;
    const Scale scale = job->scale;
    float *heights = job->terrain->heights;
    for (size_t i = grid_size(job->terrain->columns, first); i < grid_size(job->terrain->columns, end); i++)
        heights[i] = isnan(heights[i]) ? NAN : (float)height_of(scale, heights[i]);
}

static void warn_of_undeclared_nodata(const Terrain *terrain, Survey survey, Notes *notes) {
    enum { FAR_BELOW = 1000 };
    const float least = survey.least;
    if (least != -32768 && least != -32767 && least != -9999 && least != -99999 && least > -1e30f) return;
    float next = INFINITY;
    for (size_t i = 0; i < grid_size(terrain->columns, terrain->rows); i++)
        if (terrain->heights[i] > least) next = min_float(terrain->heights[i], next);
    if (next - least > FAR_BELOW)
        notes_add(notes, NOTE_WARNING,
                  "the value %.9g lies far below the rest, and will be drawn as a pit; if it means \"missing\", set "
                  "terrain.nodata to %.9g",
                  least, least);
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
    if (facts && !facts->geographic && fabs(facts->unit - FOOT) < 1e-3) {
        notes_add(notes, NOTE_WARNING,
                  "the map is in feet and the heights have no unit, so they are taken as feet too; set "
                  "terrain.vertical_unit to settle it");
        return facts->unit;
    }
    if (facts) notes_add(notes, NOTE_ASSUMED, "no terrain.vertical_unit, so the heights are in metres");
    return 1;
}

static bool choose_scale(HeightJob *job, const Heightmap *map, const TerrainSpec *spec, double top, Notes *notes,
                         Error *error) {
    const bool has_range = !isnan(spec->height_range[0]),
               has_scale = !isnan(spec->height_scale) || !isnan(spec->height_offset);
    const bool real = map->white == 0 || job->survey.least < 0 || job->survey.most > map->white;
    if (real && has_range)
        return fail_input(error,
                          "terrain.height_range: %s holds real heights, which are used as they are; to change them, "
                          "use terrain.height_scale, height_offset or exaggeration",
                          spec->heightmap);
    const double factor = vertical_unit(map, spec, !isnan(spec->height_scale) || !real, notes) * spec->exaggeration;
    if (real || has_scale) {
        job->scale =
            (Scale){value_or(spec->height_offset, map->offset), 1, value_or(spec->height_scale, map->scale), factor};
        return true;
    }
    if (!has_range && !spec->generate) notes_add(notes, NOTE_ASSUMED, "no terrain.height_range, so it is 0 to %g", top);
    const double low = value_or(spec->height_range[0], 0);
    job->scale = (Scale){low, map->white, value_or(spec->height_range[1], top) - low, factor};
    return true;
}

bool terrain_scale_heights(Terrain *terrain, const Heightmap *map, const TerrainSpec *spec, double top, int threads,
                           Notes *notes, Error *error) {
    const int grain = parallel_row_grain(terrain->columns);
    HeightJob job = {.terrain = terrain, .survey = {INFINITY, -INFINITY, 0}};
    monitor_init(&job.monitor);
    const bool surveyed = parallel_for(threads, terrain->rows, grain, survey_rows, &job, error);
    monitor_destroy(&job.monitor);
    if (!surveyed) return false;
    if (job.survey.least > job.survey.most)
        return fail_input(error, "terrain: every sample of %s is a void", spec->heightmap);
    warn_of_undeclared_nodata(terrain, job.survey, notes);
    if (!choose_scale(&job, map, spec, top, notes, error)) return false;

    const double ends[2] = {height_of(job.scale, job.survey.least), height_of(job.scale, job.survey.most)};
    if (!(fabs(ends[0]) <= MAX_LENGTH && fabs(ends[1]) <= MAX_LENGTH))
        return fail_input(error, "terrain: its heights run from %g to %g, past the limit of %g", ends[0], ends[1],
                          MAX_LENGTH);
    terrain->min_height = (float)min_double(ends[0], ends[1]);
    terrain->max_height = (float)max_double(ends[0], ends[1]);
    terrain->voids_in_file = job.survey.voids;
    return parallel_for(threads, terrain->rows, grain, scale_rows, &job, error);
}
