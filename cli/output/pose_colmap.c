#include "cli/output/pose_formats.h"

#include "cli/common/console.h"
#include "core/base/text.h"
#include "core/camera/matrices.h"
#include "core/os/output_file.h"

/* Each change of zoom starts a new camera. COLMAP's pixel centres are at halves. */
static void print_model(const Flight *flight, const Selection *selection, OutputFile *cameras,
                        const char *camera_prefix, OutputFile *images) {
    const Lens *lens = &flight->lens;
    double fov_y = 0;
    output_print(cameras, "# CAMERA_ID MODEL WIDTH HEIGHT FX FY CX CY\n");
    output_print(images, "# IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME, then a line of points, which is empty\n");
    for (int i = 0, camera = 0; i < selection->count && !images->failure; i++) {
        const int frame = selection->frames[i];
        const Pose pose = flight_pose(flight, frame);
        const NumberText focal = text_of_number(lens_focal_length(lens, pose.fov_y));
        if (pose.fov_y != fov_y)
            output_print(cameras, "%s%d PINHOLE %d %d %s %s %g %g\n", camera_prefix, ++camera, lens->width,
                         lens->height, focal.text, focal.text, lens->width / 2.0, lens->height / 2.0);
        fov_y = pose.fov_y;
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
