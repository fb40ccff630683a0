#include "core/starter/choices.h"

#include "core/base/text.h"
#include "core/starter/chase.h"
#include "core/starter/coast.h"
#include "core/starter/plan.h"
#include "core/starter/regions.h"
#include "core/starter/viewpoint.h"

static void choose_palette(Chooser *chooser) {
    if (!chooser_is_natural(chooser) || chooser_is_told(chooser, "appearance.palette.name") ||
        chooser_is_told(chooser, "appearance.palette.stops"))
        return;
    const Landscape landscape = region_landscape(&chooser->overview);
    chooser_set(chooser, "appearance.palette.name=%s", landscape.palette);
    chooser_set_number(chooser, "appearance.palette.tree_line", landscape.tree_line);
    chooser_set_number(chooser, "appearance.palette.snow_line", landscape.snow_line);
    char what[32];
    snprintf(what, sizeof what, "the %s palette", landscape.palette);
    chooser_explain(chooser, what, "for", landscape.reason);
}

static void choose_air(Chooser *chooser) {
    if (!chooser->overview.is_off_earth || !chooser_is_natural(chooser) || chooser_is_told(chooser, "appearance.haze"))
        return;
    chooser_set_number(chooser, "appearance.haze", 0);
    chooser_explain(chooser, "no haze", "for", "another body than the Earth");
}

static void choose_sea(Chooser *chooser) {
    const char *sign = chooser->script->terrain.generate ? NULL : coast_find(&chooser->overview);
    chooser->has_sea = sign != NULL;
    if (!sign || !chooser_is_natural(chooser) || chooser_is_told(chooser, "appearance.water.level")) return;
    chooser_set(chooser, "appearance.water={\"level\": 0, \"sea\": true}");
    chooser_explain(chooser, "a sea at altitude 0", "because", sign);
}

static void choose_lakes(Chooser *chooser) {
    const Overview *overview = &chooser->overview;
    const bool is_dry = overview->is_off_earth || (overview->is_on_earth && region_has_salt_pans(overview->lon_lat));
    if (!is_dry || !chooser_is_natural(chooser) || chooser_is_told(chooser, "appearance.lakes")) return;
    chooser_set(chooser, "appearance.lakes=false");
    chooser_explain(chooser, "no lakes", "because", "level ground is dry there");
}

/* Voids that the survey missed are scattered, and touch the rim here and there. An outline takes much of it. */
static void choose_voids(Chooser *chooser) {
    const double most_of_rim = 0.3, most_of_area = 0.2;
    const Terrain *terrain = chooser->terrain;
    chooser->has_open_voids = terrain->voids_filled < terrain->voids_in_file;
    if (!chooser->has_open_voids || terrain->pages || chooser_is_told(chooser, "terrain.voids")) return;
    const Overview *overview = &chooser->overview;
    if (!chooser->has_sea && overview->rim_void_share < most_of_rim && overview->void_share < most_of_area) {
        chooser->has_open_voids = false;
        chooser_set(chooser, "terrain.voids=fill");
        chooser_set(chooser, "terrain.hold_corners=true");
        chooser_explain(chooser, "filled voids", "because", "they are gaps in the ground, and not its outline");
    } else if (terrain->voids_filled == 0 && terrain->inset_count == 0) {
        chooser_set(chooser, "terrain.voids=open");
        chooser_explain(chooser, "open voids", "because", "they are the ground's outline");
    }
}

/* A user who says where to stand or look, or who wants to see where the terrain ends, gets the camera that frames the
 * whole. */
static bool camera_is_free(const Chooser *chooser) {
    const Script *script = chooser->script;
    const Step *first = script->steps.count ? script->steps.items : NULL;
    return !chooser_is_told(chooser, "camera.position") && !chooser_is_told(chooser, "camera.pitch") &&
           !script->camera.look_at && script->appearance.edge != EDGE_BLOCK &&
           script->appearance.background == BACKGROUND_SKY && script->camera.projection == PERSPECTIVE &&
           !(first && (first->follow || first->around));
}

static Viewpoint choose_camera(Chooser *chooser) {
    const double nearest_in_radii = 0.01;
    const Script *script = chooser->script;
    const double yaw = chooser_is_told(chooser, "camera.yaw") ? value_or(script->camera.yaw, 0) : NAN;
    const Viewpoint view =
        viewpoint_choose(&chooser->overview, chooser->has_sea, (double)script->image.width / script->image.height, yaw);
    chooser_set_point(chooser, "camera.position", view.eye);
    chooser_set_number(chooser, "camera.yaw", view.yaw);
    chooser_set_number(chooser, "camera.pitch", view.pitch);
    chooser_set_number(chooser, "camera.fov_y", view.fov_y);
    const double near = max_double(nearest_in_radii * view.radius, MIN_LENGTH);
    if (near < script->camera.near) chooser_set_number(chooser, "camera.near", round_for_scale(near, near));
    if (script->steps.count && !isnan(((const Step *)script->steps.items)->orbit))
        chooser_set_point(chooser, "steps[0].around", view.centre);
    chooser_set_sun(chooser, view.yaw);
    chooser_explain(chooser, "the viewpoint", "to show", "the most rugged ground under a sky, lit from the side");
    return view;
}

/* An orbit would tilt it. */
static void choose_panorama(Chooser *chooser) {
    const bool is_sphere = chooser->script->camera.projection == EQUIRECTANGULAR;
    chooser_set_number(chooser, "image.width", 4096);
    chooser_set_number(chooser, "image.height", is_sphere ? 2048 : 768);
    chooser_set_number(chooser, "camera.pitch", 0);
    chooser_set(chooser, "steps[0]={\"yaw\": 360, \"seconds\": 12}");
}

bool choices_make(Choices *choices, const Scene *draft, const StarterSpec *spec, Error *error) {
    const Script *script = &draft->script;
    Chooser chooser = {choices, spec, script, .terrain = &draft->terrain};
    *choices = (Choices){0};
    overview_take(&chooser.overview, chooser.terrain, scenery_metres_per_unit(script, &draft->terrain));
    choose_palette(&chooser);
    choose_air(&chooser);
    choose_sea(&chooser);
    choose_lakes(&chooser);
    choose_voids(&chooser);
    if (script->steps.count && ((const Step *)script->steps.items)->follow) return chase_choose(&chooser, error);
    if (spec->is_map) plan_choose(&chooser);
    if (is_panoramic(script->camera.projection)) choose_panorama(&chooser);
    if (!camera_is_free(&chooser)) return true;
    const Viewpoint view = choose_camera(&chooser);
    chooser_set_clouds(&chooser, view.eye.y, view.ground);
    return true;
}
