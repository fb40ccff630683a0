/* The words on a scene's pictures: its labels, placed and set, and the fonts for all the rest. */
#pragma once

#include "core/script/script.h"
#include "core/terrain/terrain.h"
#include "core/text/typesetter.h"

typedef struct {
    const LabelSpec *spec;
    const char *text;
    Words words;
} Label;

/* A zeroed Writing is empty. */
typedef struct {
    Typesetter *typesetter; /* NULL if there is nothing to write */
    Label *labels;
    Vec3 *label_places; /* one for each */
    int label_count;
    Arena arena;
} Writing;

/* Call writing_free afterwards, whatever the result. */
bool writing_load(Writing *writing, const Script *script, const Terrain *terrain, Notes *notes, Error *error);
void writing_free(Writing *writing);

/* As it is set in a picture of this shape, once its read-outs are filled in. */
Paragraph caption_paragraph(const CaptionSpec *caption, const char *text, int width, int height);
