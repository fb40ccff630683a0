#include "core/starter/starter_scene.h"

#include "core/starter/choices.h"

static bool write_script(Scene *scene, const StarterSpec *spec, const Choices *choices, Error *error) {
    const char *assignments[MOST_CHOICES];
    for (int i = 0; i < choices->count; i++)
        assignments[i] = choices->assignments[i];
    StarterSpec own = *spec;
    if (choices->opening_seconds > 0) own.seconds = 0; /* they are shared out already */
    char *text = starter_script(&own, &(Advice){assignments, choices->count, choices->opening_seconds}, error);
    scene->starter.script = text ? arena_copy_text(&scene->starter.arena, text, error) : NULL;
    free(text);
    return scene->starter.script != NULL;
}

static bool read_script(Scene *scene, const ScriptSource *source, Error *error) {
    const ScriptSource written = {.path = "", .text = scene->starter.script, .heights = source->heights};
    return script_load(&scene->script, &written, error);
}

/* The terrain may point into the script that it was loaded from, so that is kept. */
static void set_draft_aside(Scene *scene) {
    scene->starter.draft = scene->script;
    scene->script = (Script){0};
}

/* Of the choices, only a fill changes the terrain. It starts from the file's own samples, as the script's would. */
static bool update_terrain(Scene *scene, const ScriptSource *source, int threads, Error *error) {
    if (scene->script.terrain.voids != VOIDS_FILL || scene->starter.draft.terrain.voids == VOIDS_FILL) return true;
    terrain_free(&scene->terrain);
    notes_free(&scene->notes);
    return scene_load_terrain(scene, source, threads, error);
}

static bool tell_choices(Scene *scene, const Choices *choices, Error *error) {
    for (int i = 0; i < choices->reason_count; i++)
        notes_add(&scene->notes, NOTE_ASSUMED, "%s", choices->reasons[i]);
    scene->starter.choices = arena_copy_text(&scene->starter.arena, choices->summary, error);
    return scene->starter.choices != NULL;
}

bool starter_scene_load(Scene *scene, const StarterSpec *spec, const ScriptSource *source, int threads, Error *error) {
    /* The draft has water, so that the user may set the colour of a sea that is yet to be found. */
    Choices choices = {.assignments = {"appearance.water=0"}, .count = 1};
    *scene = (Scene){0};
    if (!write_script(scene, spec, &choices, error) || !read_script(scene, source, error) ||
        !scene_load_terrain(scene, source, threads, error) || !choices_make(&choices, scene, spec, error))
        return false;
    set_draft_aside(scene);
    return write_script(scene, spec, &choices, error) && read_script(scene, source, error) &&
           update_terrain(scene, source, threads, error) && tell_choices(scene, &choices, error) &&
           scene_load_rest(scene, error);
}
