#include "cli/output/pose_formats.h"

#include "cli/common/console.h"
#include "core/base/text.h"
#include "core/camera/matrices.h"
#include "core/scene_json.h"

bool poses_print_lines(const Flight *flight, const Selection *selection, Error *error) {
    for (int i = 0; i < selection->count; i++)
        if (!console_print_owned(flight_pose_json(flight, selection->frames[i], error), error)) return false;
    return true;
}

/* Camera to world, with OpenGL's camera axes (right, up, back), in the world (east, north, up). */
static bool print_nerfstudio_frame(const Flight *flight, int frame, bool with_depth, Error *error) {
    const Pose pose = flight_pose(flight, frame);
    const Basis b = camera_basis(pose.angles);
    const Vec3 eye = pose.position;
    char name[32];
    snprintf(name, sizeof name, "frame_%06d.png", frame);
    JsonDocument document;
    const Json entry = json_begin(&document);
    json_text(entry, "file_path", name);
    snprintf(name, sizeof name, "depth_%06d.npy", frame);
    if (with_depth) json_text(entry, "depth_file_path", name);
    json_number(entry, "fl_x", lens_focal_length(&flight->lens, pose.fov_y));
    json_number(entry, "fl_y", lens_focal_length(&flight->lens, pose.fov_y));
    json_matrix(entry, "transform_matrix",
                (Matrix){{{b.right.x, b.up.x, -b.look.x, eye.x},
                          {b.right.z, b.up.z, -b.look.z, eye.z},
                          {b.right.y, b.up.y, -b.look.y, eye.y},
                          {0, 0, 0, 1}}},
                4);
    return console_print_json(&document, JSON_ONE_LINE, error);
}

/* The frames are printed one by one, so that a million of them need no memory. */
bool poses_print_nerfstudio(const Flight *flight, const Selection *selection, bool with_depth, Error *error) {
    const Lens *lens = &flight->lens;
    printf("{\"camera_model\":\"OPENCV\",\"w\":%d,\"h\":%d,\"cx\":%g,\"cy\":%g,", lens->width, lens->height,
           lens->width / 2.0, lens->height / 2.0);
    /* nerfstudio lets a focal length at the top override those of the frames. */
    const NumberText focal = text_of_number(lens_focal_length(lens, flight->start.fov_y));
    bool zooms = false;
    for (int i = 0; i < selection->count && !zooms; i++)
        zooms = flight_pose(flight, selection->frames[i]).fov_y != flight->start.fov_y;
    if (!zooms) printf("\"fl_x\":%s,\"fl_y\":%s,", focal.text, focal.text);
    puts("\"frames\":[");
    for (int i = 0; i < selection->count; i++) {
        if (i) putchar(',');
        if (!print_nerfstudio_frame(flight, selection->frames[i], with_depth, error)) return false;
    }
    puts("]}");
    return true;
}
