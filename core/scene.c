#include "core/scene.h"

#include "core/os/watch.h"
#include "core/terrain/terrain_load.h"

bool scene_load_terrain(Scene *scene, const ScriptSource *source, int threads, Error *error) {
    const HeightArray *heights = source->heights;
    TerrainSpec *spec = &scene->script.terrain;
    spec->has_lod = scene->script.image.lod > 0;
    spec->memory = source->memory;
    watch_stage("reading the terrain");
    return heights ? terrain_load_array(&scene->terrain, spec, heights, threads, &scene->notes, error)
                   : terrain_load(&scene->terrain, spec, threads, &scene->notes, error);
}

bool scene_load_rest(Scene *scene, Error *error) {
    const bool ok = scenery_load(&scene->scenery, &scene->script, &scene->terrain, &scene->notes, error) &&
                    watch_remark("planning the flight", error) &&
                    flight_plan(&scene->flight, &scene->script, &scene->terrain, &scene->notes, error) &&
                    (!scene->notes.out_of_memory || fail_system(error, "out of memory"));
    /* A file that failed may have passed for a void, so its error comes first. */
    return terrain_check_reads(&scene->terrain, error) && ok;
}

bool scene_load(Scene *scene, const ScriptSource *source, int threads, Error *error) {
    *scene = (Scene){0};
    if (!script_load(&scene->script, source, error)) return false;
    return (scene_load_terrain(scene, source, threads, error) && scene_load_rest(scene, error)) ||
           script_fail(&scene->script, error);
}

void scene_free(Scene *scene) {
    flight_free(&scene->flight);
    scenery_free(&scene->scenery);
    terrain_free(&scene->terrain);
    script_free(&scene->script);
    script_free(&scene->starter.draft);
    arena_free(&scene->starter.arena);
    notes_free(&scene->notes);
}
