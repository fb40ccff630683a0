#include "core/starter/plan.h"

#include "core/text/quantities.h"

static void choose_size(Chooser *chooser) {
    const Terrain *terrain = chooser->terrain;
    const int shrinking = divide_up(max_int(terrain->columns, terrain->rows), MAX_IMAGE_SIDE);
    chooser_set_number(chooser, "image.width", divide_up(terrain->columns, shrinking));
    chooser_set_number(chooser, "image.height", divide_up(terrain->rows, shrinking));
    if (shrinking > 1 && !chooser_is_told(chooser, "image.width"))
        chooser_explain(chooser, "fewer pixels than samples", "because", "a picture has at most 16,384 a side");
    const ImageSpec *image = &chooser->script->image;
    const double stretch = image->width * terrain_length(terrain) / (image->height * terrain_width(terrain));
    if (chooser_is_told(chooser, "image.width") && fabs(stretch - 1) > 0.05)
        chooser_explain(chooser, "to stretch the map", "because",
                        "the size that was given is not of the ground's shape");
}

/* A round number, from which a depth is soon taken. */
static double height_of_camera(const Chooser *chooser) {
    const Terrain *terrain = chooser->terrain;
    const double relief = terrain->max_height - terrain->min_height, near = chooser->script->camera.near;
    const double step = round_length_above(max_double(relief / 10, near));
    const double highest = terrain->max_height + (terrain->pages ? relief : 0); /* probes may have missed the top */
    return (ceil(highest / step) + 2) * step;
}

void plan_choose(Chooser *chooser) {
    const Terrain *terrain = chooser->terrain;
    choose_size(chooser);
    chooser_set_point(chooser, "camera.position",
                      (Vec3){terrain_width(terrain) / 2, height_of_camera(chooser), terrain_length(terrain) / 2});
    chooser_set_number(chooser, "camera.view_height", terrain->rows * terrain->cell_z);
    chooser_set_number(chooser, "camera.view_width", terrain->columns * terrain->cell_x);
    if (!chooser->has_open_voids || chooser->has_sea || chooser_is_told(chooser, "appearance.background")) return;
    chooser_set(chooser, "appearance.background=transparent");
    chooser_explain(chooser, "a transparent background", "because", "nothing is known of the voids");
}
