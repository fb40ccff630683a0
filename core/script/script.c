#include "core/script/script.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/json/json_text.h"
#include "core/os/file.h"
#include "core/script/key_errors.h"
#include "core/script/key_reader.h"
#include "core/script/override.h"
#include "core/script/title.h"

/* In doubles, because nested repeats multiply past any integer. */
typedef struct {
    double steps, frames, seconds;
} FlightSize;

static bool measure_steps(List steps, int depth, const KeyPlace *parent, FlightSize *size, Error *error) {
    const KeyPlace list = {parent, .name = "steps"};
    for (int i = 0; i < steps.count; i++) {
        const Step *step = (const Step *)steps.items + i;
        const KeyPlace place = {&list, .index = i};
        if (step->repeat == NOT_GIVEN) {
            size->steps++;
            if (isnan(step->seconds))
                size->frames += step_frames(step);
            else
                size->seconds += step->seconds;
            continue;
        }
        if (depth == MAX_REPEAT_DEPTH)
            return key_fail(&place, error, "repeat is nested past the limit of %d deep", MAX_REPEAT_DEPTH);
        FlightSize once = {0};
        if (!measure_steps(step->steps, depth + 1, &place, &once, error)) return false;
        size->steps += max_double(once.steps * step->repeat, 1); /* even an empty repeat takes time to pass */
        if (once.steps == 0) size->steps += max_int(step->repeat - 1, 0);
        size->frames += once.frames * step->repeat;
        size->seconds += once.seconds * step->repeat;
    }
    return true;
}

static bool check_flight_size(const Script *script, Error *error) {
    FlightSize size = {.frames = 1};
    if (!measure_steps(script->steps, 0, NULL, &size, error)) return false;
    if (size.steps > MAX_STEPS)
        return fail_input(error, "steps: with repeats expanded there are %.15g; the limit is 1,000,000 steps",
                          size.steps);
    const double frames = size.frames + script_frames_in(size.seconds, script->image.fps);
    if (frames > MAX_FRAMES)
        return fail_input(error, "steps: the flight has %.15g frames; the limit is 1,000,000 frames", frames);
    return true;
}

static bool check_projection(const CameraSpec *camera, const char *key, bool is_given, Projection needed,
                             Error *error) {
    return !is_given || camera->projection == needed ||
           fail_input(error, "camera.%s: it is only for camera.projection \"%s\", not \"%s\"", key,
                      PROJECTION_NAMES[needed], PROJECTION_NAMES[camera->projection]);
}

bool script_settle_camera(CameraSpec *camera, Error *error) {
    if (!check_projection(camera, "intrinsics", camera->intrinsics != NULL, PERSPECTIVE, error) ||
        !check_projection(camera, "view_height", !isnan(camera->view_height), ORTHOGRAPHIC, error) ||
        !check_projection(camera, "fov_x", !isnan(camera->fov_x), CYLINDRICAL, error))
        return false;
    camera->far = value_or(camera->far, INFINITY);
    return camera->far > camera->near ||
           fail_input(error, "camera.far: %g must be greater than camera.near, %g", camera->far, camera->near);
}

static bool settle_terrain(TerrainSpec *terrain, bool has_heights, Error *error) {
    static const GenerateSpec default_terrain = {.seed = 1, .size = 1025};
    if (has_heights && (terrain->heightmap.count || terrain->generate))
        return fail_input(error, "terrain.%s: the heights are given already, so leave it out",
                          terrain->heightmap.count ? "heightmap" : "generate");
    if (!has_heights && !terrain->heightmap.count && !terrain->generate) terrain->generate = &default_terrain;
    return true;
}

static bool check_times(const char *list, int index, double from, double to, Error *error) {
    return !(to <= from) ||
           fail_input(error, "appearance.%s[%d]: \"to\", %g, must be later than \"from\", %g", list, index, to, from);
}

static bool check_layer(const LayerSpec *layer, Error *error) {
    if (layer->range[0] >= layer->range[1]) return fail_input(error, "range: its second value must be the greater");
    const List stops = layer->ramp ? layer->ramp->stops : (List){0};
    for (int i = 1; i < stops.count; i++) {
        const RampStop *stop = (const RampStop *)stops.items + i;
        if (stop->value < stop[-1].value || (i == stops.count - 1 && stop->value == stop[-i].value))
            return fail_input(error, "ramp[%d]: the stops' values must rise", i);
    }
    if (layer->materials.count > MAX_MATERIALS)
        return fail_input(error, "materials: a splat map has at most %d channels; add a layer for more", MAX_MATERIALS);
    const MaterialSpec *materials = layer->materials.items;
    for (int i = 0; i < layer->materials.count; i++)
        if (!materials[i].file && materials[i].color == NOT_GIVEN)
            return fail_input(error, "materials[%d]: give it a \"color\" or a \"file\"", i);
    return true;
}

static bool check_layers(List layers, Error *error) {
    if (layers.count > MAX_LAYERS)
        return fail_input(error, "appearance.layers: it is past the limit of %d layers", MAX_LAYERS);
    for (int i = 0; i < layers.count; i++)
        if (!check_layer((const LayerSpec *)layers.items + i, error))
            return fail_within(error, "appearance.layers[%d]", i);
    return true;
}

static bool check_overlays(const AppearanceSpec *appearance, Error *error) {
    enum { MAX_CAPTIONS = 10000, MAX_INSETS = 100 };
    if (appearance->captions.count > MAX_CAPTIONS)
        return fail_input(error, "appearance.captions: it is past the limit of 10,000 captions");
    if (appearance->insets.count > MAX_INSETS)
        return fail_input(error, "appearance.insets: it is past the limit of %d insets", MAX_INSETS);
    const LabelSpec *labels = appearance->labels.items;
    const CaptionSpec *captions = appearance->captions.items;
    const InsetSpec *insets = appearance->insets.items;
    for (int i = 0; i < appearance->labels.count; i++) {
        if (!labels[i].text && !labels[i].file)
            return fail_input(error, "appearance.labels[%d]: \"text\" is missing; give it with \"at\", or a \"file\"",
                              i);
        if (!check_times("labels", i, labels[i].from, labels[i].to, error)) return false;
    }
    for (int i = 0; i < appearance->captions.count; i++)
        if (!check_times("captions", i, captions[i].from, captions[i].to, error)) return false;
    for (int i = 0; i < appearance->insets.count; i++)
        if (!check_times("insets", i, insets[i].from, insets[i].to, error)) return false;
    return true;
}

/* Bearings are true from the middle of a map that is made for the place, so a panorama's camera stands there. */
static void aim_terrain_map(Script *script) {
    const Point *camera = is_panoramic(script->camera.projection) ? script->camera.position : NULL;
    script->terrain.has_map_middle = camera && !isnan(camera->lat);
    if (script->terrain.has_map_middle) script->terrain.map_middle = (Pair){camera->lon, camera->lat};
}

/* The rules and defaults that depend on more than one key. */
static bool settle(Script *script, Error *error) {
    AppearanceSpec *appearance = &script->appearance;
    const bool plain = appearance->style == STYLE_PLAIN;
    if (script->image.samples == NOT_GIVEN) script->image.samples = plain ? 1 : 4;
    appearance->sun.elevation = value_or(appearance->sun.elevation, plain ? 45 : 30);
    const ColorStop *stops = appearance->palette.stops.items;
    for (int i = 1; i < appearance->palette.stops.count; i++)
        if (stops[i].height < stops[i - 1].height)
            return fail_input(error, "appearance.palette.stops[%d]: the stops' heights must rise", i);

    aim_terrain_map(script);
    return check_layers(appearance->layers, error) && check_overlays(appearance, error) &&
           script_settle_camera(&script->camera, error) && check_flight_size(script, error);
}

static bool parse(Script *script, const ScriptSource *source, Bytes *text, Error *error) {
    if (text->size > MAX_SCRIPT_BYTES) return fail_input(error, "the script is larger than the limit of 16 MiB");
    if (!file_bytes_to_utf8(text, error)) return false;
    cJSON *json = json_parse((char *)text->data, text->size, 1, error);
    bool ok = json != NULL;
    for (int i = 0; ok && i < source->override_count; i++)
        ok = override_apply(json, source->overrides[i], error);
    ok = ok && (!source->title || title_add(json, source->title, TITLE_SECONDS, error)) &&
         keys_read(&SCRIPT_KEYS, json, NULL, source->path, script, &script->arena, error);
    cJSON_Delete(json);
    if (source->texture.count) script->appearance.texture = source->texture;
    return ok && settle_terrain(&script->terrain, source->heights != NULL, error) && settle(script, error);
}

static bool read_source(const ScriptSource *source, Bytes *text, Error *error) {
    if (!source->text) return file_read_start(source->path, MAX_SCRIPT_BYTES + 1, text, error);
    text->size = strlen(source->text);
    text->data = memory_new(text->size + 1, 1, error);
    if (text->data) memcpy(text->data, source->text, text->size);
    return text->data != NULL;
}

bool script_load(Script *script, const ScriptSource *source, Error *error) {
    *script = (Script){0};
    const char *name = text_equal(source->path, "-") ? "standard input" : source->path;
    script->name = arena_copy_text(&script->arena, name, error);
    Bytes text;
    if (!script->name || !read_source(source, &text, error)) return false;
    const bool ok = parse(script, source, &text, error);
    free(text.data);
    return ok || script_fail(script, error);
}

void script_free(Script *script) {
    arena_free(&script->arena);
}

double script_frames_in(double seconds, double fps) {
    /* The nudge makes a tie round up even where a sum such as 0.05 + 0.05 + 0.05 falls just short of it. */
    return floor(seconds * fps + 0.5 + 1e-6);
}

bool script_fail(const Script *script, Error *error) {
    return *script->name && fail_within(error, "%s", script->name);
}
