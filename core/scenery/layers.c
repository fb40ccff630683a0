#include "core/scenery/layers.h"

#include "core/scenery/polygons.h"
#include "core/scenery/splat.h"
#include "core/terrain/places.h"

#define POLYGON_COLOR 0xff8a1c
#define POLYGON_OPACITY 0.5

typedef struct {
    Layers *layers;
    const Terrain *terrain;
    Notes *notes;
    Error *error;
} Loading;

static bool has_outlines(const Track *track) {
    for (int i = 0; i < track->count; i++)
        if (track->points[i].role == TRACK_OUTLINE) return true;
    return false;
}

static bool load_polygons(const Loading *job, const LayerSpec *spec, LayerSheet *sheet) {
    const int color = spec->color == NOT_GIVEN ? POLYGON_COLOR : spec->color;
    Track track = {0};
    const bool ok = terrain_read_track(job->terrain, spec->file, &track, job->notes, job->error) &&
                    (has_outlines(&track) ||
                     fail_input(job->error, "%s holds no polygon; lines go in appearance.tracks", spec->file)) &&
                    polygons_fill(&track, job->terrain, color, &sheet->picture, job->error);
    track_free(&track);
    if (ok && !sheet->picture.rgba)
        notes_add(job->notes, NOTE_WARNING, "no polygon of %s is on the terrain", spec->file);
    sheet->is_ink = true;
    if (spec->title) job->layers->legend[job->layers->legend_count++] = (LegendEntry){spec->title, .color = color};
    return ok;
}

/* Stops from 0 to 1 are shares of the range, if there is one. */
static ColorRamp ramp_of(const LayerSpec *spec) {
    const List stops = spec->ramp ? spec->ramp->stops : (List){0};
    ColorRamp ramp = ramp_named(spec->ramp ? spec->ramp->name : RAMP_VIRIDIS);
    if (stops.count > 0) {
        const RampStop *first = stops.items, *last = first + stops.count - 1;
        const bool are_shares = first->value == 0 && last->value == 1;
        ramp = (ColorRamp){first, stops.count, first->value, last->value, {are_shares ? 0 : NAN, 1}};
    }
    if (!isnan(spec->range[0])) ramp.low = spec->range[0], ramp.high = spec->range[1];
    return ramp;
}

static bool load_raster(const Loading *job, const LayerSpec *spec, LayerSheet *sheet) {
    Coloring coloring = {ramp_of(spec), .is_wanted = spec->ramp || !isnan(spec->range[0])};
    const DrapeSource source = {{&spec->file, 1}, job->terrain, .coloring = &coloring};
    if (!drape_read(&source, &sheet->picture, job->notes, job->error)) return false;
    if (spec->color != NOT_GIVEN)
        return fail_input(job->error, "\"color\" is for polygons, and %s is a raster", spec->file);
    if (coloring.is_wanted && !coloring.was_used)
        return fail_input(job->error, "a ramp colours one band, and %s has several; gdal_translate -b takes one out",
                          spec->file);
    sheet->is_ink = coloring.was_used;
    if (!coloring.was_used) return true;
    job->layers->legend[job->layers->legend_count++] = (LegendEntry){spec->title, .ramp = coloring.ramp};
    notes_add(job->notes, NOTE_FOUND, "%s: data, which is coloured from %g to %g", spec->file, coloring.ramp.low,
              coloring.ramp.high);
    return true;
}

static void fade(Drape *picture, double opacity) {
    for (size_t i = 0; picture->rgba && opacity < 1 && i < grid_size(picture->width, picture->height); i++)
        picture->rgba[4 * i + 3] = (uint8_t)(picture->rgba[4 * i + 3] * opacity + 0.5);
}

static int sheets_for(const LayerSpec *spec) {
    return max_int(spec->materials.count, 1);
}

static bool load_layer(const Loading *job, const LayerSpec *spec, LayerSheet *sheets) {
    const bool is_splat = spec->materials.count > 0, is_vector = !is_splat && track_is_vector_file(spec->file);
    if (is_vector && (spec->ramp || !isnan(spec->range[0])))
        return fail_input(job->error, "a ramp is for a raster, and %s holds shapes; gdal_rasterize makes one of them",
                          spec->file);
    if (!(is_splat ? splat_load(spec, job->terrain, sheets, job->error)
                   : (is_vector ? load_polygons : load_raster)(job, spec, sheets)))
        return false;
    for (int i = 0; i < sheets_for(spec); i++)
        fade(&sheets[i].picture, value_or(spec->opacity, is_vector ? POLYGON_OPACITY : 1));
    return true;
}

bool layers_load(Layers *layers, List specs, const Terrain *terrain, Notes *notes, Error *error) {
    const LayerSpec *spec = specs.items;
    int count = 0;
    for (int i = 0; i < specs.count; i++)
        count += sheets_for(&spec[i]);
    if (count == 0) return true;
    if (!(layers->sheets = arena_new(&layers->arena, (size_t)count, sizeof(LayerSheet), error)) ||
        !(layers->legend = arena_new(&layers->arena, (size_t)specs.count, sizeof(LegendEntry), error)))
        return false;
    for (int i = 0; i < specs.count; i++) {
        LayerSheet *sheets = layers->sheets + layers->sheet_count;
        layers->sheet_count += sheets_for(&spec[i]);
        if (!load_layer(&(Loading){layers, terrain, notes, error}, &spec[i], sheets))
            return fail_within(error, "appearance.layers[%d]", i);
        if (!sheets->picture.rgba) layers->sheet_count--;
    }
    return true;
}

void layers_free(Layers *layers) {
    for (int i = 0; i < layers->sheet_count; i++) {
        drape_free(&layers->sheets[i].picture);
        drape_free(&layers->sheets[i].pattern);
    }
    arena_free(&layers->arena);
}
