#include "api/line_store.h"

#include "core/flight/moves/follow.h"

enum { MAX_TRAILS = 256 };

/* NULL on failure. */
static GroundLine *add_line(LineStore *store, StoredLine line, Error *error) {
    StoredLine *lines = memory_grow(store->lines, (size_t)store->count, sizeof *lines, error);
    if (!lines) return NULL;
    store->lines = lines;
    lines[store->count] = line;
    return &lines[store->count++].path;
}

static bool lay_track(LineStore *store, StoredLine line, const Terrain *terrain, const Track *track, Error *error) {
    GroundLine *path = add_line(store, line, error);
    for (const TrackPoint *point = track->points; path && point < track->points + track->count; point++) {
        const Vec3 at = {point->at.x, line.is_shadow ? (double)NAN : point->height, point->at.y};
        if (!(point->starts_line ? ground_line_move_to : ground_line_draw_to)(path, terrain, at, 0, error))
            return false;
    }
    return path != NULL;
}

static bool lay_trail(LineStore *store, StoredLine line, const Terrain *terrain, const Trail *trail, Error *error) {
    GroundLine *path = add_line(store, line, error);
    for (int i = 0; path && i < trail->count; i++) {
        Vec3 at = trail->marks[i].position;
        if (line.is_shadow || !trail->is_airborne) at.y = NAN;
        if (!(i == 0 ? ground_line_move_to : ground_line_draw_to)(path, terrain, at, (double)i / (trail->count - 1),
                                                                  error))
            return false;
    }
    return path != NULL;
}

/* A line in the air has a shadow straight beneath it, which shows how high it is. */
static StoredLine shadow_of(StoredLine line) {
    line.is_shadow = true;
    line.width *= 0.6;
    return line;
}

static bool lay_lines(LineStore *store, const Scene *scene, Error *error) {
    const Terrain *terrain = &scene->terrain;
    for (int i = 0; i < scene->scenery.track_count; i++) {
        const TrackSpec *spec = (const TrackSpec *)scene->script.appearance.tracks.items + i;
        const StoredLine line = {.color = spec->color, .width = spec->width};
        const Track *track = &scene->scenery.tracks[i];
        if ((spec->heights != HEIGHTS_GROUND && !lay_track(store, shadow_of(line), terrain, track, error)) ||
            !lay_track(store, line, terrain, track, error))
            return false;
    }
    for (int i = 0, drawn = 0; i < scene->flight.chase_count; i++) {
        const Leg *leg = &scene->flight.legs[scene->flight.chases[i]];
        if (!leg->step->draw) continue;
        if (drawn++ == MAX_TRAILS) return fail_input(error, "more than the limit of %d steps draw a track", MAX_TRAILS);
        const StoredLine line = {.color = leg->step->draw->color, .width = leg->step->draw->width, .leg = leg};
        const Trail *trail = follow_trail(leg);
        if ((trail->is_airborne && !lay_trail(store, shadow_of(line), terrain, trail, error)) ||
            !lay_trail(store, line, terrain, trail, error))
            return false;
    }
    return true;
}

bool line_store_fill(LineStore *store, const Scene *scene, Error *error) {
    if (store->is_filled) return true;
    store->is_filled = lay_lines(store, scene, error);
    if (!store->is_filled) line_store_free(store);
    return store->is_filled;
}

void line_store_free(LineStore *store) {
    for (int i = 0; i < store->count; i++)
        free(store->lines[i].path.points);
    free(store->lines);
    *store = (LineStore){0};
}

static LineLook line_at_frame(const StoredLine *line, int frame, double scale) {
    LineLook look = {&line->path, .progress = 1, .width = line->width * scale, .color = line->color,
                     .is_shadow = line->is_shadow};
    const Leg *leg = line->leg;
    if (!leg) return look;
    look.progress = follow_share(leg, frame);
    look.has_marker = !line->is_shadow && frame <= leg->end_frame;
    const Milestone head = trail_at(follow_trail(leg), look.progress);
    look.head_height = (head.altitude - head.ground) * leg->terrain->exaggeration;
    return look;
}

bool lines_at_frame(const LineStore *store, int frame, OverlayLook *look, Arena *arena, Error *error) {
    LineLook *lines = arena_new(arena, (size_t)store->count, sizeof *lines, error);
    look->lines = lines;
    for (int i = 0; lines && i < store->count; i++)
        if (!store->lines[i].leg || frame >= store->lines[i].leg->start_frame)
            lines[look->line_count++] = line_at_frame(&store->lines[i], frame, look->scale);
    return lines != NULL;
}
