#include "cli/checks/heights.h"

#include "cli/checks/change_map.h"
#include "cli/common/scene_input.h"
#include "core/base/text.h"
#include "core/geo/crs.h"
#include "core/image/png_writer.h"
#include "core/script/starter.h"

/* Voids stay open, so that made-up ground is not taken for change. The user's own settings come last, and win. */
static overfly_scene *open_terrain(const char *path, const overfly_source *given, Error *error) {
    static const char *const ours[] = {"terrain.voids=open", "appearance.style=plain"};
    const char **overrides = memory_new((size_t)given->override_count + COUNT_OF(ours), sizeof *overrides, error);
    if (!overrides) return NULL;
    overfly_source source = *given;
    source.overrides = overrides;
    source.override_count += COUNT_OF(ours);
    source.map = starter_takes_file(path);
    for (int i = 0; i < source.override_count; i++)
        overrides[i] = i < COUNT_OF(ours) ? ours[i] : given->overrides[i - COUNT_OF(ours)];
    overfly_scene *scene = scene_open(path, &source, error);
    free(overrides);
    return scene;
}

static bool share_a_map(const Terrain *first, const Terrain *second) {
    const Crs *a = first->geo.crs, *b = second->geo.crs;
    if (!a || !b) return true;
    return text_starts_with(crs_facts(a)->name, "EPSG:") && text_equal(crs_facts(a)->name, crs_facts(b)->name);
}

/* Where a sample of the first lies in the second's grid. It is snapped, so that equal grids are compared exactly. */
static Pair place_in_second(const Terrain *first, const Terrain *second, bool is_one_map, Pair grid) {
    const double steps_in_cell = 1024;
    if (!first->geo.known || !second->geo.known) return grid;
    Pair lon_lat, place = georeference_to_grid(&second->geo, georeference_to_map(&first->geo, grid));
    if (!is_one_map && !(georeference_to_lon_lat(&first->geo, grid, &lon_lat) &&
                         georeference_from_lon_lat(&second->geo, lon_lat, &place)))
        return (Pair){NAN, NAN};
    return (Pair){floor(place.x * steps_in_cell + 0.5) / steps_in_cell,
                  floor(place.y * steps_in_cell + 0.5) / steps_in_cell};
}

static double altitude_at(const Terrain *terrain, Pair grid) {
    const bool is_a_sample = grid.x == floor(grid.x) && grid.y == floor(grid.y);
    const double height =
        is_a_sample ? terrain_height(terrain, (int)grid.x, (int)grid.y)
                    : terrain_ground(terrain, grid.x * terrain->cell_x, (terrain->rows - 1 - grid.y) * terrain->cell_z);
    return terrain->exaggeration > 0 ? height / terrain->exaggeration : height;
}

typedef struct {
    Check *check;
    double tolerance;
    size_t shared, measured; /* samples that lie in both; and of those, that neither has a void at */
    double sum, squares;
} Tally;

/* Returns the change: NaN if neither has a height, and infinite if only one has. */
static float tally_sample(Tally *tally, Pair grid, double before, double after) {
    Check *check = tally->check;
    HeightChange *heights = &check->heights;
    tally->shared++;
    if (isnan(before) && isnan(after)) return NAN;
    const double change = after - before;
    if (!(fabs(change) <= tally->tolerance)) {
        check->difference.different_pixels++;
        ground_region_add(&check->changes.region, grid, value_or(fabs(change), 0));
    }
    heights->new_voids += isnan(after) != 0;
    heights->filled_voids += isnan(before) != 0;
    if (isnan(change)) return INFINITY;
    heights->lowest = tally->measured ? min_double(change, heights->lowest) : change;
    heights->highest = tally->measured ? max_double(change, heights->highest) : change;
    *(change > 0 ? &heights->volume_gained : &heights->volume_lost) += fabs(change);
    tally->measured++;
    tally->sum += change;
    tally->squares += change * change;
    return (float)change;
}

static void tally_all(Tally *tally, const Terrain *first, const Terrain *second, float *changes) {
    const bool is_one_map = share_a_map(first, second);
    for (int row = 0; row < first->rows; row++)
        for (int column = 0; column < first->columns; column++) {
            const Pair grid = {column, row}, other = place_in_second(first, second, is_one_map, grid);
            const bool is_shared =
                other.x >= 0 && other.x <= second->columns - 1 && other.y >= 0 && other.y <= second->rows - 1;
            *changes++ =
                is_shared ? tally_sample(tally, grid, altitude_at(first, grid), altitude_at(second, other)) : NAN;
        }
    Check *check = tally->check;
    HeightChange *heights = &check->heights;
    heights->coverage = (double)tally->shared / (double)grid_size(first->columns, first->rows);
    heights->mean = tally->sum / max_double((double)tally->measured, 1);
    heights->rms = sqrt(tally->squares / max_double((double)tally->measured, 1));
    heights->volume_gained *= first->cell_x * first->cell_z;
    heights->volume_lost *= first->cell_x * first->cell_z;
    check->difference.max_difference = max_double(-heights->lowest, heights->highest) + 0.0;
    check->difference.psnr = check->difference.ssim = NAN;
    check->measured = true;
    ground_region_place(&check->changes.region, first);
}

static bool tell(const Tally *tally, const Allowance *allowance, Error *error) {
    Check *check = tally->check;
    const HeightChange *change = &check->heights;
    const double count = (double)check->difference.different_pixels, all = (double)tally->shared;
    const Outcome outcome = allowance_permits(allowance, count, all) ? CHECK_PASSED : CHECK_FAILED;
    const char *space = *change->unit ? " " : "", *unit = change->unit;
    bool ok;
    if (count == 0 && check->difference.max_difference == 0)
        ok = check_say(check, outcome, error, "identical%s", change->coverage < 1 ? " where they overlap" : "");
    else
        ok = check_say(check, outcome, error,
                       "%.0f sample%s (%.3g%%)%s; the change is from %+.4g to %+.4g%s%s, mean %+.3g, RMS %.3g", count,
                       count == 1 ? " differs" : "s differ", 100 * count / all,
                       ground_region_in_words(&check->changes.region).text, change->lowest, change->highest, space,
                       unit, change->mean, change->rms);
    if (change->new_voids || change->filled_voids)
        ok = ok && check_say(check, outcome, error, "%zu are new voids, and %zu were voids", change->new_voids,
                             change->filled_voids);
    return ok && (change->coverage == 1 || check_say(check, outcome, error, "the second covers only %g%% of the first",
                                                     floor(1000 * change->coverage) / 10));
}

static bool draw_map(Check *check, const Terrain *terrain, const float *changes, const HeightContest *contest,
                     Error *error) {
    if (!contest->map_path && !contest->reporting->report) return true;
    Image *map = &check->heights.map;
    if (!change_map_draw(terrain, changes, &check->heights, contest->allowance.tolerance, &check->arena, map, error))
        return false;
    return !contest->map_path ||
           (png_write(contest->map_path, &(PngSource){.rgb = map->samples, .width = map->width, .height = map->height},
                      error) &&
            check_keep(check, &check->diff, contest->map_path, error));
}

static bool compare_terrains(Check *check, const Terrain *first, const Terrain *second, const HeightContest *contest,
                             Error *error) {
    if (!first->heights || !second->heights)
        return fail_input(error,
                          "a terrain that is read in parts cannot be compared; take a part with --set terrain.crop");
    if (!(first->geo.known && second->geo.known) && (first->columns != second->columns || first->rows != second->rows))
        return check_say(check, CHECK_FAILED, error,
                         "the sizes differ: expected %d x %d, but found %d x %d; only two that are "
                         "both georeferenced can be lined up",
                         first->columns, first->rows, second->columns, second->rows);
    float *changes = memory_new_bulk(grid_size(first->columns, first->rows), sizeof *changes, error);
    if (!changes) return false;
    check->heights.unit = first->geo.known || second->geo.known ? "m" : "";
    Tally tally = {.check = check, .tolerance = contest->allowance.tolerance};
    tally_all(&tally, first, second, changes);
    const bool ok = tally.shared == 0
                        ? fail_input(error, "%s and %s have no ground in common", contest->paths[0], contest->paths[1])
                        : tell(&tally, &contest->allowance, error) && draw_map(check, first, changes, contest, error);
    free(changes);
    return ok;
}

bool heights_compare(CheckList *checks, Inputs *inputs, const HeightContest *contest, Error *error) {
    overfly_scene *scenes[2] = {NULL, NULL};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++)
        ok = (scenes[i] = open_terrain(contest->paths[i], contest->source, error)) &&
             inputs_add_scene(inputs, contest->paths[i], scene_contents(scenes[i]), error);
    ok = ok && (!contest->map_path || inputs_check_output(inputs, contest->map_path, error)) &&
         results_guard(contest->reporting, inputs, error);
    Check *check = ok ? check_add(checks, "", contest->paths[1], error) : NULL;
    if (check) {
        check->expected = contest->paths[0];
        check->actual = contest->paths[1];
    }
    ok = check && compare_terrains(check, &scene_contents(scenes[0])->terrain, &scene_contents(scenes[1])->terrain,
                                   contest, error);
    overfly_close(scenes[0]);
    overfly_close(scenes[1]);
    return ok;
}
