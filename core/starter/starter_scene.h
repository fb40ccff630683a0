/* The scene that a terrain file stands for. */
#pragma once

#include "core/scene.h"
#include "core/script/starter.h"

/* Loads the terrain, chooses what suits it, and gives the scene that its script would. Of `source`, only the heights
 * and the memory count. Call scene_free afterwards, whatever the result. */
bool starter_scene_load(Scene *scene, const StarterSpec *spec, const ScriptSource *source, int threads, Error *error);
