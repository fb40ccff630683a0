/* A scene's tracks and trails, laid on the ground when a frame first shows them. */
#pragma once

#include "core/scene.h"
#include "raster/model/look.h"
#include "raster/overlay/ground_line.h"

typedef struct {
    GroundLine path;
    double width; /* in pixels of a picture 720 high */
    int color;
    bool is_shadow;
    const Leg *leg; /* if set, the line grows as this leg goes on */
} StoredLine;

/* A zeroed LineStore is empty. Once it is filled, any thread may read it. */
typedef struct {
    StoredLine *lines;
    int count;
    bool is_filled;
} LineStore;

/* Unless it is filled already. Not for several threads at once. */
bool line_store_fill(LineStore *store, const Scene *scene, Error *error);
void line_store_free(LineStore *store);

/* Sets the look's lines as they stand at a frame, at the look's scale. They live in `arena`. */
bool lines_at_frame(const LineStore *store, int frame, OverlayLook *look, Arena *arena, Error *error);
