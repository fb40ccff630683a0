/* What a frame's targets and look call for. */
#pragma once

#include "raster/model/frame.h"

static inline bool wants(const Frame *frame, Pass pass) {
    return frame->targets[pass].pixels != NULL;
}

static inline bool has_natural_color(const Frame *frame) {
    return wants(frame, PASS_COLOR) && !frame->look.is_plain;
}

static inline bool has_natural_classes(const Frame *frame) {
    return wants(frame, PASS_CLASS) && !frame->look.is_plain;
}

static inline bool has_normals(const Frame *frame) {
    return wants(frame, PASS_NORMAL) || wants(frame, PASS_NORMAL_VECTOR);
}

static inline bool has_measures(const Frame *frame) {
    return wants(frame, PASS_DEPTH) || has_normals(frame);
}

/* In the plain style, the bare terrain is all that is seen. */
static inline bool measures_seen(const Frame *frame) {
    return has_measures(frame) && frame->camera.measures_all && !frame->look.is_plain;
}

/* Whether any pass is drawn from `seen`, and whether any is from `bare`. */
static inline bool uses_seen(const Frame *frame) {
    return has_natural_color(frame) || has_natural_classes(frame) || measures_seen(frame);
}

static inline bool uses_bare(const Frame *frame) {
    return frame->look.is_plain || (has_measures(frame) && !measures_seen(frame));
}
