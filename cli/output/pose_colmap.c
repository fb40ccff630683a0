#include "cli/output/pose_formats.h"

#include "cli/common/console.h"
#include "core/base/text.h"
#include "core/camera/matrices.h"
#include "core/os/output_file.h"

typedef struct {
    char text[400];
} CameraText;

/* Its model, size and parameters. COLMAP's pixel centres are at halves, and only its fullest model has k3. */
static CameraText describe_camera(const Optics *optics) {
    static const double no_distortion[5];
    const double *k = optics->distortion ? optics->distortion : no_distortion;
    const double parameters[] = {optics->focal.x,
                                 optics->focal.y,
                                 optics->centre.x + 0.5,
                                 optics->centre.y + 0.5,
                                 k[0],
                                 k[1],
                                 k[2],
                                 k[3],
                                 k[4],
                                 0,
                                 0,
                                 0};
    static const struct {
        const char *name;
        int count;
    } models[] = {{"PINHOLE", 4}, {"OPENCV", 8}, {"FULL_OPENCV", 12}};
    const int model = k[4] != 0 ? 2 : optics->distortion != NULL;
    CameraText camera;
    snprintf(camera.text, sizeof camera.text, "%s %d %d", models[model].name, optics->width, optics->height);
    for (int i = 0; i < models[model].count; i++)
        text_append(camera.text, sizeof camera.text, " %s", text_of_number(parameters[i]).text);
    return camera;
}

/* Each change of lens starts a new camera. */
static void print_model(const Flight *flight, const Selection *selection, OutputFile *cameras,
                        const char *camera_prefix, OutputFile *images) {
    CameraText last = {""};
    output_print(cameras, "# CAMERA_ID MODEL WIDTH HEIGHT FX FY CX CY\n");
    output_print(images, "# IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME, then a line of points, which is empty\n");
    for (int i = 0, camera = 0; i < selection->count && !images->failure; i++) {
        const int frame = selection->frames[i];
        const Pose pose = flight_pose(flight, frame);
        const Optics optics = optics_of(&flight->lens, &pose, 0);
        const CameraText lens = describe_camera(&optics);
        if (!text_equal(lens.text, last.text)) output_print(cameras, "%s%d %s\n", camera_prefix, ++camera, lens.text);
        last = lens;
        const Matrix to_camera = matrix_world_to_camera(&pose);
        double numbers[7] = {[4] = to_camera.m[0][3], to_camera.m[1][3], to_camera.m[2][3]};
        matrix_quaternion(&to_camera, numbers);
        output_print(images, "%d", i + 1); /* COLMAP wants them with no gaps */
        for (int j = 0; j < COUNT_OF(numbers); j++)
            output_print(images, " %s", text_of_number(numbers[j]).text);
        output_print(images, " %d frame_%06d.png\n\n", camera, frame);
    }
}

bool poses_write_colmap(const Flight *flight, const Selection *selection, const char *folder, const Inputs *inputs,
                        Error *error) {
    if (flight->lens.projection != PERSPECTIVE)
        return fail_input(error, "COLMAP has no %s camera; --format nerfstudio or jsonl describes one",
                          PROJECTION_NAMES[flight->lens.projection]);
    if (!folder) {
        OutputFile console = {.stream = stdout};
        print_model(flight, selection, &console, "# ", &console);
        return console_check(error);
    }
    static const char *const names[] = {"cameras.txt", "images.txt", "points3D.txt"};
    Path paths[3];
    OutputFile files[3];
    for (int i = 0; i < 3; i++)
        if (!path_join(&paths[i], folder, names[i], error) || !inputs_check_output(inputs, paths[i].text, error))
            return false;
    int opened = 0;
    while (opened < 3 && output_open(&files[opened], paths[opened].text, error))
        opened++;
    bool ok = opened == 3;
    if (ok) print_model(flight, selection, &files[0], "", &files[1]);
    for (int i = 0; i < opened; i++) {
        if (ok)
            ok = output_commit(&files[i], error);
        else
            output_discard(&files[i]);
    }
    return ok;
}
