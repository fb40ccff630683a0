#include "core/scenery/writing.h"

#include "core/script/read_outs.h"
#include "core/terrain/places.h"

#include <string.h>

enum { MAX_LABELS = 10000, LONGEST_LABEL = 400, LONGEST_CAPTION = 2000 };
#define WIDEST_LINE 0.9 /* of the picture's width */

typedef struct {
    Writing *writing;
    const Script *script;
    const Terrain *terrain;
    Notes *notes;
    Error *error;
} Loading;

static bool add_label(const Loading *loading, const LabelSpec *spec, const char *text, Vec3 place,
                      const KeyPlace *entry) {
    Writing *writing = loading->writing;
    Error *error = loading->error;
    if (writing->label_count == MAX_LABELS)
        return key_fail(entry->parent, error, "it is past the limit of 10,000 labels");
    if (strlen(text) > LONGEST_LABEL)
        return key_fail(entry, error, "its text is past the limit of %d bytes", LONGEST_LABEL);
    const size_t count = (size_t)writing->label_count;
    Label *labels = memory_grow(writing->labels, count, sizeof *labels, error);
    if (labels) writing->labels = labels;
    Vec3 *places = labels ? memory_grow(writing->label_places, count, sizeof *places, error) : NULL;
    if (!places) return false;
    writing->label_places = places;

    const ImageSpec *image = &loading->script->image;
    const Paragraph paragraph = {text, WIDEST_LINE * NOMINAL_SIDE * image->width / image->height / spec->size,
                                 ALIGN_CENTER};
    Label label = {spec, .text = arena_copy_text(&writing->arena, text, error)};
    if (!label.text || !typeset(writing->typesetter, &paragraph, &label.words, &writing->arena, error))
        return fail_within(error, "%s", key_path(entry).text);
    warn_of_letters(text, &label.words, loading->notes);
    labels[count] = label;
    places[count] = place;
    writing->label_count++;
    return true;
}

/* Where a file has waypoints, the names of its lines' points are only numbers that a device gave them. */
static bool add_named_points(const Loading *loading, const LabelSpec *spec, const Track *track, const KeyPlace *entry) {
    const TrackPoint *end = track->points + track->count;
    bool has_names = false, has_waypoints = false;
    for (const TrackPoint *point = track->points; point < end; point++) {
        has_names |= point->name != NULL;
        has_waypoints |= point->name && point->role == TRACK_LONE;
    }
    const int count_before = loading->writing->label_count;
    for (const TrackPoint *point = track->points; point < end; point++) {
        if (!point->name || (has_waypoints && point->role != TRACK_LONE)) continue;
        const Vec3 place = {point->at.x, terrain_ground(loading->terrain, point->at.x, point->at.y), point->at.y};
        if (!isnan(place.y) && !add_label(loading, spec, point->name, place, entry)) return false;
    }
    const int added = loading->writing->label_count - count_before;
    if (added > 0)
        notes_add(loading->notes, NOTE_FOUND, "%s: %d named points on the terrain", spec->file, added);
    else if (has_names)
        notes_add(loading->notes, NOTE_WARNING, "no named point of %s is on the terrain", spec->file);
    else
        notes_add(loading->notes, NOTE_WARNING,
                  "%s has no point with a name, so it gives no labels; a table needs a column such as \"name\"",
                  spec->file);
    return true;
}

static bool add_entry(const Loading *loading, const LabelSpec *spec, const KeyPlace *entry) {
    if (!spec->file) {
        Vec3 place;
        return terrain_place(loading->terrain, spec->at, PLACE_AS_TARGET, &(KeyPlace){entry, .name = "at"}, &place,
                             loading->notes, loading->error) &&
               add_label(loading, spec, spec->text, place, entry);
    }
    Track track = {.wants_names = true};
    const bool ok = (terrain_read_track(loading->terrain, spec->file, &track, loading->notes, loading->error) ||
                     fail_within(loading->error, "%s", key_path(entry).text)) &&
                    add_named_points(loading, spec, &track, entry);
    track_free(&track);
    return ok;
}

Paragraph caption_paragraph(const CaptionSpec *caption, const char *text, int width, int height) {
    return (Paragraph){text, WIDEST_LINE * NOMINAL_SIDE * width / min_int(width, height) / caption->size,
                       (Alignment)(caption->place % PLACES_ACROSS)};
}

/* Each frame sets its own. This finds the faults and the fonts beforehand. */
static bool try_caption(const Loading *loading, const CaptionSpec *caption, const KeyPlace *entry) {
    static const ReadOuts samples = {{{"12.3 km"}, {"1850 m"}, {"460 m"}, {"7:09"}}};
    Error *error = loading->error;
    if (strlen(caption->text) > LONGEST_CAPTION)
        return key_fail(entry, error, "its text is past the limit of %d bytes", LONGEST_CAPTION);
    const ImageSpec *image = &loading->script->image;
    Arena arena = {0};
    Words words;
    const Paragraph paragraph =
        caption_paragraph(caption, read_outs_fill(caption->text, &samples, &arena, error), image->width, image->height);
    const bool ok = paragraph.text && typeset(loading->writing->typesetter, &paragraph, &words, &arena, error);
    if (ok) warn_of_letters(caption->text, &words, loading->notes);
    arena_free(&arena);
    return ok || fail_within(error, "%s", key_path(entry).text);
}

bool writing_load(Writing *writing, const Script *script, const Terrain *terrain, Notes *notes, Error *error) {
    const AppearanceSpec *spec = &script->appearance;
    if (spec->labels.count == 0 && spec->captions.count == 0 && spec->insets.count == 0 &&
        !contours_have_heights(spec->contours, script->camera.projection))
        return true;
    writing->typesetter = typesetter_new(spec->font, error);
    if (!writing->typesetter) return false;
    const Loading loading = {writing, script, terrain, notes, error};
    const KeyPlace section = {.name = "appearance"};
    const KeyPlace labels = {&section, .name = "labels"}, captions = {&section, .name = "captions"};
    const KeyPlace layers = {&section, .name = "layers"};
    for (int i = 0; i < spec->labels.count; i++)
        if (!add_entry(&loading, (const LabelSpec *)spec->labels.items + i, &(KeyPlace){&labels, .index = i}))
            return false;
    for (int i = 0; i < spec->captions.count; i++)
        if (!try_caption(&loading, (const CaptionSpec *)spec->captions.items + i, &(KeyPlace){&captions, .index = i}))
            return false;
    for (int i = 0; i < spec->layers.count; i++) {
        const CaptionSpec title = {((const LayerSpec *)spec->layers.items)[i].title, .size = 1};
        if (title.text && !try_caption(&loading, &title, &(KeyPlace){&layers, .index = i})) return false;
    }
    const Fonts *fonts = typesetter_fonts(writing->typesetter);
    for (int i = fonts->named_count; i < fonts->count; i++)
        notes_add(notes, NOTE_ASSUMED,
                  "some letters come from %s; name it in appearance.font, to have the same elsewhere",
                  fonts->items[i].path);
    return true;
}

void writing_free(Writing *writing) {
    typesetter_free(writing->typesetter);
    free(writing->labels);
    free(writing->label_places);
    arena_free(&writing->arena);
}
