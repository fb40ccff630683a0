#include "core/scenery/scenery.h"

#include "core/os/watch.h"
#include "core/terrain/places.h"
#include "core/terrain/sun_site.h"

#define USUAL_CELL 30.0    /* metres: what a cell stands for when nothing gives it a size */
#define USUAL_CLARITY 25.0 /* metres */

static bool load_tracks(Scenery *scenery, List specs, const Terrain *terrain, Notes *notes, Error *error) {
    scenery->tracks = arena_new(&scenery->arena, (size_t)specs.count, sizeof(Track), error);
    for (int i = 0; scenery->tracks && i < specs.count; i++) {
        const TrackSpec *spec = (const TrackSpec *)specs.items + i;
        const char *path = spec->file;
        Track *track = &scenery->tracks[scenery->track_count++];
        if (!terrain_read_track(terrain, path, track, notes, error) ||
            !terrain_lift_track(terrain, path, spec->heights, track, error))
            return fail_within(error, "appearance.tracks[%d]", i);
        int on_ground = 0;
        for (int j = 0; j < track->count; j++)
            on_ground += !isnan(terrain_ground(terrain, track->points[j].at.x, track->points[j].at.y));
        if (on_ground == 0) notes_add(notes, NOTE_WARNING, "no point of %s is on the terrain", path);
    }
    return scenery->tracks != NULL;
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
    *scenery = (Scenery){.latitude = NAN, .metres_per_unit = scenery_metres_per_unit(script, terrain)};
    Pair least, most, sun = {spec->sun.azimuth, spec->sun.elevation};
    if (terrain_lon_lat_box(terrain, &least, &most)) scenery->latitude = floor((least.y + most.y) * 5 + 0.5) / 10;
    if (spec->sun.time && !sun_over_terrain(terrain, spec->sun.time, &sun, notes, error))
        return fail_within(error, "appearance.sun.time");
    scenery->sun_azimuth = sun.x;
    scenery->sun_elevation = sun.y;
    if (spec->insets.count || is_panoramic(script->camera.projection)) scenery->north = north_find(terrain);
    if (spec->style == STYLE_PLAIN) {
        if (spec->texture.count || spec->water || spec->contours || spec->tracks.count || spec->labels.count)
            notes_add(notes, NOTE_WARNING, "the plain style draws no texture, water, contours, tracks or labels");
        if (spec->captions.count || spec->insets.count)
            notes_add(notes, NOTE_WARNING, "the plain style draws no captions or insets");
        if (spec->layers.count) notes_add(notes, NOTE_WARNING, "the plain style draws no layers");
        return true;
    }
    scenery->has_lakes = spec->lakes == NOT_GIVEN ? terrain->is_surveyed : spec->lakes;
    if (spec->water) scenery->water_clarity = scenery_water_clarity(scenery, spec->water);
    if (spec->texture.count || spec->layers.count) watch_stage("reading the imagery");
    const size_t paging_memory = script->terrain.has_lod ? script->terrain.memory : 0;
    if (spec->texture.count && !drape_read(&(DrapeSource){spec->texture, terrain, .paging_memory = paging_memory},
                                           &scenery->drape, notes, error))
        return fail_within(error, "appearance.texture");
    if (!layers_load(&scenery->layers, spec->layers, terrain, notes, error)) return false;
    if (script_has_inset(spec, INSET_LEGEND) && scenery->layers.legend_count == 0)
        notes_add(notes, NOTE_WARNING,
                  "the legend has nothing to show: it needs a layer of data, or polygons with a title");
    return load_tracks(scenery, spec->tracks, terrain, notes, error) &&
           writing_load(&scenery->writing, script, terrain, notes, error);
}

void scenery_free(Scenery *scenery) {
    for (int i = 0; i < scenery->track_count; i++)
        track_free(&scenery->tracks[i]);
    drape_free(&scenery->drape);
    layers_free(&scenery->layers);
    writing_free(&scenery->writing);
    arena_free(&scenery->arena);
}
