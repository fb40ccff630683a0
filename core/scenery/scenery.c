#include "core/scenery/scenery.h"

#include "core/base/portable_math.h"
#include "core/geo/crs.h"
#include "core/geo/sun_position.h"
#include "core/mosaic/mosaic.h"
#include "core/os/watch.h"
#include "core/scenery/font.h"
#include "core/scenery/paged_drape.h"
#include "core/terrain/places.h"

#include <string.h>

#define USUAL_CELL 30.0    /* metres: what a cell stands for when nothing gives it a size */
#define USUAL_CLARITY 25.0 /* metres */

bool sun_over_terrain(const Terrain *terrain, const char *time, double *azimuth, double *elevation, Notes *notes,
                      Error *error) {
    const Pair middle = {(terrain->columns - 1) / 2.0, (terrain->rows - 1) / 2.0};
    Pair here, northward;
    double days;
    if (!time_parse(time, &days, error)) return false;
    if (terrain->geo.crs && crs_facts(terrain->geo.crs)->is_off_earth)
        return fail_input(
            error,
            "it gives the sun only on Earth, and the terrain's CRS, %s, is of another body; use azimuth and elevation",
            crs_facts(terrain->geo.crs)->name);
    if (!georeference_to_lon_lat(&terrain->geo, middle, &here) ||
        !georeference_to_lon_lat(&terrain->geo, (Pair){middle.x, middle.y - 1}, &northward))
        return fail_input(error, "it needs terrain with a CRS, to know where on Earth it is (see terrain.crs and "
                                 "terrain.origin); use azimuth and elevation");
    const Pair sun = sun_position(days, here);
    const double grid_north =
        atan2_degrees(remainder(northward.x - here.x, 360) * cos_degrees(here.y), northward.y - here.y);
    /* To a hundredth of a degree, which hides the last digits in which PROJ differs between machines. */
    *azimuth = floor((sun.x - grid_north) * 100 + 0.5) / 100;
    *elevation = floor(sun.y * 100 + 0.5) / 100;
    notes_add(notes, NOTE_FOUND, "the sun at azimuth %.2f from true north, elevation %.2f", sun.x, sun.y);
    if (sun.y < -6) notes_add(notes, NOTE_WARNING, "at %s it is night there; is the time zone right?", time);
    return true;
}

static bool load_tracks(Scenery *scenery, List specs, const Terrain *terrain, Notes *notes, Error *error) {
    scenery->tracks = arena_new(&scenery->arena, (size_t)specs.count, sizeof(Track), error);
    for (int i = 0; scenery->tracks && i < specs.count; i++) {
        const char *path = ((const TrackSpec *)specs.items)[i].file;
        Track *track = &scenery->tracks[scenery->track_count++];
        if (!terrain_read_track(terrain, path, track, notes, error))
            return fail_within(error, "appearance.tracks[%d]", i);
        int on_ground = 0;
        for (int j = 0; j < track->count; j++)
            on_ground += !isnan(terrain_ground(terrain, track->points[j].at.x, track->points[j].at.y));
        if (on_ground == 0) notes_add(notes, NOTE_WARNING, "no point of %s is on the terrain", path);
    }
    return scenery->tracks != NULL;
}

static bool load_labels(Scenery *scenery, const AppearanceSpec *spec, const Terrain *terrain, Notes *notes,
                        Error *error) {
    enum { MAX_LABELS = 10000, LONGEST_TEXT = 400 };
    const KeyPlace list = {&(KeyPlace){.name = "appearance"}, .name = "labels"};
    if (spec->labels.count == 0) return true;
    if (spec->labels.count > MAX_LABELS) return key_fail(&list, error, "it is past the limit of 10,000 labels");
    scenery->label_places = arena_new(&scenery->arena, (size_t)spec->labels.count, sizeof(Vec3), error);
    for (int i = 0; scenery->label_places && i < spec->labels.count; i++) {
        const LabelSpec *label = (const LabelSpec *)spec->labels.items + i;
        const KeyPlace entry = {&list, .index = i};
        if (strlen(label->text) > LONGEST_TEXT)
            return key_fail(&entry, error, "its text is past the limit of %d bytes", LONGEST_TEXT);
        if (!terrain_place(terrain, label->at, PLACE_AS_TARGET, &(KeyPlace){&entry, .name = "at"},
                           &scenery->label_places[i], notes, error))
            return false;
    }
    return scenery->label_places && font_read(spec->font, &scenery->font, error);
}

double scenery_water_clarity(const Scenery *scenery, const WaterSpec *water) {
    return value_or(water->clarity, USUAL_CLARITY * (1 / scenery->metres_per_unit));
}

double scenery_metres_per_unit(const Script *script, const Terrain *terrain) {
    const bool has_size = terrain->geo.known || script->terrain.generate || !isnan(script->terrain.cell_size[0]);
    return has_size ? 1 : USUAL_CELL;
}

bool scenery_load(Scenery *scenery, const Script *script, const Terrain *terrain, Notes *notes, Error *error) {
    const AppearanceSpec *spec = &script->appearance;
    *scenery = (Scenery){.sun_azimuth = spec->sun.azimuth,
                         .sun_elevation = spec->sun.elevation,
                         .latitude = NAN,
                         .metres_per_unit = scenery_metres_per_unit(script, terrain)};
    Pair least, most;
    if (terrain_lon_lat_box(terrain, &least, &most)) scenery->latitude = floor((least.y + most.y) * 5 + 0.5) / 10;
    if (spec->sun.time &&
        !sun_over_terrain(terrain, spec->sun.time, &scenery->sun_azimuth, &scenery->sun_elevation, notes, error))
        return fail_within(error, "appearance.sun.time");
    if (spec->style == STYLE_PLAIN) {
        if (spec->texture.count || spec->water || spec->contours || spec->tracks.count || spec->labels.count)
            notes_add(notes, NOTE_WARNING, "the plain style draws no texture, water, contours, tracks or labels");
        return true;
    }
    scenery->has_lakes = spec->lakes == NOT_GIVEN ? terrain->is_surveyed : spec->lakes;
    if (spec->water) scenery->water_clarity = scenery_water_clarity(scenery, spec->water);
    if (spec->texture.count) watch_stage("reading the imagery");
    const size_t paging_memory = script->terrain.has_lod ? script->terrain.memory : 0;
    if (spec->texture.count && !drape_read(spec->texture, terrain, paging_memory, &scenery->drape, notes, error))
        return fail_within(error, "appearance.texture");
    return load_tracks(scenery, spec->tracks, terrain, notes, error) &&
           load_labels(scenery, spec, terrain, notes, error);
}

void scenery_free(Scenery *scenery) {
    for (int i = 0; i < scenery->track_count; i++)
        free(scenery->tracks[i].points);
    free(scenery->drape.rgba);
    paged_drape_free(scenery->drape.pages);
    mosaic_free(scenery->drape.mosaic);
    free(scenery->font.data);
    arena_free(&scenery->arena);
}
