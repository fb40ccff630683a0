/* A script with all that it names loaded: everything that a frame depends on but its number. */
#pragma once

#include "core/flight/flight.h"
#include "core/scenery/scenery.h"
#include "core/script/script.h"
#include "core/terrain/terrain.h"

/* Of a scene that was made from a terrain file; otherwise zeroed. */
typedef struct {
    const char *script;  /* as `init` prints it */
    const char *choices; /* in a few words; may be empty */
    Script draft;        /* that the terrain was loaded from */
    Arena arena;
} Starter;

typedef struct {
    Script script;
    Terrain terrain;
    Flight flight;
    Scenery scenery;
    Notes notes;
    Starter starter;
} Scene;

/* Errors name the script. Call scene_free afterwards, whatever the result. */
bool scene_load(Scene *scene, const ScriptSource *source, int threads, Error *error);
void scene_free(Scene *scene);

/* What scene_load does once it has the script, in two steps. */
bool scene_load_terrain(Scene *scene, const ScriptSource *source, int threads, Error *error);
bool scene_load_rest(Scene *scene, Error *error);
