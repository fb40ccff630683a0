#include "api/timed_words.h"

#include "core/flight/journey.h"
#include "core/script/read_outs.h"
#include "core/text/quantities.h"
#include "raster/overlay/board.h"

#define FADE_SECONDS 0.5

/* One frame's. */
typedef struct {
    const Scene *scene;
    int frame;
    const Lens *lens;
    Journey journey;
    Arena *arena;
    Error *error;
} Cue;

/* It fades within its time. What is there from the start, or to the end, does not fade there. */
static double opacity_at(const Cue *cue, double from, double to) {
    const Flight *flight = &cue->scene->flight;
    const double now = cue->frame / flight->fps, half_frame = 0.5 / flight->fps;
    if (to >= (flight->frame_count - 1) / flight->fps) to = NAN;
    if (now < from || now >= to) return 0;
    const double fade = min_double((to - from) / 4, FADE_SECONDS);
    return (from > 0 ? smoothstep(0, fade, now - from + half_frame) : 1) *
           (isnan(to) ? 1 : smoothstep(0, fade, to - now));
}

static bool set_labels(const Cue *cue, OverlayLook *look) {
    const Writing *writing = &cue->scene->scenery.writing;
    LabelLook *labels = arena_new(cue->arena, (size_t)writing->label_count, sizeof *labels, cue->error);
    look->labels = labels;
    for (int i = 0; labels && i < writing->label_count; i++) {
        const LabelSpec *spec = writing->labels[i].spec;
        const LabelLook label = {.at = writing->label_places[i],
                                 .words = &writing->labels[i].words,
                                 .size = spec->size * look->scale,
                                 .color = spec->color,
                                 .opacity = opacity_at(cue, spec->from, spec->to),
                                 .within = value_or(spec->within, INFINITY)};
        if (label.opacity > 0) labels[look->label_count++] = label;
    }
    return labels != NULL;
}

/* The sun's clock, if one is running; else the track's; else the film's. */
static Quantity time_in_words(const Cue *cue, const Milestone *now, const Milestone *end) {
    const Flight *flight = &cue->scene->flight;
    const Conditions conditions = timeline_at(&flight->timeline, cue->frame);
    const double days = conditions.of[CONDITION_DAYS];
    if (!isnan(days) && flight->timeline.counts[CONDITION_DAYS] > 0)
        return clock_in_words((days + 0.5) * MINUTES_PER_DAY + conditions.of[CONDITION_ZONE]);
    if (end->seconds > 0) return duration_in_words(now->seconds, end->seconds);
    return duration_in_words(cue->frame / flight->fps, (flight->frame_count - 1) / flight->fps);
}

static ReadOuts read_outs_of(const Cue *cue, bool is_in_metres) {
    const Trail *trail = cue->journey.trail;
    if (trail->count == 0) return (ReadOuts){0}; /* none is shown */
    const Milestone now = trail_at(trail, cue->journey.share), *end = &trail->marks[trail->count - 1];
    return (ReadOuts){{[READ_OUT_DISTANCE] = distance_in_words(now.distance, end->distance, is_in_metres),
                       [READ_OUT_ALTITUDE] = height_in_words(now.altitude, is_in_metres),
                       [READ_OUT_ASCENT] = height_in_words(now.ascent, is_in_metres),
                       [READ_OUT_TIME] = time_in_words(cue, &now, end)}};
}

static GraphicLook graphic_at(const Cue *cue, GraphicKind kind, int place, double size, double opacity, int color) {
    return (GraphicLook){kind,
                         place % PLACES_ACROSS,
                         place / PLACES_ACROSS,
                         size * graphic_scale(cue->lens->width, cue->lens->height),
                         opacity,
                         .color = color};
}

static bool add_captions(const Cue *cue, OverlayLook *look, GraphicLook *graphics) {
    const List specs = cue->scene->script.appearance.captions;
    const ReadOuts read_outs = read_outs_of(cue, look->is_in_metres);
    for (int i = 0; i < specs.count; i++) {
        const CaptionSpec *spec = (const CaptionSpec *)specs.items + i;
        const double opacity = opacity_at(cue, spec->from, spec->to);
        if (opacity == 0) continue;
        GraphicLook *graphic = &graphics[look->graphic_count++];
        *graphic = graphic_at(cue, GRAPHIC_CAPTION, spec->place, spec->size, opacity, spec->color);
        graphic->has_box = spec->box;
        const Paragraph paragraph = caption_paragraph(
            spec, read_outs_fill(spec->text, &read_outs, cue->arena, cue->error), cue->lens->width, cue->lens->height);
        if (!paragraph.text || !typeset(look->typesetter, &paragraph, &graphic->words, cue->arena, cue->error))
            return false;
    }
    return true;
}

/* A map's are dark on pale paper. */
static int inset_color(const Cue *cue, InsetKind kind) {
    const int background = cue->scene->script.appearance.background;
    if (kind == INSET_PROFILE || kind == INSET_MAP) return cue->journey.color;
    return background >= 0 ? backing_color(background) : 0xffffff;
}

static void add_insets(const Cue *cue, OverlayLook *look, GraphicLook *graphics) {
    static const struct {
        GraphicKind kind;
        int usual_place;
    } kinds[] = {[INSET_PROFILE] = {GRAPHIC_PROFILE, PLACE_BOTTOM_LEFT},
                 [INSET_MAP] = {GRAPHIC_MAP, PLACE_TOP_RIGHT},
                 [INSET_SCALE_BAR] = {GRAPHIC_SCALE_BAR, PLACE_BOTTOM_LEFT},
                 [INSET_COMPASS] = {GRAPHIC_COMPASS, PLACE_TOP_RIGHT},
                 [INSET_LEGEND] = {GRAPHIC_LEGEND, PLACE_BOTTOM_RIGHT}};
    const List specs = cue->scene->script.appearance.insets;
    for (int i = 0; i < specs.count; i++) {
        const InsetSpec *spec = (const InsetSpec *)specs.items + i;
        const int place = spec->place == NOT_GIVEN ? kinds[spec->kind].usual_place : spec->place;
        const double opacity = opacity_at(cue, spec->from, spec->to);
        if (opacity > 0)
            graphics[look->graphic_count++] =
                graphic_at(cue, kinds[spec->kind].kind, place, spec->size, opacity, inset_color(cue, spec->kind));
    }
}

bool words_at_frame(const Scene *scene, int frame, const Lens *lens, OverlayLook *look, Arena *arena, Error *error) {
    const AppearanceSpec *spec = &scene->script.appearance;
    look->typesetter = scene->scenery.writing.typesetter;
    if (!look->typesetter) return true;
    const Cue cue = {scene, frame, lens, journey_at(&scene->flight, frame), arena, error};
    look->trail = cue.journey.trail;
    look->trail_share = cue.journey.share;
    look->north = &scene->scenery.north;
    look->legend = scene->scenery.layers.legend;
    look->legend_count = scene->scenery.layers.legend_count;
    look->is_in_metres = scene->scenery.metres_per_unit == 1;
    GraphicLook *graphics =
        arena_new(arena, (size_t)spec->captions.count + (size_t)spec->insets.count, sizeof *graphics, error);
    look->graphics = graphics;
    if (!graphics || !set_labels(&cue, look) || !add_captions(&cue, look, graphics)) return false;
    add_insets(&cue, look, graphics);
    return true;
}
