#include "core/scene_json.h"

#include "core/flight/moves/follow.h"
#include "core/geo/crs.h"
#include "core/json/json_writer.h"
#include "core/scene_facts.h"
#include "core/terrain/places.h"

/* 12.345, not the 12.345000267 that the nearest float is. */
static double as_written(float height) {
    char text[32];
    for (int digits = 6;; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, height);
        if (strtof(text, NULL) == height) return strtod(text, NULL);
    }
}

static void add_grid(Json json, const Terrain *terrain) {
    json_number(json, "columns", terrain->columns);
    json_number(json, "rows", terrain->rows);
    json_numbers(json, "cell_size", (double[]){terrain->cell_x, terrain->cell_z}, 2);
    json_number(json, "min_height", as_written(terrain->min_height));
    json_number(json, "max_height", as_written(terrain->max_height));
    json_number(json, "voids", (double)terrain->voids_in_file);
}

static void add_insets(Json json, const Terrain *terrain) {
    if (terrain->inset_count == 0) return;
    const Json list = json_array(json, "insets");
    for (int i = 0; i < terrain->inset_count; i++) {
        const Json entry = json_object(list, NULL);
        Pair least, most;
        inset_corners(terrain, &terrain->insets[i], &least, &most);
        add_grid(entry, &terrain->insets[i].grid);
        json_numbers(entry, "x", (double[]){least.x, most.x}, 2);
        json_numbers(entry, "z", (double[]){least.y, most.y}, 2);
    }
}

static void add_terrain(Json json, const Terrain *terrain) {
    add_grid(json, terrain);
    add_insets(json, terrain);
    json_text(json, "crs", terrain->geo.crs ? crs_facts(terrain->geo.crs)->name : NULL);
    Pair least, most;
    if (terrain_map_corners(terrain, &least, &most)) {
        json_numbers(json, "easting", (double[]){least.x, most.x}, 2);
        json_numbers(json, "northing", (double[]){least.y, most.y}, 2);
    }
    if (!terrain_lon_lat_box(terrain, &least, &most)) return;
    json_numbers(json, "lat", (double[]){least.y, most.y}, 2);
    json_numbers(json, "lon", (double[]){least.x, most.x}, 2);
}

/* What a camera has besides fov_y, by the names of a script's keys. */
static void add_optics(Json json, const Pose *pose, const Optics *optics) {
    if (optics->projection != PERSPECTIVE) json_text(json, "camera", PROJECTION_NAMES[optics->projection]);
    if (optics->projection == ORTHOGRAPHIC) {
        json_number(json, "view_height", pose->view_height);
        json_number(json, "view_width", optics->width / optics->focal.x);
    }
    if (!pose->intrinsics) return;
    const Json intrinsics = json_object(json, "intrinsics");
    json_number(intrinsics, "fx", optics->focal.x);
    json_number(intrinsics, "fy", optics->focal.y);
    json_number(intrinsics, "cx", optics->centre.x);
    json_number(intrinsics, "cy", optics->centre.y);
    json_numbers(intrinsics, "distortion", pose->intrinsics->distortion, COUNT_OF(pose->intrinsics->distortion));
}

static void add_lens(Json json, const Flight *flight) {
    const Lens *lens = &flight->lens;
    const Pose start = flight_pose(flight, 0);
    const Optics optics = flight_optics(flight, 0);
    json_number(json, "fov_x", optics_field_of_view(&optics).x);
    json_number(json, "fov_y", lens->projection == ORTHOGRAPHIC ? 0 : start.fov_y);
    add_optics(json, &start, &optics);
    json_number(json, "aspect", (double)lens->width / lens->height);
    json_number(json, "near", lens->near);
    json_number(json, "far", lens->far);
    double window[2];
    flight_window_at(flight, lens->near, window);
    json_numbers(json, "near_window", window, 2);
    flight_window_at(flight, lens->far, window);
    if (isinf(lens->far))
        json_text(json, "far_window", NULL);
    else
        json_numbers(json, "far_window", window, 2);
}

char *scene_info_json(const Scene *scene, Error *error) {
    static const char *const note_lists[] = {
        [NOTE_FOUND] = "found", [NOTE_ASSUMED] = "assumed", [NOTE_WARNING] = "warnings"};
    const Flight *flight = &scene->flight;
    JsonDocument document;
    const Json root = json_begin(&document);
    add_terrain(json_object(root, "terrain"), &scene->terrain);
    add_lens(json_object(root, "lens"), flight);
    const Json sun = json_object(root, "sun");
    json_number(sun, "azimuth", scene->scenery.sun_azimuth);
    json_number(sun, "elevation", scene->scenery.sun_elevation);
    json_number(root, "frames", flight->frame_count);
    json_number(root, "seconds", flight_seconds(flight));
    const Json shots = json_array(root, "shots");
    for (int i = 0; i < flight->shot_count; i++) {
        const Json shot = json_object(shots, NULL);
        json_text(shot, "name", flight->shots[i].name);
        json_number(shot, "frame", flight->shots[i].frame);
    }
    for (int kind = 0; kind < COUNT_OF(note_lists); kind++) {
        const Json list = json_array(root, note_lists[kind]);
        for (int i = 0; i < scene->notes.count; i++)
            if (scene->notes.items[i].kind == (NoteKind)kind) json_text(list, NULL, scene->notes.items[i].text);
    }
    return json_end(&document, JSON_INDENTED, error);
}

static void add_walker(Json line, const Flight *flight, int frame) {
    const Leg *leg = flight_chase_at(flight, frame);
    if (!leg || frame < leg->start_frame || frame > leg->end_frame) return;
    const bool is_cut_to = frame == leg->start_frame && (frame > 0 || flight->starts_with_cut);
    if (is_cut_to) return; /* that frame belongs to what came before */
    const Milestone now = trail_at(follow_trail(leg), follow_share(leg, frame));
    const Json walker = json_object(line, "walker");
    json_vector(walker, "position", now.position);
    json_number(walker, "distance", now.distance);
    json_number(walker, "altitude", now.altitude);
    json_number(walker, "ascent", now.ascent);
}

/* The values that change during the flight, in the form that a line of poses takes. */
static void add_appearance(Json line, const Timeline *timeline, int frame) {
    if (!timeline_has_changes(timeline)) return;
    const Conditions now = timeline_at(timeline, frame);
    const Json appearance = json_object(line, "appearance"), sun = json_object(appearance, "sun");
    const double azimuth = now.of[CONDITION_AZIMUTH];
    json_number(sun, "azimuth", fabs(azimuth) > 360 ? fmod(azimuth, 360) : azimuth);
    json_number(sun, "elevation", now.of[CONDITION_ELEVATION]);
    static const char *const names[CONDITION_COUNT] = {[CONDITION_WATER] = "water",
                                                       [CONDITION_MIST] = "mist",
                                                       [CONDITION_HAZE] = "haze",
                                                       [CONDITION_EXPOSURE] = "exposure",
                                                       [CONDITION_COVER] = "clouds"};
    for (Condition which = 0; which < CONDITION_COUNT; which++)
        if (names[which] && timeline->counts[which] > 0 && !isnan(now.of[which]))
            json_number(appearance, names[which], now.of[which]);
    if (timeline->counts[CONDITION_SNOW_LINE] > 0 && now.of[CONDITION_SNOW_SHARE] == 1)
        json_number(json_object(appearance, "palette"), "snow_line", now.of[CONDITION_SNOW_LINE]);
}

/* No matrix projects a panorama. An orthographic one needs a far plane, so it may get one beyond the terrain. */
static void add_matrices(Json line, const Flight *flight, const Pose *pose, const Optics *optics) {
    const Matrix view = matrix_view(pose);
    json_matrix(line, "view", view, 4);
    if (!is_panoramic(optics->projection)) {
        const bool needs_far = optics->projection == ORTHOGRAPHIC && isinf(flight->lens.far);
        const double far = needs_far ? flight_depth_beyond_terrain(flight, pose->position) : flight->lens.far;
        const Matrix projection = matrix_projection(optics, flight->lens.near, far);
        json_matrix(line, "projection", projection, 4);
        json_matrix(line, "view_projection", matrix_product(&view, &projection), 4);
    }
    const Json opencv = json_object(line, "opencv");
    if (optics->projection == PERSPECTIVE) json_matrix(opencv, "intrinsics", matrix_intrinsics(optics), 3);
    if (pose->intrinsics)
        json_numbers(opencv, "distortion", pose->intrinsics->distortion, COUNT_OF(pose->intrinsics->distortion));
    json_matrix(opencv, "world_to_camera", matrix_world_to_camera(pose), 4);
}

char *flight_pose_json(const Flight *flight, int frame, Error *error) {
    const Pose pose = flight_pose(flight, frame);
    if (!terrain_check_reads(flight->terrain, error)) return NULL;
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
    const Optics optics = optics_of(&flight->lens, &pose, 0);
    if (optics.projection != ORTHOGRAPHIC) json_number(line, "fov_y", pose.fov_y);
    if (optics.projection == CYLINDRICAL) json_number(line, "fov_x", flight->lens.fov_x);
    add_optics(line, &pose, &optics);
    const char *name = flight_shot_name(flight, frame);
    if (name) json_text(line, "name", name);
    add_walker(line, flight, frame);
    add_appearance(line, &flight->timeline, frame);
    add_matrices(line, flight, &pose, &optics);
    return json_end(&document, JSON_ONE_LINE, error);
}
