#include "cli/checks/golden.h"
#include "cli/checks/orphans.h"
#include "cli/checks/results.h"
#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/d3d11/helper.h"
#include "core/base/text.h"

typedef struct {
    const Options *options;
    GoldenOptions golden;
    Reporting reporting;
    FileList scripts;  /* paths, sorted */
    FileList names;    /* one for each of them */
    FileList name_set; /* the same, sorted */
    int (*bearers)[2]; /* for each of `name_set`, the first two scripts that have it, counted from 1; or 0 */
    bool only_folders; /* no script was named by itself */
    Inputs inputs;
    CheckList checks;
} TestRun;

/* The schema is JSON too, and people keep it beside their scripts. */
static bool search_folder(FileList *scripts, const char *folder, Error *error) {
    FileList found = {0};
    bool ok = file_list_search(&found, folder, folder, (Reach){SCRIPT_EXTENSIONS, ANY_DEPTH, .visits = 1}, error);
    for (int i = 0; ok && i < found.count; i++)
        ok = path_has_extension(found.paths[i], ".schema.json") || file_list_add(scripts, found.paths[i], error);
    file_list_free(&found);
    return ok;
}

static bool find_scripts(TestRun *run, Error *error) {
    run->only_folders = true;
    for (int i = 0; i < run->options->input_count; i++) {
        const char *input = run->options->inputs[i];
        if (text_equal(input, "-")) return fail_input(error, "test needs script files, whose names its goldens take");
        const int before = run->scripts.count;
        const bool is_folder = file_kind(input) == FILE_FOLDER;
        run->only_folders = run->only_folders && is_folder;
        if (is_folder ? !search_folder(&run->scripts, input, error) : !file_list_add(&run->scripts, input, error))
            return false;
        if (run->scripts.count == before) return fail_input(error, "there is no script (*.json) in %s", input);
    }
    file_list_sort(&run->scripts);
    return true;
}

static int *bearers_of(const TestRun *run, int script) {
    return run->bearers[file_list_index(&run->name_set, run->names.paths[script])];
}

static bool name_scripts(TestRun *run, Error *error) {
    Path name;
    for (int i = 0; i < run->scripts.count; i++)
        if (!script_name_of(run->scripts.paths[i], &name, error) || !file_list_add(&run->names, name.text, error) ||
            !file_list_add(&run->name_set, name.text, error))
            return false;
    file_list_sort(&run->name_set);
    run->bearers = memory_new((size_t)run->name_set.count, sizeof *run->bearers, error);
    for (int i = 0; run->bearers && i < run->scripts.count; i++) {
        int *bearers = bearers_of(run, i);
        if (!bearers[0])
            bearers[0] = i + 1;
        else if (!bearers[1])
            bearers[1] = i + 1;
    }
    return run->bearers != NULL;
}

/* One script's output may be another's input, so all are gone through before any is tested. */
static bool guard_outputs(TestRun *run, Error *error) {
    for (int i = 0; i < run->scripts.count; i++)
        if (!golden_add_inputs(&run->inputs, run->scripts.paths[i], run->names.paths[i], &run->golden, error))
            return false;
    for (int i = 0; i < run->scripts.count; i++)
        if (!golden_guard_outputs(&run->inputs, run->scripts.paths[i], run->names.paths[i], &run->golden, error))
            return false;
    return results_guard(&run->reporting, &run->inputs, error);
}

static bool test_script(TestRun *run, int index, Error *error) {
    const char *path = run->scripts.paths[index], *name = run->names.paths[index];
    const int *bearers = bearers_of(run, index), namesake = bearers[0] == index + 1 ? bearers[1] : bearers[0];
    if (namesake)
        return fail_input(error, "%s and %s have the same name, and would share goldens; rename one", path,
                          run->scripts.paths[namesake - 1]);
    if (!name[strspn(name, ".")]) return fail_input(error, "%s has no name to give its folder of goldens", path);
    return golden_test_script(&run->checks, &run->inputs, path, name, &run->golden, error);
}

static bool test_scripts(TestRun *run, Error *error) {
    for (int i = 0; i < run->scripts.count; i++) {
        const int first = run->checks.count;
        if (!test_script(run, i, error)) {
            const Error cause = *error;
            Check *check = check_add(&run->checks, run->names.paths[i], "(script)", error);
            if (!check || !check_break(check, &cause, error)) return false;
        }
        results_print(&run->checks, first, &run->reporting);
    }
    const int first = run->checks.count;
    const Suite suite = {run->options->inputs, run->options->input_count, run->golden.golden};
    if (run->only_folders && !orphans_report(&run->checks, &run->name_set, &suite, error)) return false;
    results_print(&run->checks, first, &run->reporting);
    return results_guard(&run->reporting, &run->inputs, error); /* loading may have found more of them */
}

Status command_test(const Options *options) {
    Helper helper = {0};
    TestRun run = {.options = options,
                   .golden = {.source = &options->source,
                              .gpu = options->backend == BACKEND_D3D11 ? &helper.link : NULL,
                              .golden = options->golden,
                              .failures = options->output ? options->output : "failures",
                              .passes = options->passes,
                              .allowance = options->allowance,
                              .update = options->update},
                   .reporting = {.json = options->json,
                                 .quiet = options->quiet,
                                 .always_sums_up = true,
                                 .junit = options->junit,
                                 .report = options->report},
                   .checks = {.tolerance = options->allowance.tolerance, .are_goldens = true}};
    Error error;
    const bool ok = find_scripts(&run, &error) && name_scripts(&run, &error) && guard_outputs(&run, &error) &&
                    (!run.golden.gpu || helper_start(&helper, options->quiet, &error)) && test_scripts(&run, &error);
    helper_stop(&helper);
    const Status status = ok ? results_finish(&run.checks, &run.reporting) : console_error(&error);
    check_list_free(&run.checks);
    inputs_free(&run.inputs);
    free(run.bearers);
    file_list_free(&run.name_set);
    file_list_free(&run.names);
    file_list_free(&run.scripts);
    return status;
}
