#include "cli/checks/backends.h"
#include "cli/checks/heights.h"
#include "cli/checks/results.h"
#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/common/file_list.h"
#include "core/heightmap/heightmap.h"
#include "core/os/parallel.h"
#include "core/os/path.h"

#include <stdatomic.h>

static Reporting reporting_of(const Options *options) {
    return (Reporting){
        .json = options->json, .quiet = options->quiet, .junit = options->junit, .report = options->report};
}

static bool guard_results(const Options *options, const Inputs *inputs, Error *error) {
    const Reporting reporting = reporting_of(options);
    return results_guard(&reporting, inputs, error);
}

/* With no `diff_path`, or with `only_failures` and a pass, no picture is written. */
static bool compare_files(Check *check, const Options *options, const char *diff_path, bool only_failures,
                          Error *error) {
    Image expected = {0}, actual = {0};
    bool ok = image_read(check->expected, &expected, error) && image_read(check->actual, &actual, error) &&
              check_images(check, &expected, &actual, &options->allowance, error);
    if (ok && diff_path && check->measured && !(only_failures && check_is_good(check)))
        ok = check_write_diff(check, &expected, &actual, options->allowance.tolerance, diff_path, error);
    free(expected.samples);
    free(actual.samples);
    return ok;
}

static bool compare_two_files(CheckList *checks, Inputs *inputs, const Options *options, Error *error) {
    if (!inputs_add(inputs, options->inputs[0], error) || !inputs_add(inputs, options->inputs[1], error) ||
        (options->diff && !inputs_check_output(inputs, options->diff, error)) || !guard_results(options, inputs, error))
        return false;
    Check *check = check_add(checks, "", options->inputs[1], error);
    if (!check) return false;
    check->expected = options->inputs[0];
    check->actual = options->inputs[1];
    return compare_files(check, options, options->diff, false, error) &&
           (check->message || check_say(check, CHECK_PASSED, error, "identical"));
}

typedef struct {
    CheckList *checks;
    const Options *options;
    atomic_bool out_of_memory;
} FolderComparison;

static bool name_diff(Path *path, const Check *check, const Options *options, Error *error) {
    return path_format(path, error, "%s/%s.diff.png", options->diff, check->name);
}

static bool guard_folders(const CheckList *checks, Inputs *inputs, const Options *options, Error *error) {
    Path path;
    for (int i = 0; i < checks->count; i++)
        for (int side = 0; side < 2; side++)
            if (!path_join(&path, options->inputs[side], checks->items[i].name, error) ||
                !inputs_add(inputs, path.text, error))
                return false;
    for (int i = 0; options->diff && i < checks->count; i++)
        if (!name_diff(&path, &checks->items[i], options, error) || !inputs_check_output(inputs, path.text, error))
            return false;
    return guard_results(options, inputs, error);
}

static bool compare_entry(Check *check, const Options *options, Error *error) {
    const char **paths[2] = {&check->expected, &check->actual};
    Path path;
    for (int side = 0; side < 2; side++) {
        if (!path_join(&path, options->inputs[side], check->name, error)) return false;
        if (file_kind(path.text) != FILE_MISSING && !check_keep(check, paths[side], path.text, error)) return false;
    }
    if (!check->expected || !check->actual)
        return check_say(check, CHECK_FAILED, error, "missing from %s", options->inputs[check->expected ? 1 : 0]);
    if (options->diff && !name_diff(&path, check, options, error)) return false;
    return compare_files(check, options, options->diff ? path.text : NULL, true, error);
}

static void compare_entries(void *context, int first, int end) {
    FolderComparison *job = context;
    Error error;
    for (Check *check = job->checks->items + first; check < job->checks->items + end; check++)
        if (!compare_entry(check, job->options, &error) && !check_break(check, &error, &error))
            job->out_of_memory = true;
}

static bool compare_folders(CheckList *checks, Inputs *inputs, const Options *options, Error *error) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".pfm", ".pgm", NULL};
    const Reach reach = {extensions, ANY_DEPTH, MANY_VISITS};
    FileList names = {0};
    bool ok = file_list_search(&names, options->inputs[0], "", reach, error) &&
              file_list_search(&names, options->inputs[1], "", reach, error);
    file_list_sort(&names);
    for (int i = 0; ok && i < names.count; i++)
        ok = check_add(checks, "", names.paths[i], error) != NULL;
    file_list_free(&names);
    if (ok && checks->count == 0)
        return fail_input(error, "there is no image in %s or %s", options->inputs[0], options->inputs[1]);

    FolderComparison job = {.checks = checks, .options = options};
    return ok && guard_folders(checks, inputs, options, error) &&
           parallel_for(options->source.threads, checks->count, 1, compare_entries, &job, error) &&
           (!job.out_of_memory || fail_system(error, "out of memory"));
}

/* A picture may be a heightmap too, but only the user can tell. */
static bool are_heights(const Options *options) {
    static const char *const pictures[] = {".png", ".jpg", ".jpeg", ".pfm", ".pgm", NULL};
    for (int i = 0; i < options->input_count; i++) {
        const char *path = options->inputs[i];
        if (file_kind(path) == FILE_REGULAR && !path_has_any_extension(path, pictures) && heightmap_is_no_image(path))
            return true;
    }
    return options->heights;
}

static bool compare_heights(CheckList *checks, Inputs *inputs, const Options *options, Error *error) {
    const Reporting reporting = reporting_of(options);
    const HeightContest contest = {
        {options->inputs[0], options->inputs[1]}, &options->source, options->allowance, options->diff, &reporting};
    return heights_compare(checks, inputs, &contest, error);
}

static bool compare(CheckList *checks, Inputs *inputs, const Options *options, Error *error) {
    const FileKind first = file_kind(options->inputs[0]), second = file_kind(options->inputs[1]);
    const bool of_heights = are_heights(options),
               is_one_pair = of_heights || (first != FILE_FOLDER && second != FILE_FOLDER);
    if (is_one_pair && options->diff && !path_has_extension(options->diff, ".png"))
        return fail_input(error, "--diff %s: the picture is a PNG, so its name must end in .png", options->diff);
    if (is_one_pair) return (of_heights ? compare_heights : compare_two_files)(checks, inputs, options, error);
    if (first == FILE_REGULAR || second == FILE_REGULAR)
        return fail_input(error, "compare takes two images or two folders, not one of each");
    return compare_folders(checks, inputs, options, error);
}

static bool compare_backends(CheckList *checks, Inputs *inputs, const Options *options, Error *error) {
    const ContestOptions contest = {.path = options->inputs[0],
                                    .source = &options->source,
                                    .frames = options->frames,
                                    .folder = options->output ? options->output : "comparison",
                                    .allowance = options->allowance,
                                    .reporting = reporting_of(options)};
    return backends_compare(checks, inputs, &contest, error);
}

static bool check_usage(const Options *options, Error *error) {
    if (!options->gpu && options->input_count != 2)
        return fail_input(error, "compare takes two images, two folders, two heightmaps, or --gpu and one script");
    if (options->gpu && options->diff)
        return fail_input(error, "compare --gpu writes its pictures to -o DIR, not to --diff");
    if (options->gpu && options->heights) return fail_input(error, "compare takes --gpu or --heights, not both");
    if (!options->gpu && (options->output || options->frames.list || options->frames.every > 1))
        return fail_input(error, "-o, --frames and --every are only for compare --gpu; for a picture, use --diff");
    if (!options->gpu && options->source.override_count && !are_heights(options))
        return fail_input(
            error,
            "a script's keys are only for compare --gpu and for terrain; add --heights to take these as terrain");
    return true;
}

Status command_compare(const Options *options) {
    const Reporting reporting = reporting_of(options);
    CheckList checks = {.tolerance = options->allowance.tolerance};
    Inputs inputs = {0};
    Error error;
    const bool ok =
        check_usage(options, &error) && (options->gpu ? compare_backends : compare)(&checks, &inputs, options, &error);
    if (ok && !options->gpu) results_print(&checks, 0, &reporting);
    const Status status = ok ? results_finish(&checks, &reporting) : console_error(&error);
    inputs_free(&inputs);
    check_list_free(&checks);
    return status;
}
