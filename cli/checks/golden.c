#include "cli/checks/golden.h"

#include "cli/checks/golden_folder.h"
#include "cli/checks/shot.h"
#include "cli/common/console.h"
#include "cli/common/scene_input.h"
#include "core/base/text.h"
#include "core/os/links.h"

enum { MANY_GOLDENS = 100 };

typedef struct {
    ShotSetting setting;
    const char *script_path, *name;

    Shot *shots;
    int shot_count;
    Pass passes[NAMED_PASS_COUNT]; /* that are tested */
    int pass_count;
    Check *checks; /* one for each pass of each shot, in order */

    int *frames;     /* those that the shots show, each once */
    int *first_shot; /* of each of those frames; one more entry ends the last */
    int frame_count;
    FileList file_names; /* of the goldens that the shots could use, in any pass */
    Arena arena;
} ScriptTest;

static bool test_frame(void *context, const overfly_frame *frame, Error *error) {
    const ScriptTest *test = context;
    for (int shot = test->first_shot[frame->index]; shot < test->first_shot[frame->index + 1]; shot++)
        for (int i = 0; i < test->pass_count; i++) {
            Check *check = &test->checks[shot * test->pass_count + i];
            if (!shot_test(&test->setting, test->shots[shot].name, test->passes[i], frame, check, error) &&
                !check_break(check, error, error))
                return false;
        }
    return true;
}

static bool check_shot_names(const ScriptTest *test, Error *error) {
    bool *taken = memory_new((size_t)test->file_names.count, sizeof *taken, error);
    bool ok = taken != NULL;
    for (int i = 0; ok && i < test->shot_count * test->pass_count; i++) {
        const char *name = test->shots[i / test->pass_count].name;
        if (strpbrk(name, "/\\") || text_equal(name, ".."))
            ok = fail_input(error, "%s: the shot name \"%s\" would leave its folder; a name cannot hold / or \\",
                            test->script_path, name);
        Path file_name;
        if (!(ok = ok && shot_file_name(name, test->passes[i % test->pass_count], &file_name, error))) break;
        const int index = file_list_index(&test->file_names, file_name.text);
        ok = !taken[index] || fail_input(error, "%s: two shots are named \"%s\", and would share a golden",
                                         test->script_path, test->checks[i].name);
        taken[index] = true;
    }
    free(taken);
    return ok;
}

static bool add_shot(ScriptTest *test, const char *shot, CheckList *checks, Error *error) {
    Path name;
    for (Pass pass = 0; pass < (Pass)NAMED_PASS_COUNT; pass++) {
        if (!shot_file_name(shot, pass, &name, error) || !file_list_add(&test->file_names, name.text, error))
            return false;
        if (test->setting.options->passes[pass] &&
            !(shot_check_name(shot, pass, &name, error) && check_add(checks, test->name, name.text, error)))
            return false;
    }
    return true;
}

/* A script with no named shots has one for every frame. */
static bool list_shots(ScriptTest *test, CheckList *checks, Error *error) {
    const Flight *flight = &scene_contents(test->setting.scene)->flight;
    test->shot_count = flight->shot_count ? flight->shot_count : flight->frame_count;
    test->shots = arena_new(&test->arena, (size_t)test->shot_count, sizeof(Shot), error);
    test->frames = arena_new(&test->arena, (size_t)test->shot_count, sizeof(int), error);
    test->first_shot = arena_new(&test->arena, (size_t)test->shot_count + 1, sizeof(int), error);
    if (!test->shots || !test->frames || !test->first_shot) return false;
    for (int i = 0; i < test->shot_count; i++) {
        char numbered[32];
        snprintf(numbered, sizeof numbered, "frame_%06d", i);
        const Shot shot =
            flight->shot_count ? flight->shots[i] : (Shot){arena_copy_text(&test->arena, numbered, error), i};
        if (!shot.name || !add_shot(test, shot.name, checks, error)) return false;
        test->shots[i] = shot;
        if (i == 0 || shot.frame != test->frames[test->frame_count - 1]) test->frames[test->frame_count++] = shot.frame;
        test->first_shot[test->frame_count] = i + 1;
    }
    test->checks = checks->items + checks->count - test->shot_count * test->pass_count;
    file_list_sort(&test->file_names);
    return check_shot_names(test, error);
}

static void warn_if_many(const ScriptTest *test) {
    if (!scene_contents(test->setting.scene)->flight.shot_count && test->setting.options->update &&
        test->shot_count > MANY_GOLDENS)
        console_complain("warning: %s names no shot, so each of its %d frames is a golden; give a step a \"name\" to "
                         "test only its last",
                         test->script_path, test->shot_count);
}

static bool warn_of_untested(const ScriptTest *test, Error *error) {
    const ShotSetting *setting = &test->setting;
    char untested[64] = "";
    ShotPaths paths;
    for (Pass pass = 0; pass < (Pass)NAMED_PASS_COUNT; pass++) {
        if (!shot_paths(setting, test->shots[0].name, pass, &paths, error)) return false;
        if (!setting->options->passes[pass] && file_kind(paths.golden.text) == FILE_REGULAR)
            text_append(untested, sizeof untested, "%s%s", *untested ? "," : "", PASSES[pass].name);
    }
    if (*untested)
        console_complain("warning: %s also has goldens of %s, which only --passes tests", test->name, untested);
    return true;
}

static bool render_shots(ScriptTest *test, Error *error) {
    ShotSetting *setting = &test->setting;
    const GoldenOptions *options = setting->options;
    const Scene *scene = scene_contents(setting->scene);
    bool passes[PASS_COUNT];
    memcpy(passes, options->passes, sizeof passes);
    passes[PASS_ALPHA] = passes[PASS_COLOR] && scene->script.appearance.background == BACKGROUND_TRANSPARENT;
    const FrameWork work = {.scene = setting->scene,
                            .passes = passes,
                            .options = options_with_progress(options->source),
                            .gpu = options->gpu,
                            .finish = test_frame,
                            .context = test};
    warn_if_many(test);
    /* The back ends share their goldens. */
    if (!warn_of_untested(test, error) ||
        !origin_find(&setting->origin, scene, BACKEND_CPU, options->source->threads, error))
        return false;
    recipe_begin(&setting->recipe, &setting->origin);
    return frames_draw(&work, test->frames, test->frame_count, error);
}

/* A script may drape another's golden. That one is refused only if it turns out to need updating. */
static bool guard_golden(const Inputs *inputs, const char *path, Error *error) {
    if (!inputs_find(inputs, path)) return true;
    Bytes file;
    if (!file_read(path, &file, error)) return false;
    FrameStamp stamp;
    const bool is_a_frame = frame_stamp_read(file, &stamp);
    free(file.data);
    return is_a_frame || inputs_check_output(inputs, path, error);
}

static bool paths_of_check(const ScriptTest *test, int index, ShotPaths *paths, Error *error) {
    return shot_paths(&test->setting, test->shots[index / test->pass_count].name,
                      test->passes[index % test->pass_count], paths, error);
}

/* A golden is an output with --update, and otherwise an input. */
static bool guard_shots(ScriptTest *test, Inputs *inputs, Error *error) {
    const bool update = test->setting.options->update;
    const int count = test->shot_count * test->pass_count;
    test->setting.inputs = inputs;
    ShotPaths paths;
    bool ok = inputs_add_scene(inputs, test->script_path, scene_contents(test->setting.scene), error);
    for (int i = 0; ok && !update && i < count; i++)
        ok = paths_of_check(test, i, &paths, error) && inputs_add(inputs, paths.golden.text, error);
    for (int i = 0; ok && i < count; i++)
        ok = paths_of_check(test, i, &paths, error) && (!update || guard_golden(inputs, paths.golden.text, error)) &&
             inputs_check_output(inputs, paths.actual.text, error) &&
             inputs_check_output(inputs, paths.diff.text, error);
    return ok;
}

/* Call end_test afterwards, whatever the result. */
static bool begin_test(ScriptTest *test, const char *path, const char *name, const GoldenOptions *options,
                       Error *error) {
    *test = (ScriptTest){.setting.options = options, .script_path = path, .name = name};
    for (Pass pass = 0; pass < (Pass)NAMED_PASS_COUNT; pass++)
        if (options->passes[pass]) test->passes[test->pass_count++] = pass;
    return path_join(&test->setting.golden_folder, options->golden, name, error) &&
           path_join(&test->setting.failure_folder, options->failures, name, error);
}

static bool load_shots(ScriptTest *test, CheckList *checks, Error *error) {
    test->setting.scene = scene_open(test->script_path, test->setting.options->source, error);
    return test->setting.scene && list_shots(test, checks, error);
}

static void end_test(ScriptTest *test) {
    file_list_free(&test->file_names);
    arena_free(&test->arena);
    overfly_close(test->setting.scene);
}

/* Whatever is wrong with the input is told when the script is tested. */
static bool unless_system_failed(bool ok, const Error *error) {
    return ok || error->kind == ERROR_INPUT;
}

static bool add_named_files(Inputs *inputs, const char *path, const GoldenOptions *options, Error *error) {
    if (file_kind(path) != FILE_REGULAR) return true; /* a pipe can be read only once */
    const ScriptSource source = {
        .path = path, .overrides = options->source->overrides, .override_count = options->source->override_count};
    Script script;
    const bool ok = script_load(&script, &source, error) && inputs_add_script(inputs, &script, error);
    script_free(&script);
    return unless_system_failed(ok, error);
}

static bool add_goldens(Inputs *inputs, const char *folder, Error *error) {
    FileList names = {0};
    Path path;
    bool ok = golden_folder_list(folder, &names, error);
    for (int i = 0; ok && i < names.count; i++)
        if (!path_has_any_extension(names.paths[i], (const char *[]){ACTUAL_MARK ".png", DIFF_ENDING, NULL}))
            ok = path_join(&path, folder, names.paths[i], error) && inputs_add(inputs, path.text, error);
    file_list_free(&names);
    return unless_system_failed(ok, error);
}

bool golden_add_inputs(Inputs *inputs, const char *path, const char *name, const GoldenOptions *options, Error *error) {
    Path folder;
    return inputs_add(inputs, path, error) && add_named_files(inputs, path, options, error) &&
           path_join(&folder, options->golden, name, error) &&
           (options->update || add_goldens(inputs, folder.text, error));
}

static bool find_if_holds_input(const char *folder, const Inputs *inputs, bool *holds, Error *error) {
    FileList names = {0};
    Path target, path;
    if (links_follow(folder, &target) != 0) return true;
    bool ok = golden_folder_list(target.text, &names, error);
    for (int i = 0; ok && i < names.count; i++) {
        ok = path_join(&path, target.text, names.paths[i], error);
        *holds |= ok && inputs_find(inputs, path.text);
    }
    file_list_free(&names);
    return unless_system_failed(ok, error);
}

/* Only loading it tells the names of its shots, so that is left for the rare folder that holds an input. */
bool golden_guard_outputs(Inputs *inputs, const char *path, const char *name, const GoldenOptions *options,
                          Error *error) {
    ScriptTest test;
    CheckList unused = {0};
    bool at_risk = false;
    bool ok = begin_test(&test, path, name, options, error) &&
              find_if_holds_input(test.setting.failure_folder.text, inputs, &at_risk, error) &&
              (!options->update || find_if_holds_input(test.setting.golden_folder.text, inputs, &at_risk, error));
    if (ok && at_risk && file_kind(path) == FILE_REGULAR)
        ok = load_shots(&test, &unused, error) ? guard_shots(&test, inputs, error) : error->kind == ERROR_INPUT;
    check_list_free(&unused);
    end_test(&test);
    return ok;
}

bool golden_test_script(CheckList *checks, Inputs *inputs, const char *path, const char *name,
                        const GoldenOptions *options, Error *error) {
    ScriptTest test;
    const int first = checks->count;
    const bool rendered = begin_test(&test, path, name, options, error) && load_shots(&test, checks, error) &&
                          guard_shots(&test, inputs, error) && render_shots(&test, error);
    if (!rendered) check_list_truncate(checks, first); /* shots that were never drawn have not passed */
    const GoldenFolder folder = {test.setting.golden_folder.text, name, &test.file_names, inputs, options->update};
    const bool ok = rendered && golden_folder_report_unused(&folder, checks, error);
    end_test(&test);
    return ok;
}
