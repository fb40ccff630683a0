/* A scene's labels, captions and insets, as they stand at one frame. */
#pragma once

#include "core/scene.h"
#include "raster/model/look.h"

/* Sets those parts of the look, for a picture of the lens's size. They live in `arena`. Any thread may call it. */
bool words_at_frame(const Scene *scene, int frame, const Lens *lens, OverlayLook *look, Arena *arena, Error *error);
