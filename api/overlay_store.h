/* A scene's tracks, trails and labels, made ready for the renderer when a frame first shows them. */
#pragma once

#include "core/scene.h"
#include "raster/model/look.h"
#include "raster/overlay/ground_line.h"

typedef struct {
    GroundLine path;
    double width; /* in pixels of a picture 720 high */
    int color;
    const Leg *leg; /* if set, the line grows as this leg goes on */
} StoredLine;

/* Letters are drawn for one size of picture. */
typedef struct StoredLabels {
    int image_height;
    LabelLook *labels;
    struct Lettering *letterings;
    int count;
    struct StoredLabels *next;
} StoredLabels;

/* A zeroed OverlayStore is empty. */
typedef struct {
    StoredLine *lines;
    int line_count;
    StoredLabels *labels;
} OverlayStore;

/* What a picture of some height shows of the store. It stays valid, and may be read by any thread. */
typedef struct {
    const StoredLine *lines;
    int line_count;
    const StoredLabels *labels;
} Overlays;

/* Adds to the store whatever is missing. Not for several threads at once. */
bool overlay_store_get(OverlayStore *store, const Scene *scene, int image_height, Overlays *overlays, Error *error);
void overlay_store_free(OverlayStore *store);

/* As they stand at a frame. The result points into `arena`. */
bool overlays_at_frame(const Overlays *overlays, int frame, OverlayLook *look, Arena *arena, Error *error);

/* Lines and letters are sized for a picture 720 pixels high, and grow with it. */
static inline double line_scale(int image_height) {
    return image_height / 720.0;
}
