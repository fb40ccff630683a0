#include "cli/console.h"
#include "cli/json_writer.h"
#include "cli/scene_input.h"
#include "cli/selection.h"
#include "core/geo/crs.h"
#include "core/terrain/places.h"

/* The width and height of the frustum at a distance. */
static void window_at(const Flight *flight, double distance, double size[2]) {
    const double per_pixel = distance / lens_focal_length(&flight->lens, flight->start.fov_y);
    size[0] = flight->lens.width * per_pixel;
    size[1] = flight->lens.height * per_pixel;
}

static double flight_seconds(const Flight *flight) {
    return (flight->frame_count - 1) / flight->fps;
}

/* 12.345, not the 12.345000267 that the nearest float is. */
static double as_written(float height) {
    char text[32];
    for (int digits = 6;; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, height);
        if (strtof(text, NULL) == height) return strtod(text, NULL);
    }
}

/* The box on the map around the samples. False unless they are eastings and northings. */
static bool map_corners(const Terrain *terrain, Pair *least, Pair *most) {
    const Georeference *geo = &terrain->geo;
    *least = *most = geo->origin;
    for (int corner = 1; corner < 4; corner++) {
        const Pair place =
            georeference_to_map(geo, (Pair){corner & 1 ? terrain->columns - 1 : 0, corner & 2 ? terrain->rows - 1 : 0});
        *least = (Pair){min_double(place.x, least->x), min_double(place.y, least->y)};
        *most = (Pair){max_double(place.x, most->x), max_double(place.y, most->y)};
    }
    return geo->known && !(geo->crs && crs_facts(geo->crs)->geographic);
}

static void add_terrain(Json json, const Terrain *terrain) {
    json_number(json, "columns", terrain->columns);
    json_number(json, "rows", terrain->rows);
    json_numbers(json, "cell_size", (double[]){terrain->cell_x, terrain->cell_z}, 2);
    json_number(json, "min_height", as_written(terrain->min_height));
    json_number(json, "max_height", as_written(terrain->max_height));
    json_number(json, "voids", (double)terrain->voids_in_file);
    json_text(json, "crs", terrain->geo.crs ? crs_facts(terrain->geo.crs)->name : NULL);
    Pair least, most;
    if (map_corners(terrain, &least, &most)) {
        json_numbers(json, "easting", (double[]){least.x, most.x}, 2);
        json_numbers(json, "northing", (double[]){least.y, most.y}, 2);
    }
    if (!terrain_lon_lat_box(terrain, &least, &most)) return;
    json_numbers(json, "lat", (double[]){least.y, most.y}, 2);
    json_numbers(json, "lon", (double[]){least.x, most.x}, 2);
}

static void add_lens(Json json, const Flight *flight) {
    const Lens *lens = &flight->lens;
    json_number(json, "fov_x", lens_fov_x(lens, flight->start.fov_y));
    json_number(json, "fov_y", flight->start.fov_y);
    json_number(json, "aspect", (double)lens->width / lens->height);
    json_number(json, "near", lens->near);
    json_number(json, "far", lens->far);
    double window[2];
    window_at(flight, lens->near, window);
    json_numbers(json, "near_window", window, 2);
    window_at(flight, lens->far, window);
    if (isinf(lens->far))
        json_text(json, "far_window", NULL);
    else
        json_numbers(json, "far_window", window, 2);
}

static bool print_json(const Scene *scene, Error *error) {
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
    return json_print(&document, JSON_INDENTED, error);
}

static void print_terrain(const Scene *scene) {
    const Terrain *terrain = &scene->terrain;
    const TerrainSpec *spec = &scene->script.terrain;
    if (spec->generate)
        printf("Terrain  generated from seed %d\n", spec->generate->seed);
    else
        printf("Terrain  %s\n", spec->heightmap);
    printf("         %d x %d samples, cells of %g x %g\n", terrain->columns, terrain->rows, terrain->cell_x,
           terrain->cell_z);
    printf("         x from 0 to %.8g (east), z from 0 to %.8g (north)\n", terrain_width(terrain),
           terrain_length(terrain));
    printf("         heights from %g to %g, %zu void%s\n", terrain->min_height, terrain->max_height,
           terrain->voids_in_file, plural((long long)terrain->voids_in_file));
    const Georeference *geo = &terrain->geo;
    Pair least, most;
    if (map_corners(terrain, &least, &most))
        printf("         easting from %.10g to %.10g, northing from %.10g to %.10g\n", least.x, most.x, least.y,
               most.y);
    if (terrain_lon_lat_box(terrain, &least, &most))
        printf("         lat from %.5f to %.5f, lon from %.5f to %.5f\n", least.y, most.y, least.x, most.x);
    if (geo->crs) console_print("         CRS %s", crs_facts(geo->crs)->name);
}

static void print_lens(const Flight *flight) {
    const Lens *lens = &flight->lens;
    double window[2];
    printf("Lens     %d x %d pixels, %.2f x %.2f degrees\n", lens->width, lens->height,
           lens_fov_x(lens, flight->start.fov_y), flight->start.fov_y);
    window_at(flight, lens->near, window);
    printf("         near %g, where it takes in %.4g x %.4g\n", lens->near, window[0], window[1]);
    window_at(flight, lens->far, window);
    if (isinf(lens->far))
        puts("         no far limit");
    else
        printf("         far %g, where it takes in %.6g x %.6g\n", lens->far, window[0], window[1]);
}

static void print_flight(const Flight *flight) {
    enum { SHOTS_LISTED = 20 };
    printf("Flight   %d frame%s, %g seconds at %g frames/s\n", flight->frame_count, plural(flight->frame_count),
           flight_seconds(flight), flight->fps);
    for (int end = 0; end < min_int(2, flight->frame_count); end++) {
        const Pose pose = flight_pose(flight, end * (flight->frame_count - 1));
        printf("         %s [%.7g, %.7g, %.7g], yaw %g, pitch %g, roll %g\n", end ? "to" : "from", pose.position.x,
               pose.position.y, pose.position.z, pose.angles.yaw, pose.angles.pitch, pose.angles.roll);
    }
    for (int i = 0; i < min_int(flight->shot_count, SHOTS_LISTED); i++)
        printf("%-9sframe %d: %s\n", i ? "" : "Shots", flight->shots[i].frame, flight->shots[i].name);
    if (flight->shot_count > SHOTS_LISTED) printf("         and %d more\n", flight->shot_count - SHOTS_LISTED);
}

static void print_notes(const Notes *notes, NoteKind kind, const char *heading) {
    for (int i = 0; i < notes->count; i++) {
        if (notes->items[i].kind != kind) continue;
        printf("%-9s%s\n", heading, notes->items[i].text);
        heading = "";
    }
}

Status command_info(const Options *options) {
    Scene scene;
    Error error;
    Selection all = {0};
    bool ok = scene_open(&scene, options->inputs[0], options, &error) &&
              selection_make(&all, options, scene.flight.frame_count, &error);
    selection_warn_if_underground(&all, &scene.flight);
    free(all.frames);
    if (ok && options->json) {
        ok = print_json(&scene, &error);
    } else if (ok) {
        print_terrain(&scene);
        print_lens(&scene.flight);
        print_flight(&scene.flight);
        print_notes(&scene.notes, NOTE_FOUND, "Found");
        print_notes(&scene.notes, NOTE_ASSUMED, "Assumed");
    }
    scene_free(&scene);
    return ok ? STATUS_DONE : console_error(&error);
}
