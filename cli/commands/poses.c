#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/common/scene_input.h"
#include "cli/output/pose_formats.h"

static bool write_files(const Scene *scene, const Selection *selection, const Options *options, Error *error) {
    Inputs inputs = {0};
    const bool ok = inputs_add_scene(&inputs, options->inputs[0], scene, error) &&
                    (options->pose_format == POSES_GLTF ? poses_write_gltf : poses_write_colmap)(
                        &scene->flight, selection, options->output, &inputs, error);
    inputs_free(&inputs);
    return ok;
}

static bool print_poses(const Scene *scene, const Selection *selection, const Options *options, Error *error) {
    const Flight *flight = &scene->flight;
    const bool with_depth = options->depth_format == DEPTH_NPY;
    if (with_depth && options->pose_format != POSES_NERFSTUDIO)
        return fail_input(error, "--depth-format npy is for --format nerfstudio, the only one that names depth maps");
    selection_warn_if_underground(selection, flight);
    if (options->pose_format == POSES_COLMAP || options->pose_format == POSES_GLTF)
        return write_files(scene, selection, options, error);
    if (options->output)
        return fail_input(error,
                          "-o is for --format colmap or gltf; other poses go to standard output, so redirect it");
    if (options->pose_format == POSES_NERFSTUDIO) return poses_print_nerfstudio(flight, selection, with_depth, error);
    return poses_print_lines(flight, selection, error);
}

Status command_poses(const Options *options) {
    Selection selection = {0};
    Error error;
    overfly_scene *scene = scene_open(options->inputs[0], &options->source, &error);
    const bool ok = scene && selection_make(&selection, &options->frames, overfly_frame_count(scene), &error) &&
                    print_poses(scene_contents(scene), &selection, options, &error) &&
                    terrain_check_reads(&scene_contents(scene)->terrain, &error);
    free(selection.frames);
    overfly_close(scene);
    return ok ? STATUS_DONE : console_error(&error);
}
