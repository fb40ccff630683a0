#include "cli/checks/golden.h"

#include "cli/console.h"
#include "cli/file_list.h"
#include "cli/output/frame_stamp.h"
#include "cli/scene_input.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/fingerprint.h"
#include "core/os/output_file.h"
#include "raster/pipeline.h"

enum { MANY_GOLDENS = 100 };

typedef struct {
    const Options *options;
    const char *script_path, *name;
    Path golden_folder, failure_folder;
    Scene scene;
    uint64_t fingerprint;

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
           path_format(&paths->actual, error, "%s/%s.actual.png", test->failure_folder.text, shot) &&
           path_format(&paths->diff, error, "%s/%s.diff.png", test->failure_folder.text, shot);
}

/* Says what a mismatch is most likely down to, from the golden's stamp. */
static bool name_the_cause(const ScriptTest *test, Check *check, Bytes golden, Error *error) {
    FrameStamp stamp;
    if (!frame_stamp_read(golden, &stamp)) return true;
    if (stamp.pixel_revision != PIXEL_REVISION)
        return check_say(
            check, CHECK_FAILED, error,
            "the golden is of pixel revision %d, and this Overfly draws revision %d: look, then run with --update",
            stamp.pixel_revision, PIXEL_REVISION);
    return stamp.fingerprint == test->fingerprint ||
           check_say(check, CHECK_FAILED, error,
                     "the script, an override or the terrain has changed since the golden was made");
}

static bool compare_with_golden(const ScriptTest *test, Check *check, const Image *actual, const ShotPaths *paths,
                                Error *error) {
    const Options *options = test->options;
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
            ok = name_the_cause(test, check, file, error) &&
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

static void warn_if_blank(const ScriptTest *test, const Check *check, const Frame *frame) {
    const size_t size = 3 * grid_size(frame->view.width, frame->view.height);
    if (memcmp(frame->color, frame->color + 3, size - 3) == 0)
        console_complain("warning: %s/%s is all one colour; is any terrain in view?", test->name, check->name);
}

static bool test_shot(const ScriptTest *test, Check *check, const Frame *frame, Error *error) {
    const Image actual = {frame->view.width, frame->view.height, 3, SAMPLE_U8, frame->color, 0};
    ShotPaths paths;
    if (!find_paths(test, check->name, &paths, error) || !compare_with_golden(test, check, &actual, &paths, error))
        return false;
    if (!check_is_good(check) && !test->options->update)
        return frame_write_png(paths.actual.text, frame, frame->color, test->fingerprint, error) &&
               check_keep(check, &check->actual, paths.actual.text, error);
    if (!check_is_good(check)) {
        if (!check->measured) check->message = NULL;
        warn_if_blank(test, check, frame);
        if (!frame_write_png(paths.golden.text, frame, frame->color, test->fingerprint, error) ||
            !check_say(check, CHECK_UPDATED, error, "wrote %s", paths.golden.text))
            return false;
    }
    /* What an earlier failure of this shot left would now mislead. */
    return file_kind(paths.actual.text) != FILE_REGULAR ||
           (file_remove(paths.actual.text, error) && file_remove(paths.diff.text, error));
}

static bool test_frame(void *context, const Frame *frame, int position, Error *error) {
    const ScriptTest *test = context;
    for (int shot = test->first_shot[position]; shot < test->first_shot[position + 1]; shot++)
        if (!test_shot(test, &test->checks[shot], frame, error) && !check_break(&test->checks[shot], error, error))
            return false;
    return true;
}

static bool check_shot_names(const ScriptTest *test, Error *error) {
    const Flight *flight = &test->scene.flight;
    for (int i = 0; i < flight->shot_count; i++)
        if (strpbrk(flight->shots[i].name, "/\\") || text_equal(flight->shots[i].name, ".."))
            return fail_input(error, "%s: the shot name \"%s\" would leave its folder; a name cannot hold / or \\",
                              test->script_path, flight->shots[i].name);
    if (test->file_names.count == test->shot_count) return true;
    for (int i = 0; i < flight->shot_count; i++)
        for (int j = 0; j < i; j++)
            if (text_equal(flight->shots[i].name, flight->shots[j].name))
                return fail_input(error, "%s: two shots are named \"%s\", and would share a golden", test->script_path,
                                  flight->shots[i].name);
    return true;
}

/* A script with no named shots has one for every frame. */
static bool list_shots(ScriptTest *test, CheckList *checks, Error *error) {
    const Flight *flight = &test->scene.flight;
    test->shot_count = flight->shot_count ? flight->shot_count : flight->frame_count;
    if (!flight->shot_count && test->options->update && test->shot_count > MANY_GOLDENS)
        console_complain("warning: %s names no shot, so each of its %d frames is a golden; give a step a \"name\" to "
                         "test only its last",
                         test->script_path, test->shot_count);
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

static bool is_ours(const char *path) {
    Bytes file;
    FrameStamp stamp;
    Error ignored;
    if (!file_read(path, &file, &ignored)) return false;
    const bool ours = frame_stamp_read(file, &stamp);
    free(file.data);
    return ours;
}

static bool report_unused(const ScriptTest *test, CheckList *checks, const char *file_name, Error *error) {
    Path path;
    Check *check = check_add(checks, test->name, file_name, error);
    if (!check || !path_join(&path, test->golden_folder.text, file_name, error)) return false;
    const bool ours = is_ours(path.text);
    if (ours && test->options->update)
        return file_remove(path.text, error) && check_say(check, CHECK_REMOVED, error, "no shot used %s", path.text);
    return check_keep(check, &check->expected, path.text, error) &&
           check_say(check, CHECK_FAILED, error, "no shot uses this golden; delete it%s",
                     ours ? ", or run with --update" : "");
}

static bool find_unused_goldens(const ScriptTest *test, CheckList *checks, Error *error) {
    if (file_kind(test->golden_folder.text) != FILE_FOLDER) return true;
    FileList goldens = {0};
    bool ok =
        file_list_search(&goldens, test->golden_folder.text, "", (const char *[]){".png", NULL}, ANY_DEPTH, error);
    for (int i = 0; ok && i < goldens.count; i++)
        ok = file_list_has(&test->file_names, goldens.paths[i]) || report_unused(test, checks, goldens.paths[i], error);
    file_list_free(&goldens);
    return ok;
}

static bool render_shots(ScriptTest *test, Error *error) {
    Renderer renderer;
    const bool ok = renderer_init(&renderer, &test->scene, &test->options->render, error) &&
                    scene_fingerprint(&test->scene, test->options->render.threads, &test->fingerprint, error) &&
                    pipeline_run(&renderer, test->frames, test->frame_count,
                                 &(FrameSink){.finish = test_frame, .context = test}, error);
    renderer_free(&renderer);
    return ok;
}

bool golden_test_script(CheckList *checks, const char *path, const char *name, const Options *options, Error *error) {
    ScriptTest test = {.options = options, .script_path = path, .name = name};
    const int first = checks->count;
    const bool rendered =
        path_join(&test.golden_folder, options->golden, name, error) &&
        path_join(&test.failure_folder, options->output ? options->output : "failures", name, error) &&
        scene_open(&test.scene, path, options, error) && list_shots(&test, checks, error) && render_shots(&test, error);
    if (!rendered) check_list_truncate(checks, first); /* shots that were never drawn have not passed */
    const bool ok = rendered && find_unused_goldens(&test, checks, error);
    file_list_free(&test.file_names);
    arena_free(&test.arena);
    scene_free(&test.scene);
    return ok;
}
