#include "raster/overlay/overlays.h"

#include "core/flight/moves/follow.h"

enum { MAX_LINE_POINTS = 1 << 23, MAX_TRAILS = 256 };

static bool add_point(GroundLine *line, const Scene *scene, Pair at, double progress, bool joins_last, Error *error) {
    const WaterSpec *water = scene->script.appearance.water;
    double height = terrain_ground(&scene->terrain, at.x, at.y);
    if (water && !isnan(height)) height = max_double(height, water->level * scene->terrain.exaggeration);
    if (line->count == MAX_LINE_POINTS)
        return fail_input(error, "a track crosses more than the limit of 8 million cells");
    LinePoint *points = memory_grow(line->points, (size_t)line->count, sizeof *points, error);
    if (!points) return false;
    line->points = points;
    const bool follows_gap = line->count == 0 || isnan(points[line->count - 1].at.y);
    if (!(follows_gap && isnan(height)))
        points[line->count++] = (LinePoint){{at.x, height, at.y}, progress, joins_last && !follows_gap};
    return true;
}

/* Off the terrain and over a void, the line has a gap. */
static bool add_stretch(GroundLine *line, const Scene *scene, Pair from, Pair to, double from_progress,
                        double to_progress, Error *error) {
    const Terrain *terrain = &scene->terrain;
    const double cells = max_double(fabs(to.x - from.x) / terrain->cell_x, fabs(to.y - from.y) / terrain->cell_z);
    const int pieces = 1 + (int)min_double(2 * cells, 8.0 * (terrain->columns + terrain->rows));
    for (int i = 1; i <= pieces; i++) {
        const double t = (double)i / pieces;
        if (!add_point(line, scene, (Pair){lerp(from.x, to.x, t), lerp(from.y, to.y, t)},
                       lerp(from_progress, to_progress, t), true, error))
            return false;
    }
    return true;
}

static bool lay_track(GroundLine *line, const Scene *scene, const Track *track, Error *error) {
    for (const TrackPoint *point = track->points; point < track->points + track->count; point++)
        if (point->starts_line ? !add_point(line, scene, point->at, 0, false, error)
                               : !add_stretch(line, scene, point[-1].at, point->at, 0, 0, error))
            return false;
    return true;
}

static bool lay_trail(GroundLine *line, const Scene *scene, const Trail *trail, Error *error) {
    bool ok = add_point(line, scene, trail->points[0], 0, false, error);
    for (int i = 1; ok && i < trail->count; i++)
        ok = add_stretch(line, scene, trail->points[i - 1], trail->points[i], (i - 1.0) / (trail->count - 1),
                         (double)i / (trail->count - 1), error);
    return ok;
}

static bool prepare_lines(Overlays *overlays, const Scene *scene, Error *error) {
    const TrackSpec *specs = scene->script.appearance.tracks.items;
    const int track_count = scene->scenery.track_count;
    overlays->lines = memory_new((size_t)track_count + MAX_TRAILS, sizeof(GroundLine), error);
    if (!overlays->lines) return false;
    for (int i = 0; i < track_count; i++) {
        GroundLine *line = &overlays->lines[overlays->line_count++];
        *line = (GroundLine){.color = specs[i].color, .width = specs[i].width * overlays->scale};
        if (!lay_track(line, scene, &scene->scenery.tracks[i], error)) return false;
    }
    for (int i = 0; i < scene->flight.leg_count; i++) {
        const Leg *leg = &scene->flight.legs[i];
        if (!leg->step->draw) continue;
        if (overlays->line_count == track_count + MAX_TRAILS)
            return fail_input(error, "more than the limit of %d steps draw a track", MAX_TRAILS);
        GroundLine *line = &overlays->lines[overlays->line_count++];
        *line = (GroundLine){.color = TRACK_COLOR, .width = TRACK_WIDTH * overlays->scale, .leg = leg};
        if (!lay_trail(line, scene, follow_trail(leg), error)) return false;
    }
    return true;
}

static bool prepare_labels(Overlays *overlays, const Scene *scene, Error *error) {
    const List *specs = &scene->script.appearance.labels;
    overlays->labels = memory_new((size_t)specs->count, sizeof(Label), error);
    for (int i = 0; overlays->labels && i < specs->count; i++) {
        const LabelSpec *spec = (const LabelSpec *)specs->items + i;
        Label *label = &overlays->labels[overlays->label_count++];
        *label = (Label){.at = scene->scenery.label_places[i], .color = spec->color};
        if (!lettering_make(&label->lettering, scene->scenery.font, spec->text, spec->size * overlays->scale, error))
            return fail_within(error, "appearance.labels[%d]", i);
    }
    return overlays->labels != NULL;
}

bool overlays_prepare(Overlays *overlays, const Scene *scene, Error *error) {
    *overlays = (Overlays){.terrain = &scene->terrain, .scale = script_line_scale(&scene->script)};
    return prepare_lines(overlays, scene, error) && prepare_labels(overlays, scene, error);
}

void overlays_free(Overlays *overlays) {
    for (int i = 0; i < overlays->line_count; i++)
        free(overlays->lines[i].points);
    for (int i = 0; i < overlays->label_count; i++)
        free(overlays->labels[i].lettering.ink);
    free(overlays->lines);
    free(overlays->labels);
}
