/* glTF's x, y and z are our x, y and -z, and its camera looks along its own -z. */
#include "cli/output/pose_formats.h"

#include "cli/common/console.h"
#include "core/base/portable_math.h"
#include "core/base/version.h"
#include "core/os/output_file.h"
#include "core/scene_facts.h"

/* The animation's keys: one block of floats for each of these, one after another. */
enum { TIMES, PLACES, TURNS, ZOOMS, TRACK_COUNT };
static const struct {
    int size;
    const char *type, *path;
} TRACKS[TRACK_COUNT] = {[TIMES] = {1, "SCALAR", NULL},
                         [PLACES] = {3, "VEC3", "translation"},
                         [TURNS] = {4, "VEC4", "rotation"},
                         [ZOOMS] = {1, "SCALAR", "pointer"}};

#define POINTER_EXTENSION "KHR_animation_pointer"

typedef struct {
    int count;
    float *tracks[TRACK_COUNT];
    size_t size; /* of them all, in bytes */
    bool zooms, has_intrinsics;
} Keys;

/* Of the two quaternions for a turn, it takes the one nearer to the last, so that nothing spins between two keys. */
static void set_turn(float turn[4], const Pose *pose, const float *last) {
    const Basis b = camera_basis(pose->angles);
    double q[4];
    matrix_quaternion(
        &(Matrix){{{b.right.x, b.up.x, -b.look.x}, {b.right.y, b.up.y, -b.look.y}, {-b.right.z, -b.up.z, b.look.z}}},
        q);
    const double xyzw[4] = {q[1], q[2], q[3], q[0]};
    double agreement = 0;
    for (int i = 0; last && i < 4; i++)
        agreement += xyzw[i] * last[i];
    for (int i = 0; i < 4; i++)
        turn[i] = (float)(agreement < 0 ? -xyzw[i] : xyzw[i]);
}

static bool keys_make(Keys *keys, const Flight *flight, const Selection *selection, Error *error) {
    *keys = (Keys){.count = selection->count};
    for (int track = 0; track < TRACK_COUNT; track++)
        keys->size += grid_size(TRACKS[track].size, keys->count) * sizeof(float);
    if (!(keys->tracks[0] = memory_new(keys->size, 1, error))) return false;
    for (int track = 1; track < TRACK_COUNT; track++)
        keys->tracks[track] = keys->tracks[track - 1] + grid_size(TRACKS[track - 1].size, keys->count);
    for (int i = 0; i < keys->count; i++) {
        const Pose pose = flight_pose(flight, selection->frames[i]);
        float *place = keys->tracks[PLACES] + 3 * i, *turn = keys->tracks[TURNS] + 4 * i;
        keys->tracks[TIMES][i] = (float)(selection->frames[i] / flight->fps);
        place[0] = (float)pose.position.x;
        place[1] = (float)pose.position.y;
        place[2] = (float)-pose.position.z;
        set_turn(turn, &pose, i > 0 ? turn - 4 : NULL);
        keys->tracks[ZOOMS][i] = (float)(pose.view_height > 0 ? pose.view_height / 2 : pose.fov_y * RADIANS_PER_DEGREE);
        keys->has_intrinsics |= pose.intrinsics != NULL;
        keys->zooms |= keys->tracks[ZOOMS][i] != keys->tracks[ZOOMS][0];
    }
    return true;
}

/* Release it with free(). */
static char *data_uri(const uint8_t *bytes, size_t size, Error *error) {
    static const char start[] = "data:application/octet-stream;base64,";
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *uri = memory_new(sizeof start + (size + 2) / 3 * 4, 1, error);
    if (!uri) return NULL;
    char *next = uri + sprintf(uri, "%s", start);
    for (size_t at = 0; at < size; at += 3) {
        const size_t taken = size - at < 3 ? size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < taken; i++)
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *next++ = (char)(i <= taken ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    return uri;
}

static void add_floats(Json parent, const char *key, const float *values, int count) {
    const Json list = json_array(parent, key);
    for (int i = 0; i < count; i++)
        json_number(list, NULL, values[i]);
}

/* The first entry of a new list. */
static Json add_only(Json parent, const char *key) {
    return json_object(json_array(parent, key), NULL);
}

/* With no far plane, importers make up one that is too near for a landscape. */
static void add_camera(Json root, const Flight *flight, const Keys *keys) {
    const Lens *lens = &flight->lens;
    double beyond = 0;
    for (const float *place = keys->tracks[PLACES]; place < keys->tracks[TURNS]; place += 3)
        beyond = max_double(flight_depth_beyond_terrain(flight, (Vec3){place[0], place[1], place[2]}), beyond);

    const Json camera = add_only(root, "cameras"), node = add_only(root, "nodes");
    json_text(camera, "name", "Overfly");
    json_text(camera, "type", PROJECTION_NAMES[lens->projection]);
    const Json projection = json_object(camera, PROJECTION_NAMES[lens->projection]);
    const double aspect = (double)lens->width / lens->height, zoom = keys->tracks[ZOOMS][0];
    if (lens->projection == ORTHOGRAPHIC) {
        json_number(projection, "xmag", zoom * aspect * lens->pixel_aspect);
        json_number(projection, "ymag", zoom);
    } else {
        json_number(projection, "aspectRatio", aspect);
        json_number(projection, "yfov", zoom);
    }
    json_number(projection, "znear", lens->near);
    json_number(projection, "zfar", isinf(lens->far) ? beyond : lens->far);
    json_text(node, "name", "Overfly");
    json_number(node, "camera", 0);
    add_floats(node, "translation", keys->tracks[PLACES], 3);
    add_floats(node, "rotation", keys->tracks[TURNS], 4);
    json_number(root, "scene", 0);
    json_numbers(add_only(root, "scenes"), "nodes", (double[]){0}, 1);
}

static void add_accessors(Json root, const Keys *keys, int track_count) {
    enum { FLOAT_COMPONENTS = 5126 };
    const Json view = add_only(root, "bufferViews"), accessors = json_array(root, "accessors");
    json_number(view, "buffer", 0);
    json_number(view, "byteLength", (double)keys->size);
    for (int track = 0; track < track_count; track++) {
        const Json accessor = json_object(accessors, NULL);
        json_number(accessor, "bufferView", 0);
        json_number(accessor, "byteOffset", (double)(keys->tracks[track] - keys->tracks[0]) * sizeof(float));
        json_number(accessor, "componentType", FLOAT_COMPONENTS);
        json_number(accessor, "count", keys->count);
        json_text(accessor, "type", TRACKS[track].type);
        if (track != TIMES) continue;
        add_floats(accessor, "min", keys->tracks[TIMES], 1);
        add_floats(accessor, "max", keys->tracks[TIMES] + keys->count - 1, 1);
    }
}

static void add_animation(Json root, int track_count) {
    const Json animation = add_only(root, "animations");
    json_text(animation, "name", "Flight");
    const Json samplers = json_array(animation, "samplers"), channels = json_array(animation, "channels");
    for (int track = PLACES; track < track_count; track++) {
        const Json sampler = json_object(samplers, NULL), channel = json_object(channels, NULL);
        json_number(sampler, "input", TIMES);
        json_number(sampler, "output", track);
        json_number(channel, "sampler", track - PLACES);
        const Json target = json_object(channel, "target");
        json_text(target, "path", TRACKS[track].path);
        if (track == ZOOMS)
            json_text(json_object(json_object(target, "extensions"), POINTER_EXTENSION), "pointer",
                      "/cameras/0/perspective/yfov");
        else
            json_number(target, "node", 0);
    }
}

/* Release it with free(). */
static char *gltf_text(const Flight *flight, const Keys *keys, Error *error) {
    char *uri = data_uri((const uint8_t *)keys->tracks[0], keys->size, error);
    if (!uri) return NULL;
    const int track_count = keys->zooms ? TRACK_COUNT : ZOOMS;
    JsonDocument document;
    const Json root = json_begin(&document), asset = json_object(root, "asset");
    json_text(asset, "version", "2.0");
    json_text(asset, "generator", "Overfly " OVERFLY_VERSION);
    if (keys->zooms) json_text(json_array(root, "extensionsUsed"), NULL, POINTER_EXTENSION);
    add_camera(root, flight, keys);
    add_animation(root, track_count);
    add_accessors(root, keys, track_count);
    const Json buffer = add_only(root, "buffers");
    json_number(buffer, "byteLength", (double)keys->size);
    json_text(buffer, "uri", uri);
    free(uri);
    return json_end(&document, JSON_INDENTED, error);
}

static bool check_camera(const Lens *lens, const Keys *keys, Error *error) {
    if (is_panoramic(lens->projection))
        return fail_input(
            error, "glTF has no panoramic camera; for the flight alone, add --set camera.projection=perspective");
    if (lens->projection == ORTHOGRAPHIC && keys->zooms)
        return fail_input(error, "a changing view_height is not written to glTF; select frames that share one");
    if (keys->has_intrinsics)
        console_complain("warning: of a lens's intrinsics, glTF holds only the vertical field of view");
    return true;
}

static bool write_text(const char *path, const char *text, Error *error) {
    OutputFile file;
    if (!output_open(&file, path, error)) return false;
    output_print(&file, "%s\n", text);
    return output_commit(&file, error);
}

bool poses_write_gltf(const Flight *flight, const Selection *selection, const char *path, const Inputs *inputs,
                      Error *error) {
    if (path && !inputs_check_output(inputs, path, error)) return false;
    if (path && path_has_extension(path, ".glb"))
        return fail_input(error, "-o %s: the camera is written as text, so name it .gltf", path);
    if (selection->count == 0) return fail_input(error, "no frame is selected, so there is no camera to write");
    Keys keys;
    const bool can_be_told = keys_make(&keys, flight, selection, error) && check_camera(&flight->lens, &keys, error);
    char *text = can_be_told ? gltf_text(flight, &keys, error) : NULL;
    free(keys.tracks[0]);
    if (text && keys.zooms)
        console_complain("warning: the flight zooms, which only a program that knows " POINTER_EXTENSION
                         " will follow");
    if (!path) return console_print_owned(text, error);
    const bool ok = text && write_text(path, text, error);
    free(text);
    return ok;
}
