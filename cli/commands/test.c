#include "cli/checks/golden.h"
#include "cli/checks/results.h"
#include "cli/console.h"
#include "cli/d3d11/helper.h"
#include "cli/file_list.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/os/signals.h"

static const char *const SCRIPT_EXTENSIONS[] = {".json", NULL};

typedef struct {
    const Options *options;
    FileList scripts;
    bool only_folders; /* no script was named by itself */
    CheckList checks;
} TestRun;

/* A script's name is its file's, without the extension. */
static size_t name_length(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) : strlen(name);
}

/* The first script in the list that has this name, other than `except`. */
static const char *find_script(const FileList *scripts, const char *name, const char *except) {
    for (int i = 0; i < scripts->count; i++) {
        const char *path = scripts->paths[i];
        if (path != except && name_length(path) == strlen(name) && text_starts_with(path_name(path), name)) return path;
    }
    return NULL;
}

/* The schema is JSON too, and people keep it beside their scripts. */
static bool search_folder(FileList *scripts, const char *folder, Error *error) {
    FileList found = {0};
    bool ok = file_list_search(&found, folder, folder, SCRIPT_EXTENSIONS, ANY_DEPTH, error);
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

static bool test_script(TestRun *run, const char *path, const char *name, Error *error) {
    const char *namesake = find_script(&run->scripts, name, path);
    if (namesake)
        return fail_input(error, "%s and %s have the same name, and would share goldens; rename one", path, namesake);
    if (!name[strspn(name, ".")]) return fail_input(error, "%s has no name to give its folder of goldens", path);
    return golden_test_script(&run->checks, path, name, run->options, error);
}

static bool test_scripts(TestRun *run, Error *error) {
    for (int i = 0; i < run->scripts.count; i++) {
        const char *path = run->scripts.paths[i];
        const int first = run->checks.count;
        Path name;
        if (!path_format(&name, error, "%.*s", (int)name_length(path), path_name(path))) return false;
        if (!test_script(run, path, name.text, error)) {
            const Error cause = *error;
            Check *check = check_add(&run->checks, name.text, "(script)", error);
            if (!check || !check_break(check, &cause, error)) return false;
        }
        results_print(&run->checks, first, run->options);
    }
    return true;
}

/* When only one folder of a suite is being tested, the other scripts are in the folders beside it. */
static bool has_script_nearby(const TestRun *run, const char *name) {
    enum { NEARBY_DEPTH = 3 };
    FileList nearby = {0};
    Path parent;
    Error ignored; /* a folder that cannot be searched holds no excuse */
    for (int i = 0; i < run->options->input_count; i++)
        if (path_join(&parent, run->options->inputs[i], "..", &ignored))
            file_list_search(&nearby, parent.text, "", SCRIPT_EXTENSIONS, NEARBY_DEPTH, &ignored);
    const bool found = find_script(&nearby, name, NULL);
    file_list_free(&nearby);
    return found;
}

/* Such a folder is never deleted: its script may live anywhere. */
static bool report_if_orphaned(void *context, const char *name, Error *error) {
    TestRun *run = context;
    Path path;
    if (!path_join(&path, run->options->golden, name, error)) return false;
    if (file_kind(path.text) != FILE_FOLDER || find_script(&run->scripts, name, NULL)) return true;
    FileList goldens = {0};
    const bool ok = file_list_search(&goldens, path.text, "", (const char *[]){".png", NULL}, 0, error);
    const bool has_goldens = goldens.count > 0;
    file_list_free(&goldens);
    if (!ok || !has_goldens || has_script_nearby(run, name)) return ok;
    Check *check = check_add(&run->checks, name, "(goldens)", error);
    return check &&
           check_say(check, CHECK_FAILED, error, "no script uses the goldens in %s; delete that folder", path.text);
}

static bool find_orphaned_folders(TestRun *run, Error *error) {
    const int first = run->checks.count;
    if (!run->only_folders || file_kind(run->options->golden) != FILE_FOLDER) return true;
    if (!folder_visit(run->options->golden, report_if_orphaned, run, error)) return false;
    results_print(&run->checks, first, run->options);
    return true;
}

Status command_test(const Options *options) {
    Helper helper = {0};
    Options with_backend = *options;
    if (options->backend == BACKEND_D3D11) with_backend.render.gpu = &helper.gpu;
    TestRun run = {.options = &with_backend, .checks.tolerance = options->allowance.tolerance};
    Error error;
    signals_defer_stop();
    const bool ok = find_scripts(&run, &error) &&
                    (!with_backend.render.gpu || helper_start(&helper, options->quiet, &error)) &&
                    test_scripts(&run, &error) && find_orphaned_folders(&run, &error);
    helper_stop(&helper);
    const Status status = ok ? results_finish(&run.checks, options) : console_error(&error);
    check_list_free(&run.checks);
    file_list_free(&run.scripts);
    return status;
}
