#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/common/scene_input.h"
#include "cli/common/selection.h"
#include "core/geo/crs.h"
#include "core/scene_facts.h"
#include "core/scene_json.h"
#include "core/terrain/places.h"

static void print_terrain(const Scene *scene) {
    const Terrain *terrain = &scene->terrain;
    const TerrainSpec *spec = &scene->script.terrain;
    if (spec->generate)
        printf("Terrain  generated from seed %d\n", spec->generate->seed);
    else
        printf("Terrain  %s\n", path_list_title(spec->heightmap).text);
    printf("         %d x %d samples, cells of %g x %g\n", terrain->columns, terrain->rows, terrain->cell_x,
           terrain->cell_z);
    printf("         x from 0 to %.8g (east), z from 0 to %.8g (north)\n", terrain_width(terrain),
           terrain_length(terrain));
    printf("         heights from %g to %g, %zu void%s\n", terrain->min_height, terrain->max_height,
           terrain->voids_in_file, plural((long long)terrain->voids_in_file));
    const Georeference *geo = &terrain->geo;
    Pair least, most;
    if (terrain_map_corners(terrain, &least, &most))
        printf("         easting from %.10g to %.10g, northing from %.10g to %.10g\n", least.x, most.x, least.y,
               most.y);
    if (terrain_lon_lat_box(terrain, &least, &most))
        printf("         lat from %.5f to %.5f, lon from %.5f to %.5f\n", least.y, most.y, least.x, most.x);
    if (geo->crs) console_print("         CRS %s", crs_facts(geo->crs)->name);
    for (int i = 0; i < terrain->inset_count; i++) {
        const Terrain *grid = &terrain->insets[i].grid;
        inset_corners(terrain, &terrain->insets[i], &least, &most);
        printf("%-9s%d x %d samples, cells of %g x %g, x from %.8g to %.8g, z from %.8g to %.8g\n", i ? "" : "Insets",
               grid->columns, grid->rows, grid->cell_x, grid->cell_z, least.x, most.x, least.y, most.y);
    }
}

static void print_lens(const Flight *flight) {
    const Lens *lens = &flight->lens;
    double window[2];
    const Optics optics = flight_optics(flight, 0);
    const Pair angles = optics_field_of_view(&optics);
    printf("Lens     %d x %d pixels", lens->width, lens->height);
    if (lens->projection != PERSPECTIVE) printf(", %s", PROJECTION_NAMES[lens->projection]);
    if (lens->projection != ORTHOGRAPHIC) printf(", %.2f x %.2f degrees", angles.x, angles.y);
    puts(optics.distortion ? ", distorted" : "");
    flight_window_at(flight, lens->near, window);
    printf("         near %g, where it takes in %.4g x %.4g\n", lens->near, window[0], window[1]);
    flight_window_at(flight, lens->far, window);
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

static bool describe(const Scene *scene, const Options *options, Error *error) {
    Selection all;
    if (!selection_make(&all, &options->frames, scene->flight.frame_count, error)) return false;
    selection_warn_if_underground(&all, &scene->flight);
    free(all.frames);
    if (!terrain_check_reads(&scene->terrain, error)) return false;
    if (options->json) return console_print_owned(scene_info_json(scene, error), error);
    print_terrain(scene);
    print_lens(&scene->flight);
    print_flight(&scene->flight);
    print_notes(&scene->notes, NOTE_FOUND, "Found");
    print_notes(&scene->notes, NOTE_ASSUMED, "Assumed");
    return true;
}

Status command_info(const Options *options) {
    Error error;
    overfly_scene *scene = scene_open(options->inputs[0], &options->source, &error);
    const bool ok = scene && describe(scene_contents(scene), options, &error);
    overfly_close(scene);
    return ok ? STATUS_DONE : console_error(&error);
}
