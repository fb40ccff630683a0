#include "cli/checks/golden.h"

#include "cli/checks/golden_folder.h"
#include "cli/common/console.h"
#include "cli/common/scene_input.h"
#include "cli/output/frame_stamp.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/os/links.h"
#include "core/os/output_file.h"

enum { MANY_GOLDENS = 100 };
#define ACTUAL_ENDING ".actual.png"
#define DIFF_ENDING ".diff.png"

typedef struct {
    const GoldenOptions *options;
    const char *script_path, *name;
    Path golden_folder, failure_folder;
    overfly_scene *scene;
    Origin origin;
    const Inputs *inputs;

    Check *checks; /* one for each shot, in order */
    int shot_count;
    int *frames;     /* those that the shots show, each once */
    int *first_shot; /* of each of those frames; one more entry ends the last */
    int frame_count;
    FileList file_names; /* of the goldens that the shots use */
    Arena arena;
} ScriptTest;

typedef struct {
    Path golden, actual, diff;
} ShotPaths;

static bool find_paths(const ScriptTest *test, const char *shot, ShotPaths *paths, Error *error) {
    return path_format(&paths->golden, error, "%s/%s.png", test->golden_folder.text, shot) &&
           path_format(&paths->actual, error, "%s/%s" ACTUAL_ENDING, test->failure_folder.text, shot) &&
           path_format(&paths->diff, error, "%s/%s" DIFF_ENDING, test->failure_folder.text, shot);
}

/* Says what a mismatch is most likely down to, from the golden's stamp. */
static bool name_the_cause(const ScriptTest *test, Check *check, int frame, Bytes golden, Error *error) {
    static const char *const changes[] = {
        [SCENE_MOVED] = "the camera has moved since the golden was made: the terrain has changed its place on the map, "
                        "or this Overfly has corrected the flight",
        [SCENE_OTHER] = "the script, an override or the terrain has changed since the golden was made"};
    FrameStamp stamp;
    if (!frame_stamp_read(golden, &stamp)) return true;
    if (!origin_has_look(&test->origin, &stamp) &&
        !check_say(
            check, CHECK_FAILED, error,
            "the golden is of pixel revision %d, and this Overfly draws revision %d: look, then run with --update",
            stamp.pixel_revision, PIXEL_REVISION))
        return false;
    const SceneMatch match = origin_match(&test->origin, &stamp, frame);
    return match == SCENE_SAME || check_say(check, CHECK_FAILED, error, "%s", changes[match]);
}

static bool compare_with_golden(const ScriptTest *test, Check *check, int frame, const Image *actual,
                                const ShotPaths *paths, Error *error) {
    const GoldenOptions *options = test->options;
    if (file_kind(paths->golden.text) == FILE_MISSING)
        return check_say(check, CHECK_FAILED, error,
                         "there is no golden %s; to make it, run the same command with --update%s", paths->golden.text,
                         file_kind(options->golden) == FILE_MISSING ? "; if your goldens are elsewhere, give --golden"
                                                                    : "");
    Bytes file;
    if (!check_keep(check, &check->expected, paths->golden.text, error) || !file_read(paths->golden.text, &file, error))
        return false;
    Image expected;
    bool ok;
    if (image_decode(file, &expected, error)) {
        ok = check_images(check, &expected, actual, &options->allowance, error);
        if (ok && check->outcome == CHECK_FAILED && !options->update)
            ok = name_the_cause(test, check, frame, file, error) &&
                 (!check->measured ||
                  check_write_diff(check, &expected, actual, options->allowance.tolerance, paths->diff.text, error));
    } else {
        ok = error->kind == ERROR_INPUT && check_say(check, CHECK_BAD_INPUT, error, "%s: %s; --update replaces it",
                                                     paths->golden.text, error->message);
    }
    free(expected.samples);
    free(file.data);
    return ok;
}

static void warn_if_blank(const ScriptTest *test, const Check *check, const overfly_frame *frame) {
    const size_t size = 3 * grid_size(frame->width, frame->height);
    const uint8_t *rgb = frame->images->color.pixels;
    if (memcmp(rgb, rgb + 3, size - 3) == 0)
        console_complain("warning: %s/%s is all one colour; is any terrain in view?", test->name, check->name);
}

static bool test_shot(const ScriptTest *test, Check *check, const overfly_frame *frame, Error *error) {
    const Image actual = {frame->width, frame->height, 3, SAMPLE_U8, frame->images->color.pixels, 0};
    ShotPaths paths;
    if (!find_paths(test, check->name, &paths, error) ||
        !compare_with_golden(test, check, frame->number, &actual, &paths, error))
        return false;
    if (!check_is_good(check) && !test->options->update)
        return frame_write_png(paths.actual.text, frame, PASS_COLOR, &test->origin, false, error) &&
               check_keep(check, &check->actual, paths.actual.text, error);
    if (!check_is_good(check)) {
        if (!check->measured) check->message = NULL;
        warn_if_blank(test, check, frame);
        if (!inputs_check_output(test->inputs, paths.golden.text, error) ||
            !frame_write_png(paths.golden.text, frame, PASS_COLOR, &test->origin, true, error) ||
            !check_say(check, CHECK_UPDATED, error, "wrote %s", paths.golden.text))
            return false;
    }
    /* What an earlier failure of this shot left would now mislead. */
    return file_kind(paths.actual.text) != FILE_REGULAR ||
           (file_remove(paths.actual.text, error) && file_remove(paths.diff.text, error));
}

static bool test_frame(void *context, const overfly_frame *frame, Error *error) {
    const ScriptTest *test = context;
    for (int shot = test->first_shot[frame->index]; shot < test->first_shot[frame->index + 1]; shot++)
        if (!test_shot(test, &test->checks[shot], frame, error) && !check_break(&test->checks[shot], error, error))
            return false;
    return true;
}

static bool check_shot_names(const ScriptTest *test, Error *error) {
    const Flight *flight = &scene_contents(test->scene)->flight;
    for (int i = 0; i < flight->shot_count; i++)
        if (strpbrk(flight->shots[i].name, "/\\") || text_equal(flight->shots[i].name, ".."))
            return fail_input(error, "%s: the shot name \"%s\" would leave its folder; a name cannot hold / or \\",
                              test->script_path, flight->shots[i].name);
    if (test->file_names.count == test->shot_count) return true;
    bool *taken = memory_new((size_t)test->file_names.count, sizeof *taken, error);
    bool ok = taken != NULL;
    for (int i = 0; ok && i < flight->shot_count; i++) {
        Path file_name;
        if (!(ok = path_format(&file_name, error, "%s.png", flight->shots[i].name))) break;
        const int index = file_list_index(&test->file_names, file_name.text);
        ok = !taken[index] || fail_input(error, "%s: two shots are named \"%s\", and would share a golden",
                                         test->script_path, flight->shots[i].name);
        taken[index] = true;
    }
    free(taken);
    return ok;
}

/* A script with no named shots has one for every frame. */
static bool list_shots(ScriptTest *test, CheckList *checks, Error *error) {
    const Flight *flight = &scene_contents(test->scene)->flight;
    test->shot_count = flight->shot_count ? flight->shot_count : flight->frame_count;
    test->frames = arena_new(&test->arena, (size_t)test->shot_count, sizeof(int), error);
    test->first_shot = arena_new(&test->arena, (size_t)test->shot_count + 1, sizeof(int), error);
    if (!test->frames || !test->first_shot) return false;
    for (int i = 0; i < test->shot_count; i++) {
        char numbered[32];
        snprintf(numbered, sizeof numbered, "frame_%06d", i);
        const Shot shot = flight->shot_count ? flight->shots[i] : (Shot){numbered, i};
        Path file_name;
        if (!check_add(checks, test->name, shot.name, error) || !path_format(&file_name, error, "%s.png", shot.name) ||
            !file_list_add(&test->file_names, file_name.text, error))
            return false;
        if (i == 0 || shot.frame != test->frames[test->frame_count - 1]) test->frames[test->frame_count++] = shot.frame;
        test->first_shot[test->frame_count] = i + 1;
    }
    test->checks = checks->items + checks->count - test->shot_count;
    file_list_sort(&test->file_names);
    return check_shot_names(test, error);
}

static void warn_if_many(const ScriptTest *test) {
    if (!scene_contents(test->scene)->flight.shot_count && test->options->update && test->shot_count > MANY_GOLDENS)
        console_complain("warning: %s names no shot, so each of its %d frames is a golden; give a step a \"name\" to "
                         "test only its last",
                         test->script_path, test->shot_count);
}

static bool render_shots(ScriptTest *test, Error *error) {
    const FrameWork work = {.scene = test->scene,
                            .options = options_with_progress(test->options->source),
                            .gpu = test->options->gpu,
                            .finish = test_frame,
                            .context = test};
    warn_if_many(test);
    /* The back ends share their goldens. */
    return origin_find(&test->origin, scene_contents(test->scene), BACKEND_CPU, test->options->source->threads,
                       error) &&
           frames_draw(&work, test->frames, test->frame_count, error);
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

/* A golden is an output with --update, and otherwise an input. */
static bool guard_shots(ScriptTest *test, Inputs *inputs, Error *error) {
    const bool update = test->options->update;
    test->inputs = inputs;
    ShotPaths paths;
    bool ok = inputs_add_scene(inputs, test->script_path, scene_contents(test->scene), error);
    for (int i = 0; ok && !update && i < test->shot_count; i++)
        ok = find_paths(test, test->checks[i].name, &paths, error) && inputs_add(inputs, paths.golden.text, error);
    for (int i = 0; ok && i < test->shot_count; i++)
        ok = find_paths(test, test->checks[i].name, &paths, error) &&
             (!update || guard_golden(inputs, paths.golden.text, error)) &&
             inputs_check_output(inputs, paths.actual.text, error) &&
             inputs_check_output(inputs, paths.diff.text, error);
    return ok;
}

/* Call end_test afterwards, whatever the result. */
static bool begin_test(ScriptTest *test, const char *path, const char *name, const GoldenOptions *options,
                       Error *error) {
    *test = (ScriptTest){.options = options, .script_path = path, .name = name};
    return path_join(&test->golden_folder, options->golden, name, error) &&
           path_join(&test->failure_folder, options->failures, name, error);
}

static bool load_shots(ScriptTest *test, CheckList *checks, Error *error) {
    test->scene = scene_open(test->script_path, test->options->source, error);
    return test->scene && list_shots(test, checks, error);
}

static void end_test(ScriptTest *test) {
    file_list_free(&test->file_names);
    arena_free(&test->arena);
    overfly_close(test->scene);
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
        if (!path_has_any_extension(names.paths[i], (const char *[]){ACTUAL_ENDING, DIFF_ENDING, NULL}))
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
              find_if_holds_input(test.failure_folder.text, inputs, &at_risk, error) &&
              (!options->update || find_if_holds_input(test.golden_folder.text, inputs, &at_risk, error));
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
    const GoldenFolder folder = {test.golden_folder.text, name, &test.file_names, inputs, options->update};
    const bool ok = rendered && golden_folder_report_unused(&folder, checks, error);
    end_test(&test);
    return ok;
}
