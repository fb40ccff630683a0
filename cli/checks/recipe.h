/* What a golden was drawn from, so that a later run can say what has changed. It is lines of NAME=VALUE: a script's
 * keys that are not at their defaults, and hashes of what they led to, whose values start with ~. It holds no path. */
#pragma once

#include "cli/checks/height_bands.h"
#include "cli/output/frame_stamp.h"

/* The names of the hashes that are not a key's. */
#define RECIPE_TERRAIN "terrain"
#define RECIPE_CAMERA "camera"
#define RECIPE_NEXT_CAMERA "next_camera"
#define RECIPE_TIMED_LOOK "appearance"

enum { RECIPE_SIZE = 30000 }; /* within the limit of a PNG's text */

typedef struct {
    char text[RECIPE_SIZE];
} Recipe;

/* The part that all of a scene's frames share; and then the rest of one frame's. */
void recipe_begin(Recipe *recipe, const Origin *origin);
void recipe_add_frame(Recipe *recipe, const Scene *scene, int frame);

/* Empty if it has none. */
HeightBands recipe_height_bands(const Recipe *recipe);

/* A value is NULL where it is left out. */
typedef void RecipeVisitor(void *context, const char *name, const char *before, const char *now);

void recipe_visit_changes(const Recipe *before, const Recipe *now, RecipeVisitor *visit, void *context);
