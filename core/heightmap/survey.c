#include "core/heightmap/survey.h"

#include "core/base/numbers.h"
#include "core/heightmap/sentinel.h"
#include "core/os/parallel.h"
#include "core/os/thread.h"
#include "core/os/watch.h"

typedef struct {
    SampleRange all;
    SampleRange inner; /* the second least value and the second greatest */
    size_t voids;
} Survey;

typedef struct {
    const Heightmap *map;
    Survey survey;
    Monitor monitor; /* guards the survey */
} SurveyJob;

static const Survey EMPTY_SURVEY = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}, 0};

static void add_low(Survey *survey, float value) {
    if (value == survey->all.least || !(value < survey->inner.least)) return;
    survey->inner.least = max_float(value, survey->all.least);
    survey->all.least = min_float(value, survey->all.least);
}

static void add_high(Survey *survey, float value) {
    if (value == survey->all.most || !(value > survey->inner.most)) return;
    survey->inner.most = min_float(value, survey->all.most);
    survey->all.most = max_float(value, survey->all.most);
}

static void survey_rows(void *context, int first, int end) {
    SurveyJob *job = context;
    const float *samples = job->map->samples;
    Survey survey = EMPTY_SURVEY;
    for (size_t i = grid_size(job->map->columns, first); i < grid_size(job->map->columns, end); i++) {
        if (samples[i] >= survey.inner.least && samples[i] <= survey.inner.most) continue; /* nearly always */
        add_low(&survey, samples[i]);
        add_high(&survey, samples[i]);
        survey.voids += isnan(samples[i]) != 0;
    }
    monitor_enter(&job->monitor);
    add_low(&job->survey, survey.all.least);
    add_low(&job->survey, survey.inner.least);
    add_high(&job->survey, survey.all.most);
    add_high(&job->survey, survey.inner.most);
    job->survey.voids += survey.voids;
    monitor_leave(&job->monitor);
}

static bool take_survey(Reading *reading, Survey *survey, Error *error) {
    Heightmap *map = reading->map;
    SurveyJob job = {.map = map, .survey = EMPTY_SURVEY};
    watch_stage("measuring the terrain");
    monitor_init(&job.monitor);
    const bool ok =
        parallel_for(reading->threads, map->rows, parallel_row_grain(map->columns), survey_rows, &job, error);
    monitor_destroy(&job.monitor);
    *survey = job.survey;
    map->range = survey->all;
    map->voids = survey->voids;
    return ok;
}

bool survey_again(Reading *reading, Error *error) {
    Survey survey;
    return take_survey(reading, &survey, error);
}

/* A fill is one value. Many different huge ones are heights in a small unit. */
static bool may_be_a_fill(float value, SampleRange all) {
    return is_sentinel(value) && (!is_huge(value) || value == all.least || value == all.most);
}

static SampleRange range_without_sentinels(const Heightmap *map) {
    SampleRange rest = {INFINITY, -INFINITY};
    for (size_t i = 0; i < grid_size(map->columns, map->rows); i++) {
        const float value = map->samples[i];
        if ((value < rest.least || value > rest.most) && !may_be_a_fill(value, map->range))
            rest = (SampleRange){min_float(value, rest.least), max_float(value, rest.most)};
    }
    return rest;
}

/* Real ground that reaches such a value has neighbours close to it. */
static bool means_missing(float value, SampleRange rest) {
    enum { LEAST_GAP = 500, LEAST_HUGE_RATIO = 100 };
    const double gap = max_double((double)rest.least - value, (double)value - rest.most);
    if (is_huge(value)) return gap > LEAST_HUGE_RATIO * max_double(fabsf(rest.least), fabsf(rest.most));
    return gap > LEAST_GAP && gap > fabsf(value) / 10 && is_sentinel(value);
}

void void_far_sentinels(float *samples, size_t count, SampleRange ground) {
    if (ground.least > ground.most) return;
    for (size_t i = 0; i < count; i++)
        if ((samples[i] < ground.least || samples[i] > ground.most) && means_missing(samples[i], ground))
            samples[i] = NAN;
}

static bool void_sentinels(Reading *reading, Survey *survey, Error *error) {
    enum { MOST_NAMED = 4 };
    Heightmap *map = reading->map;
    const SampleRange rest = range_without_sentinels(map);
    if (rest.least > rest.most || !(means_missing(map->range.least, rest) || means_missing(map->range.most, rest)))
        return true;
    if (!heightmap_own_samples(map, error)) return false;
    float named[MOST_NAMED];
    int named_count = 0;
    for (size_t i = 0; i < grid_size(map->columns, map->rows); i++) {
        const float value = map->samples[i];
        if (!means_missing(value, rest)) continue;
        map->samples[i] = NAN;
        int known = 0;
        while (known < named_count && named[known] != value)
            known++;
        if (known < named_count || named_count == MOST_NAMED) continue;
        named[named_count++] = value;
        notes_add(
            reading->notes, NOTE_WARNING,
            "%s: the value %.9g lies far from the rest, so it is taken as \"missing\"; set terrain.nodata to %.9g "
            "to say so",
            map->name, value, value);
    }
    return take_survey(reading, survey, error);
}

/* These could be real, as the sea is beside a cliff, so they stay. */
static void warn_of_lone_extremes(const Reading *reading, const Survey *survey) {
    enum { FEWEST_SAMPLES = 256, LEAST_GAP = 500, LEAST_GAP_TO_ZERO = 100 };
    const Heightmap *map = reading->map;
    const double relief = (double)survey->inner.most - survey->inner.least;
    if (!(relief > 0) || grid_size(map->columns, map->rows) < FEWEST_SAMPLES) return;
    for (int high = 0; high < 2; high++) {
        const double value = high ? survey->all.most : survey->all.least;
        const double gap = fabs(value - (high ? survey->inner.most : survey->inner.least));
        const bool is_collar = value == 0 && map->geo.known && gap > LEAST_GAP_TO_ZERO && gap > relief / 10;
        if (is_collar || (gap > LEAST_GAP && gap > 2 * relief))
            notes_add(
                reading->notes, NOTE_WARNING,
                "%s: the value %.9g lies far %s the rest, and will be drawn as a %s; if it means \"missing\", set "
                "terrain.nodata to %.9g",
                map->name, value, high ? "above" : "below", high ? "pillar" : "pit", value);
    }
}

bool survey_samples(Reading *reading, Error *error) {
    Survey survey;
    if (!take_survey(reading, &survey, error)) return false;
    if (reading->map->white > 1) return true; /* every level of a plain image is a height */
    if ((is_sentinel(survey.all.least) || is_sentinel(survey.all.most)) && !void_sentinels(reading, &survey, error))
        return false;
    warn_of_lone_extremes(reading, &survey);
    return true;
}
