#include "cli/checks/recipe.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/script/key_values.h"

#include <inttypes.h>

#define BANDS_LINE "\nbands="
enum { SECTION_ROOM = RECIPE_SIZE / 6, LONGEST_SHOWN_TEXT = 40 };

typedef struct {
    char text[200];
} Phrase;

/* Of one of a script's top keys. What it has no room for is only hashed. */
typedef struct {
    Recipe *recipe;
    size_t room;
    uint64_t rest;
    bool is_plain;
} Section;

static void add_hash(Recipe *recipe, const char *name, uint64_t hash) {
    if (hash) text_append(recipe->text, sizeof recipe->text, "%s=~%016" PRIx64 "\n", name, hash);
}

static bool is_fit_to_show(const char *text) {
    for (const char *c = text; *c; c++)
        if (*c < ' ' || *c > '~') return false;
    return strlen(text) <= LONGEST_SHOWN_TEXT;
}

static void write_numbers(Phrase *value, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        text_append(value->text, sizeof value->text, "%s%s", i ? ", " : "[", text_of_number(numbers[i]).text);
    text_append(value->text, sizeof value->text, "]");
}

static Phrase describe(const Key *key, const void *member) {
    Phrase value = {""};
    char *text = value.text;
    const size_t room = sizeof value.text;
    if (key->type == KEY_NUMBERS)
        write_numbers(&value, member, key->count);
    else if (key->type == KEY_NUMBER)
        snprintf(text, room, "%s", text_of_number(*(const double *)member).text);
    else if (key->type == KEY_BOOLEAN)
        snprintf(text, room, "%s", *(const bool *)member ? "true" : "false");
    else if (key->type == KEY_CHOICE && *(const int *)member >= 0)
        snprintf(text, room, "%s", key->choices[*(const int *)member]);
    else if (key->type == KEY_COLOR && *(const int *)member >= 0)
        snprintf(text, room, "#%06x", (unsigned)*(const int *)member);
    else if (key->type == KEY_COLOR && key->choices)
        snprintf(text, room, "%s", key->choices[-1 - *(const int *)member]);
    else if (key->type == KEY_WHOLE)
        snprintf(text, room, "%d", *(const int *)member);
    else if (key->type == KEY_FILE || key->type == KEY_FILES)
        snprintf(text, room, "a file");
    else if (key->type == KEY_TEXT && is_fit_to_show(*(const char *const *)member))
        snprintf(text, room, "\"%s\"", *(const char *const *)member);
    else
        snprintf(text, room, "~%016" PRIx64, key_hash_value(key, member));
    return value;
}

static void add_line(Section *section, const char *name, const char *value) {
    const size_t size = strlen(name) + strlen(value) + strlen("=\n");
    if (size <= section->room) {
        text_append(section->recipe->text, RECIPE_SIZE, "%s=%s\n", name, value);
        section->room -= size;
        return;
    }
    section->room = 0;
    section->rest = hash_add_bytes(hash_add_bytes(section->rest, name, strlen(name)), value, strlen(value));
}

static void add_key(Section *section, const char *owner, const Key *key, const char *values) {
    const void *member = values + key->offset;
    const List children = key_children(key, member);
    if (!children.count && !key_hash_value(key, member)) return;
    if (section->is_plain && text_equal(owner, "appearance") && appearance_key_is_natural(key)) return;
    Phrase name;
    snprintf(name.text, sizeof name.text, "%.150s%s%s", owner, *owner ? "." : "", key->name);
    if (!children.count) add_line(section, name.text, describe(key, member).text);
    const size_t room_before = section->room;
    for (int i = 0; i < children.count; i++) {
        Phrase child = name;
        if (key->type == KEY_LIST) text_append(child.text, sizeof child.text, "[%d]", i);
        for (int k = 0; k < key->group->count; k++)
            add_key(section, child.text, &key->group->keys[k], key_child(key, children, i));
    }
    if (children.count && key->type != KEY_GROUP && section->room == room_before) add_line(section, name.text, "given");
}

void recipe_begin(Recipe *recipe, const Origin *origin) {
    static const char *const sections[] = {"terrain", "image", "appearance", "camera", "steps"};
    const Script *script = &origin->scene->script;
    recipe->text[0] = '\0';
    for (int i = 0; i < COUNT_OF(sections); i++) {
        Section section = {recipe, SECTION_ROOM, .is_plain = script->appearance.style == STYLE_PLAIN};
        add_key(&section, "", key_find(&SCRIPT_KEYS, sections[i]), (const char *)script);
        Phrase rest;
        snprintf(rest.text, sizeof rest.text, "%s (its later keys)", sections[i]);
        add_hash(recipe, rest.text, section.rest);
    }
    const SceneryHashes scenery = scene_scenery_hashes(origin->scene);
    add_hash(recipe, RECIPE_TERRAIN, origin->fingerprints.terrain);
    text_append(recipe->text, RECIPE_SIZE, "%s%s\n", &BANDS_LINE[1], height_bands_of(&origin->scene->terrain).text);
    add_hash(recipe, "appearance.texture (its pixels)", scenery.texture);
    add_hash(recipe, "appearance.layers (their content)", scenery.layers);
    add_hash(recipe, "appearance.tracks (their points)", scenery.tracks);
    add_hash(recipe, "appearance (its labels or fonts)", scenery.words);
    add_hash(recipe, "appearance (the trail that is drawn)", scenery.trails);
}

void recipe_add_frame(Recipe *recipe, const Scene *scene, int frame) {
    add_hash(recipe, RECIPE_CAMERA, scene_frame_camera_hash(scene, frame));
    add_hash(recipe, RECIPE_NEXT_CAMERA,
             scene_frame_camera_hash(scene, min_int(frame + 1, scene->flight.frame_count - 1)));
    add_hash(recipe, RECIPE_TIMED_LOOK, scene_frame_look_hash(scene, frame));
}

HeightBands recipe_height_bands(const Recipe *recipe) {
    HeightBands bands = {""};
    const char *line = strstr(recipe->text, BANDS_LINE);
    if (line) line += strlen(BANDS_LINE);
    if (line) snprintf(bands.text, sizeof bands.text, "%.*s", (int)strcspn(line, "\n"), line);
    return bands;
}

typedef struct {
    Phrase name, value;
} Line;

/* False at the end. */
static bool take_line(const char **text, Line *line) {
    if (!**text) return false;
    const int length = (int)strcspn(*text, "\n"), name_length = (int)strcspn(*text, "=\n");
    snprintf(line->name.text, sizeof line->name.text, "%.*s", name_length, *text);
    snprintf(line->value.text, sizeof line->value.text, "%.*s", max_int(length - name_length - 1, 0),
             *text + min_int(name_length + 1, length));
    *text += length + ((*text)[length] == '\n');
    return true;
}

static bool find_line(const Recipe *recipe, const char *name, Line *line) {
    const size_t length = strlen(name);
    for (const char *at = recipe->text; length > 0 && (at = strstr(at, name)); at++)
        if ((at == recipe->text || at[-1] == '\n') && at[length] == '=') return take_line(&at, line);
    return false;
}

void recipe_visit_changes(const Recipe *before, const Recipe *now, RecipeVisitor *visit, void *context) {
    Line line, other;
    for (const char *text = now->text; take_line(&text, &line);) {
        const bool was_there = find_line(before, line.name.text, &other);
        if (!was_there || !text_equal(line.value.text, other.value.text))
            visit(context, line.name.text, was_there ? other.value.text : NULL, line.value.text);
    }
    for (const char *text = before->text; take_line(&text, &line);)
        if (!find_line(now, line.name.text, &other)) visit(context, line.name.text, line.value.text, NULL);
}
