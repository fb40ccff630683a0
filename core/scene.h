/* A script with all that it names loaded: everything that a frame depends on but its number. */
#pragma once

#include "core/flight/flight.h"
#include "core/scenery/scenery.h"
#include "core/script/script.h"
#include "core/terrain/terrain.h"

typedef struct {
    Script script;
    Terrain terrain;
    Flight flight;
    Scenery scenery;
    Notes notes;
} Scene;

/* Errors name the script. Call scene_free afterwards, whatever the result. */
bool scene_load(Scene *scene, const ScriptSource *source, int threads, Error *error);
void scene_free(Scene *scene);
