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

/* A camera, as nerfstudio has it. Its pixel centres are at halves. */
enum { FOCAL_X, FOCAL_Y, CENTRE_X, CENTRE_Y, FIRST_COEFFICIENT, PARAMETER_COUNT = FIRST_COEFFICIENT + 5 };
static const char *const PARAMETER_NAMES[PARAMETER_COUNT] = {"fl_x", "fl_y", "cx", "cy", "k1", "k2", "p1", "p2", "k3"};

typedef struct {
    double of[PARAMETER_COUNT];
} Parameters;

static Parameters parameters_at(const Flight *flight, int frame) {
    const Optics optics = flight_optics(flight, frame);
    /* Its equirectangular focal lengths are pixels to a half turn. */
    const Pair focal = optics.projection == EQUIRECTANGULAR ? (Pair){optics.width / 2.0, optics.height} : optics.focal;
    Parameters parameters = {{focal.x, focal.y, optics.centre.x + 0.5, optics.centre.y + 0.5}};
    for (int i = FIRST_COEFFICIENT; optics.distortion && i < PARAMETER_COUNT; i++)
        parameters.of[i] = optics.distortion[i - FIRST_COEFFICIENT];
    return parameters;
}

/* nerfstudio lets what is at the top override the frames, so each group of parameters is there only if it is fixed. */
typedef enum { OF_FOCAL, OF_CENTRE, OF_DISTORTION, GROUP_COUNT } Group;

typedef struct {
    bool of[GROUP_COUNT];
} Changes;

static Group group_of(int parameter) {
    return parameter <= FOCAL_Y ? OF_FOCAL : parameter <= CENTRE_Y ? OF_CENTRE : OF_DISTORTION;
}

static Changes find_changes(const Flight *flight, const Selection *selection, const Parameters *first) {
    Changes changing = {0};
    for (int i = 0; i < selection->count; i++) {
        const Parameters own = parameters_at(flight, selection->frames[i]);
        for (int j = 0; j < PARAMETER_COUNT; j++)
            changing.of[group_of(j)] |= own.of[j] != first->of[j];
    }
    return changing;
}

/* Camera to world, with OpenGL's camera axes (right, up, back), in the world (east, north, up). */
static bool print_nerfstudio_frame(const Flight *flight, int frame, Changes changing, bool with_depth, Error *error) {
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
    const Parameters parameters = parameters_at(flight, frame);
    for (int i = 0; i < PARAMETER_COUNT; i++)
        if (i <= FOCAL_Y || changing.of[group_of(i)]) json_number(entry, PARAMETER_NAMES[i], parameters.of[i]);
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
    static const char *const models[] = {
        [PERSPECTIVE] = "OPENCV", [ORTHOGRAPHIC] = "ORTHOPHOTO", [EQUIRECTANGULAR] = "EQUIRECTANGULAR"};
    const Lens *lens = &flight->lens;
    if (!models[lens->projection])
        return fail_input(error, "nerfstudio has no %s camera; it takes an equirectangular one",
                          PROJECTION_NAMES[lens->projection]);
    printf("{\"camera_model\":\"%s\",\"w\":%d,\"h\":%d,", models[lens->projection], lens->width, lens->height);
    const Parameters first = parameters_at(flight, 0);
    const Changes changing = find_changes(flight, selection, &first);
    const int count = flight_optics(flight, 0).distortion ? PARAMETER_COUNT : FIRST_COEFFICIENT;
    for (int i = 0; i < count; i++)
        if (!changing.of[group_of(i)]) printf("\"%s\":%s,", PARAMETER_NAMES[i], text_of_number(first.of[i]).text);
    puts("\"frames\":[");
    for (int i = 0; i < selection->count; i++) {
        if (i) putchar(',');
        if (!print_nerfstudio_frame(flight, selection->frames[i], changing, with_depth, error)) return false;
    }
    puts("]}");
    return true;
}
