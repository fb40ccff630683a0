#include "api/overlay_store.h"

#include "core/flight/moves/follow.h"
#include "raster/overlay/lettering.h"

enum { MAX_TRAILS = 256 };

static bool lay_track(GroundLine *path, const Terrain *terrain, const Track *track, Error *error) {
    for (const TrackPoint *point = track->points; point < track->points + track->count; point++)
        if (point->starts_line ? !ground_line_move_to(path, terrain, point->at, 0, error)
                               : !ground_line_draw_to(path, terrain, point->at, 0, error))
            return false;
    return true;
}

static bool lay_trail(GroundLine *path, const Terrain *terrain, const Trail *trail, Error *error) {
    bool ok = ground_line_move_to(path, terrain, trail->points[0], 0, error);
    for (int i = 1; ok && i < trail->count; i++)
        ok = ground_line_draw_to(path, terrain, trail->points[i], (double)i / (trail->count - 1), error);
    return ok;
}

static bool lay_lines(OverlayStore *store, const Scene *scene, Error *error) {
    const TrackSpec *specs = scene->script.appearance.tracks.items;
    const int track_count = scene->scenery.track_count;
    store->lines = memory_new((size_t)track_count + MAX_TRAILS, sizeof *store->lines, error);
    if (!store->lines) return false;
    for (int i = 0; i < track_count; i++) {
        StoredLine *line = &store->lines[store->line_count++];
        *line = (StoredLine){.color = specs[i].color, .width = specs[i].width};
        if (!lay_track(&line->path, &scene->terrain, &scene->scenery.tracks[i], error)) return false;
    }
    for (int i = 0; i < scene->flight.leg_count; i++) {
        const Leg *leg = &scene->flight.legs[i];
        if (!leg->step->draw) continue;
        if (store->line_count == track_count + MAX_TRAILS)
            return fail_input(error, "more than the limit of %d steps draw a track", MAX_TRAILS);
        StoredLine *line = &store->lines[store->line_count++];
        *line = (StoredLine){.color = TRACK_COLOR, .width = TRACK_WIDTH, .leg = leg};
        if (!lay_trail(&line->path, &scene->terrain, follow_trail(leg), error)) return false;
    }
    return true;
}

static void free_lines(OverlayStore *store) {
    for (int i = 0; i < store->line_count; i++)
        free(store->lines[i].path.points);
    free(store->lines);
    store->lines = NULL;
    store->line_count = 0;
}

static bool letter_labels(StoredLabels *stored, const Scene *scene, Error *error) {
    const List specs = scene->script.appearance.labels;
    const int count = scene->scenery.label_places ? specs.count : 0; /* the plain style loads none */
    if (!(stored->labels = memory_new((size_t)count, sizeof *stored->labels, error)) ||
        !(stored->letterings = memory_new((size_t)count, sizeof *stored->letterings, error)))
        return false;
    for (int i = 0; i < count; i++) {
        const LabelSpec *spec = (const LabelSpec *)specs.items + i;
        const double size = spec->size * line_scale(stored->image_height);
        if (!lettering_make(&stored->letterings[i], scene->scenery.font, spec->text, size, error))
            return fail_within(error, "appearance.labels[%d]", i);
        stored->labels[stored->count++] =
            (LabelLook){scene->scenery.label_places[i], &stored->letterings[i], spec->color};
    }
    return true;
}

static void free_labels(StoredLabels *stored) {
    for (int i = 0; i < stored->count; i++)
        free(stored->letterings[i].ink);
    free(stored->letterings);
    free(stored->labels);
    free(stored);
}

static const StoredLabels *labels_for(OverlayStore *store, const Scene *scene, int image_height, Error *error) {
    for (const StoredLabels *stored = store->labels; stored; stored = stored->next)
        if (stored->image_height == image_height) return stored;
    StoredLabels *made = memory_new(1, sizeof *made, error);
    if (!made) return NULL;
    *made = (StoredLabels){.image_height = image_height, .next = store->labels};
    if (!letter_labels(made, scene, error)) {
        free_labels(made);
        return NULL;
    }
    store->labels = made;
    return made;
}

bool overlay_store_get(OverlayStore *store, const Scene *scene, int image_height, Overlays *overlays, Error *error) {
    if (!store->lines && !lay_lines(store, scene, error)) {
        free_lines(store);
        return false;
    }
    *overlays = (Overlays){store->lines, store->line_count, labels_for(store, scene, image_height, error)};
    return overlays->labels != NULL;
}

void overlay_store_free(OverlayStore *store) {
    free_lines(store);
    while (store->labels) {
        StoredLabels *first = store->labels;
        store->labels = first->next;
        free_labels(first);
    }
}

bool overlays_at_frame(const Overlays *overlays, int frame, OverlayLook *look, Arena *arena, Error *error) {
    LineLook *lines = arena_new(arena, (size_t)overlays->line_count, sizeof *lines, error);
    if (!lines) return false;
    *look = (OverlayLook){.lines = lines,
                          .labels = overlays->labels->labels,
                          .label_count = overlays->labels->count,
                          .scale = line_scale(overlays->labels->image_height)};
    for (int i = 0; i < overlays->line_count; i++) {
        const StoredLine *line = &overlays->lines[i];
        if (line->leg && frame < line->leg->start_frame) continue;
        lines[look->line_count++] = (LineLook){.path = &line->path,
                                               .progress = line->leg ? leg_progress(line->leg, frame) : 1,
                                               .has_marker = line->leg && frame <= line->leg->end_frame,
                                               .width = line->width * look->scale,
                                               .color = line->color};
    }
    return true;
}
