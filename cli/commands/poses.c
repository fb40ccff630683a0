#include "cli/console.h"
#include "cli/output/pose_formats.h"
#include "cli/scene_input.h"

static bool print_poses(const Flight *flight, const Selection *selection, const Options *options, Error *error) {
    selection_warn_if_underground(selection, flight);
    if (options->pose_format == POSES_COLMAP) return poses_write_colmap(flight, selection, options->output, error);
    if (options->output)
        return fail_input(error, "-o is for --format colmap; other poses go to standard output, so redirect it");
    return (options->pose_format == POSES_NERFSTUDIO ? poses_print_nerfstudio : poses_print_lines)(flight, selection,
                                                                                                   error);
}

Status command_poses(const Options *options) {
    Scene scene;
    Selection selection = {0};
    Error error;
    const bool ok = scene_open(&scene, options->inputs[0], options, &error) &&
                    selection_make(&selection, options, scene.flight.frame_count, &error) &&
                    print_poses(&scene.flight, &selection, options, &error);
    free(selection.frames);
    scene_free(&scene);
    return ok ? STATUS_DONE : console_error(&error);
}
