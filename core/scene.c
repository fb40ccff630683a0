#include "core/scene.h"

#include "core/terrain/terrain_load.h"

bool scene_load(Scene *scene, const ScriptSource *source, int threads, Error *error) {
    *scene = (Scene){0};
    if (!script_load(&scene->script, source, error)) return false;
    const bool ok = terrain_load(&scene->terrain, &scene->script.terrain, threads, &scene->notes, error) &&
                    scenery_load(&scene->scenery, &scene->script, &scene->terrain, &scene->notes, error) &&
                    flight_plan(&scene->flight, &scene->script, &scene->terrain, &scene->notes, error) &&
                    (!scene->notes.out_of_memory || fail_system(error, "out of memory"));
    return ok || script_fail(&scene->script, error);
}

void scene_free(Scene *scene) {
    flight_free(&scene->flight);
    scenery_free(&scene->scenery);
    terrain_free(&scene->terrain);
    script_free(&scene->script);
    notes_free(&scene->notes);
}
