#include "cli/checks/backends.h"

#include "cli/checks/results.h"
#include "cli/common/scene_input.h"
#include "cli/common/selection.h"
#include "cli/d3d11/helper.h"
#include "core/image/png_writer.h"

#include <string.h>

/* Two frames agree when these shares of the pixels, or this many pixels, are not passed. */
#define MOST_COVERAGE 1e-4
#define MOST_COLOR 2e-4
#define MOST_DEPTH 3e-3
#define ALWAYS_ALLOWED 8
#define COLOR_TOLERANCE 2
#define DEPTH_TOLERANCE 1e-3 /* relative */

typedef struct {
    const ContestOptions *options;
    CheckList *checks;
    FrameWork on_cpu;
    const overfly_frame *gpu_frame;
} Contest;

/* A frame's pictures: the three side by side, and each back end's own, which a report is made from. */
typedef enum { SIDE_BY_SIDE, OF_CPU, OF_GPU, PICTURE_KINDS } PictureKind;

static bool name_picture(const Contest *contest, PictureKind kind, int frame, Path *path, Error *error) {
    static const char *const subfolders[PICTURE_KINDS] = {"", "cpu/", "d3d11/"};
    return path_format(path, error, "%s/%sframe_%06d.png", contest->options->folder, subfolders[kind], frame);
}

static bool guard_outputs(const Contest *contest, const Selection *selection, const Inputs *inputs, Error *error) {
    const int kinds = contest->options->reporting.report ? PICTURE_KINDS : 1;
    Path path;
    for (int i = 0; i < selection->count; i++)
        for (int kind = 0; kind < kinds; kind++)
            if (!name_picture(contest, (PictureKind)kind, selection->frames[i], &path, error) ||
                !inputs_check_output(inputs, path.text, error))
                return false;
    return results_guard(&contest->options->reporting, inputs, error);
}

static Image image_of(const overfly_frame *frame) {
    return (Image){frame->width, frame->height, 3, SAMPLE_U8, frame->images->color.pixels, 0};
}

static bool judge_agreement(Check *check, const overfly_frame *cpu, const overfly_frame *gpu, bool decides,
                            Error *error) {
    const size_t pixels = grid_size(cpu->width, cpu->height);
    const float *cpu_depth = cpu->images->depth.pixels, *gpu_depth = gpu->images->depth.pixels;
    for (size_t i = 0; i < pixels; i++) {
        const float a = cpu_depth[i], b = gpu_depth[i];
        check->different_coverage += isinf(a) != isinf(b);
        check->different_depths += !isinf(a) && !isinf(b) && fabsf(a - b) > DEPTH_TOLERANCE * b;
    }
    const double all = (double)pixels, coverage = (double)check->different_coverage,
                 depths = (double)check->different_depths;
    const bool agrees = coverage <= max_double(MOST_COVERAGE * all, ALWAYS_ALLOWED) &&
                        depths <= max_double(MOST_DEPTH * all, ALWAYS_ALLOWED);
    return check_say(check, decides && !agrees ? CHECK_FAILED : check->outcome, error,
                     "coverage differs in %.0f (%.3g%%), depth in %.0f (%.3g%%)", coverage, 100 * coverage / all,
                     depths, 100 * depths / all);
}

static bool write_side_by_side(const Contest *contest, Check *check, const Image images[2], double tolerance,
                               Error *error) {
    const ImagePair pair = image_pair(&images[0], &images[1]);
    const int width = images->width, height = images->height;
    if (grid_size(width, height) * 9 > INT32_MAX / 2)
        return fail_input(error, "three frames of %d x %d side by side are past the limit of a PNG", width, height);
    uint8_t *difference = pair_difference_picture(&pair, tolerance, error);
    uint8_t *rgb = difference ? memory_new_bulk(grid_size(3 * width, height), 3, error) : NULL;
    const uint8_t *const panels[3] = {images[0].samples, images[1].samples, difference};
    for (int i = 0; rgb && i < 3 * height; i++)
        memcpy(rgb + 3 * grid_size(width, i), panels[i % 3] + 3 * grid_size(width, i / 3), 3 * (size_t)width);
    Path path;
    const bool ok = rgb && name_picture(contest, SIDE_BY_SIDE, contest->gpu_frame->number, &path, error) &&
                    png_write(path.text, &(PngSource){.rgb = rgb, .width = 3 * width, .height = height}, error) &&
                    check_keep(check, &check->diff, path.text, error);
    free(rgb);
    free(difference);
    return ok;
}

static bool keep_for_report(const Contest *contest, Check *check, const Image images[2], Error *error) {
    for (int i = 0; i < 2; i++) {
        Path path;
        if (!name_picture(contest, i ? OF_GPU : OF_CPU, contest->gpu_frame->number, &path, error) ||
            !png_write(path.text,
                       &(PngSource){.rgb = images[i].samples, .width = images[i].width, .height = images[i].height},
                       error) ||
            !check_keep(check, i ? &check->actual : &check->expected, path.text, error))
            return false;
    }
    return true;
}

static bool compare_frames(void *context, const overfly_frame *cpu_frame, Error *error) {
    const Contest *contest = context;
    const ContestOptions *options = contest->options;
    const Image images[2] = {image_of(cpu_frame), image_of(contest->gpu_frame)};
    const double pixels = (double)grid_size(images->width, images->height);
    const Allowance agreement = {.tolerance = COLOR_TOLERANCE,
                                 .max_pixels = max_double(MOST_COLOR * pixels, ALWAYS_ALLOWED)};
    const Allowance *allowance = options->allowance.given ? &options->allowance : &agreement;
    contest->checks->tolerance = allowance->tolerance;
    char name[32];
    snprintf(name, sizeof name, "frame_%06d", cpu_frame->number);
    Check *check = check_add(contest->checks, "", name, error);
    const bool ok = check && check_images(check, &images[0], &images[1], allowance, error) &&
                    judge_agreement(check, cpu_frame, contest->gpu_frame, !options->allowance.given, error) &&
                    write_side_by_side(contest, check, images, allowance->tolerance, error) &&
                    (!options->reporting.report || keep_for_report(contest, check, images, error));
    if (ok) results_print(contest->checks, contest->checks->count - 1, &options->reporting);
    return ok;
}

static bool draw_again_on_cpu(void *context, const overfly_frame *gpu_frame, Error *error) {
    Contest *contest = context;
    contest->gpu_frame = gpu_frame;
    return frames_draw(&contest->on_cpu, &gpu_frame->number, 1, error);
}

static bool draw_on_both(Contest *contest, overfly_scene *scene, const Selection *selection, Error *error) {
    static const bool passes[PASS_COUNT] = {[PASS_COLOR] = true, [PASS_DEPTH] = true};
    Helper helper = {0};
    const FrameWork on_gpu = {
        .scene = scene, .passes = passes, .gpu = &helper.link, .deliver = draw_again_on_cpu, .context = contest};
    contest->on_cpu = (FrameWork){.scene = scene, .passes = passes, .deliver = compare_frames, .context = contest};
    bool ok = helper_start(&helper, contest->options->reporting.quiet, error);
    if (ok) {
        snprintf(contest->checks->adapter, sizeof contest->checks->adapter, "%s", overfly_gpu_adapter(helper.link.gpu));
        ok = frames_draw(&on_gpu, selection->frames, selection->count, error);
    }
    helper_stop(&helper);
    return ok;
}

bool backends_compare(CheckList *checks, Inputs *inputs, const ContestOptions *options, Error *error) {
    Contest contest = {.options = options, .checks = checks};
    Selection selection = {0};
    overfly_scene *scene = scene_open(options->path, options->source, error);
    const bool ok = scene && selection_make(&selection, &options->frames, overfly_frame_count(scene), error) &&
                    inputs_add_scene(inputs, options->path, scene_contents(scene), error) &&
                    guard_outputs(&contest, &selection, inputs, error) &&
                    draw_on_both(&contest, scene, &selection, error);
    free(selection.frames);
    overfly_close(scene);
    return ok;
}
