#include "cli/checks/shot.h"

#include "cli/checks/causes.h"
#include "cli/common/console.h"
#include "cli/output/frame_pixels.h"
#include "core/image/depth_files.h"
#include "core/os/output_file.h"

#include <string.h>

static const char *extension_of(Pass pass) {
    return pass == PASS_DEPTH ? ".pfm" : pass == PASS_FLOW ? ".flo" : ".png";
}

static bool is_picture(Pass pass) {
    return pass != PASS_DEPTH && pass != PASS_FLOW;
}

bool shot_check_name(const char *shot, Pass pass, Path *name, Error *error) {
    return path_format(name, error, "%s%s%s", shot, pass == PASS_COLOR ? "" : "_",
                       pass == PASS_COLOR ? "" : PASSES[pass].name);
}

bool shot_file_name(const char *shot, Pass pass, Path *name, Error *error) {
    Path stem;
    return shot_check_name(shot, pass, &stem, error) && path_format(name, error, "%s%s", stem.text, extension_of(pass));
}

bool shot_paths(const ShotSetting *setting, const char *shot, Pass pass, ShotPaths *paths, Error *error) {
    const char *golden = setting->golden_folder.text, *failures = setting->failure_folder.text;
    Path stem;
    return shot_check_name(shot, pass, &stem, error) &&
           path_format(&paths->golden, error, "%s/%s%s", golden, stem.text, extension_of(pass)) &&
           path_format(&paths->actual, error, "%s/%s" ACTUAL_MARK "%s", failures, stem.text, extension_of(pass)) &&
           path_format(&paths->diff, error, "%s/%s" DIFF_ENDING, failures, stem.text);
}

typedef struct {
    const ShotSetting *setting;
    const char *shot;
    Pass pass;
    const overfly_frame *frame;
    Check *check;
    Allowance allowance;
    ShotPaths paths;
    Recipe recipe;
} Trial;

/* As it would be read back from its file. */
static bool take_image(const Trial *trial, FramePixels *pixels, Error *error) {
    const overfly_frame *frame = trial->frame;
    if (is_picture(trial->pass)) return frame_pixels(frame, trial->pass, true, pixels, error);
    *pixels = (FramePixels){.image = {frame->width, frame->height, 1, SAMPLE_F32, frame->images->depth.pixels, 0}};
    if (trial->pass == PASS_DEPTH) return true;
    const bool ok = flow_to_image(frame->images->flow.pixels, frame->width, frame->height, &pixels->image, error);
    pixels->made = pixels->image.samples;
    return ok;
}

static bool write_pass(const Trial *trial, const char *path, bool as_golden, Error *error) {
    const overfly_frame *frame = trial->frame;
    if (is_picture(trial->pass))
        return frame_write_png(path, frame, trial->pass, &trial->setting->origin, as_golden ? trial->recipe.text : NULL,
                               error);
    const DepthHeader header = {DEPTH_PFM, frame->width, frame->height, 0};
    return (trial->pass == PASS_FLOW ? flow_write : depth_write)(path, &header,
                                                                 images_get(frame->images, trial->pass).pixels, error);
}

/* Depth and flow have no room to say what they were drawn from, so a picture of the same shot speaks for them. */
static bool read_witness(const Trial *trial, Bytes *png, Error *error) {
    ShotPaths paths;
    for (Pass pass = 0; pass < (Pass)NAMED_PASS_COUNT; pass++) {
        if (!shot_paths(trial->setting, trial->shot, pass, &paths, error)) return false;
        if (is_picture(pass) && file_kind(paths.golden.text) == FILE_REGULAR)
            return file_read(paths.golden.text, png, error) || error->kind == ERROR_INPUT;
    }
    return true;
}

static bool explain(const Trial *trial, Bytes file, const Image *expected, const Image *actual, Error *error) {
    const ShotSetting *setting = trial->setting;
    Check *check = trial->check;
    const double tolerance = trial->allowance.tolerance;
    const ImagePair pair = image_pair(expected, actual);
    Bytes witness = {0};
    const bool ok =
        (is_picture(trial->pass) || read_witness(trial, &witness, error)) &&
        causes_name(check,
                    &(Failure){setting->scene, &setting->origin, &trial->recipe, trial->frame->number, trial->pass,
                               is_picture(trial->pass) ? file : witness, check->measured ? &pair : NULL, tolerance},
                    error) &&
        (!check->measured || check_write_diff(check, expected, actual, tolerance, trial->paths.diff.text, error));
    const bool has_witness = is_picture(trial->pass) || witness.data;
    free(witness.data);
    return ok && (has_witness || check_say(check, CHECK_FAILED, error, "with a golden of color too, it could say why"));
}

static bool compare_with_golden(const Trial *trial, const Image *actual, Error *error) {
    const GoldenOptions *options = trial->setting->options;
    const char *path = trial->paths.golden.text;
    Check *check = trial->check;
    if (file_kind(path) == FILE_MISSING)
        return check_say(
            check, CHECK_FAILED, error, "there is no golden %s; to make it, run the same command with --update%s", path,
            file_kind(options->golden) == FILE_MISSING ? "; if your goldens are elsewhere, give --golden" : "");
    if (!check_keep(check, &check->expected, path, error)) return false;
    if (file_is_lfs_pointer(path)) return check_say(check, CHECK_BAD_INPUT, error, "%s: " LFS_HINT, path);
    Bytes file;
    if (!file_read(path, &file, error)) return false;
    Image expected;
    bool ok;
    if (image_decode(file, &expected, error))
        ok = check_images(check, &expected, actual, &trial->allowance, error) &&
             (check->outcome != CHECK_FAILED || options->update || explain(trial, file, &expected, actual, error));
    else
        ok = error->kind == ERROR_INPUT &&
             check_say(check, CHECK_BAD_INPUT, error, "%s: %s; --update replaces it", path, error->message);
    free(expected.samples);
    free(file.data);
    return ok;
}

static void warn_if_blank(const Check *check, const overfly_frame *frame) {
    const size_t size = 3 * grid_size(frame->width, frame->height);
    const uint8_t *rgb = frame->images->color.pixels;
    if (memcmp(rgb, rgb + 3, size - 3) == 0)
        console_complain("warning: %s/%s is all one colour; is any terrain in view?", check->suite, check->name);
}

static bool update_golden(const Trial *trial, Error *error) {
    Check *check = trial->check;
    const char *path = trial->paths.golden.text;
    if (!check->measured) check->message = NULL;
    if (trial->pass == PASS_COLOR) warn_if_blank(check, trial->frame);
    return inputs_check_output(trial->setting->inputs, path, error) && write_pass(trial, path, true, error) &&
           check_say(check, CHECK_UPDATED, error, "wrote %s", path);
}

bool shot_test(const ShotSetting *setting, const char *shot, Pass pass, const overfly_frame *frame, Check *check,
               Error *error) {
    Trial trial = {setting, shot, pass, frame, check, setting->options->allowance, .recipe = setting->recipe};
    if (pass == PASS_CLASS) trial.allowance.tolerance = 0; /* its values are names, not amounts */
    const ShotPaths *paths = &trial.paths;
    recipe_add_frame(&trial.recipe, setting->origin.scene, frame->number);
    FramePixels actual = {0};
    const bool was_compared = shot_paths(setting, shot, pass, &trial.paths, error) &&
                              take_image(&trial, &actual, error) && compare_with_golden(&trial, &actual.image, error);
    free(actual.made);
    if (!was_compared) return false;
    if (!check_is_good(check) && !setting->options->update)
        return write_pass(&trial, paths->actual.text, false, error) &&
               check_keep(check, &check->actual, paths->actual.text, error);
    if (!check_is_good(check) && !update_golden(&trial, error)) return false;
    /* What an earlier failure of this shot left would now mislead. */
    return file_kind(paths->actual.text) != FILE_REGULAR ||
           (file_remove(paths->actual.text, error) && file_remove(paths->diff.text, error));
}
