#include "core/scene_warnings.h"

bool warn_if_underground(const Terrain *terrain, Vec3 eye, int frame, Notes *notes) {
    const double depth = terrain_ground(terrain, eye.x, eye.z) - eye.y;
    if (!(depth > 0)) return false;
    notes_add(notes, NOTE_WARNING, "the camera is underground at frame %d, by %.4g; raise it, or set camera.clearance",
              frame, depth);
    return true;
}

void warn_of_open_voids(const Terrain *terrain, VoidRule rule, Notes *notes) {
    const size_t open = terrain->voids_in_file - terrain->voids_filled;
    if (open == 0 || rule == VOIDS_OPEN) return;
    if (terrain->pages)
        notes_add(notes, NOTE_WARNING,
                  "a terrain that is read in parts keeps its voids open, so ground is missing; crop it to have them "
                  "filled, or set terrain.voids to \"open\"");
    else
        notes_add(notes, NOTE_WARNING,
                  "%zu voids reach the edge and are left open, so ground is missing; set terrain.voids to \"fill\", or "
                  "to \"open\" if they are its outline",
                  open);
}

void warn_of_filled_voids(const Terrain *terrain, Notes *notes) {
    size_t filled = terrain->voids_filled;
    for (int i = 0; i < terrain->inset_count; i++)
        filled += terrain->insets[i].grid.voids_filled;
    if (filled == 0) return;
    notes_add(notes, NOTE_WARNING,
              "%zu voids are filled with made-up ground, which the depth and normal passes show as real; set "
              "terrain.voids to \"open\" to leave them out",
              filled);
}
