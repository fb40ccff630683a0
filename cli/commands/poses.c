#include "cli/console.h"
#include "cli/json_writer.h"
#include "cli/scene_input.h"
#include "cli/selection.h"
#include "core/flight/matrices.h"

static void add_matrix(Json parent, const char *key, Matrix matrix, int size) {
    const Json rows = json_array(parent, key);
    for (int row = 0; row < size; row++)
        json_numbers(rows, NULL, matrix.m[row], size);
}

static bool print_pose(const Flight *flight, int frame, Error *error) {
    const Pose pose = flight_pose(flight, frame);
    const Basis basis = camera_basis(pose.angles);
    JsonDocument document;
    const Json line = json_begin(&document);
    json_number(line, "frame", frame);
    json_number(line, "time", frame / flight->fps);
    json_vector(line, "position", pose.position);
    json_vector(line, "right", basis.right);
    json_vector(line, "up", basis.up);
    json_vector(line, "look", basis.look);
    json_number(line, "yaw", pose.angles.yaw);
    json_number(line, "pitch", pose.angles.pitch);
    json_number(line, "roll", pose.angles.roll);
    json_number(line, "fov_y", pose.fov_y);
    const char *name = flight_shot_name(flight, frame);
    if (name) json_text(line, "name", name);

    const Matrix view = matrix_view(&pose), projection = matrix_projection(&flight->lens, pose.fov_y);
    add_matrix(line, "view", view, 4);
    add_matrix(line, "projection", projection, 4);
    add_matrix(line, "view_projection", matrix_product(&view, &projection), 4);
    const Json opencv = json_object(line, "opencv");
    add_matrix(opencv, "intrinsics", matrix_intrinsics(&flight->lens, pose.fov_y), 3);
    add_matrix(opencv, "world_to_camera", matrix_world_to_camera(&pose), 4);
    return json_print(&document, JSON_ONE_LINE, error);
}

Status command_poses(const Options *options) {
    Scene scene;
    Selection selection = {0};
    Error error;
    bool ok = scene_open(&scene, options->inputs[0], options, &error) &&
              selection_make(&selection, options, scene.flight.frame_count, &error);
    selection_warn_if_underground(&selection, &scene.flight);
    for (int i = 0; ok && i < selection.count; i++)
        ok = print_pose(&scene.flight, selection.frames[i], &error);
    free(selection.frames);
    scene_free(&scene);
    return ok ? STATUS_DONE : console_error(&error);
}
