#include "core/starter/choices.h"

#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/script/override.h"
#include "core/starter/coast.h"
#include "core/starter/regions.h"
#include "core/starter/viewpoint.h"

typedef struct {
    Choices *choices;
    const Script *script;
    const char *const *overrides;
    int override_count;
    const Terrain *terrain;
    Overview overview;
    bool has_sea;
} Chooser;

static bool user_set(const Chooser *chooser, const char *key) {
    for (int i = 0; i < chooser->override_count; i++)
        if (override_touches(chooser->overrides[i], key)) return true;
    return false;
}

static void set_text(Chooser *chooser, const char *key, const char *value) {
    snprintf(chooser->choices->assignments[chooser->choices->count++], LONGEST_CHOICE, "%s=%s", key, value);
}

/* NaN sets nothing. */
static void set_number(Chooser *chooser, const char *key, double value) {
    if (!isnan(value)) set_text(chooser, key, text_of_number(value).text);
}

static void set_point(Chooser *chooser, const char *key, Vec3 point) {
    char value[4 * sizeof(NumberText)];
    snprintf(value, sizeof value, "[%s, %s, %s]", text_of_number(point.x).text, text_of_number(point.y).text,
             text_of_number(point.z).text);
    set_text(chooser, key, value);
}

static void explain(Chooser *chooser, const char *what, const char *link, const char *why) {
    Choices *choices = chooser->choices;
    text_append(choices->summary, sizeof choices->summary, "%s%s", *choices->summary ? ", " : "", what);
    snprintf(choices->reasons[choices->reason_count++], LONGEST_CHOICE, "%s, %s %s", what, link, why);
}

static bool is_natural(const Chooser *chooser) {
    return chooser->script->appearance.style == STYLE_NATURAL;
}

static void choose_palette(Chooser *chooser) {
    if (!is_natural(chooser) || user_set(chooser, "appearance.palette.name") ||
        user_set(chooser, "appearance.palette.stops"))
        return;
    const Landscape landscape = region_landscape(&chooser->overview);
    set_text(chooser, "appearance.palette.name", landscape.palette);
    set_number(chooser, "appearance.palette.tree_line", landscape.tree_line);
    set_number(chooser, "appearance.palette.snow_line", landscape.snow_line);
    char what[32];
    snprintf(what, sizeof what, "the %s palette", landscape.palette);
    explain(chooser, what, "for", landscape.reason);
}

static void choose_air(Chooser *chooser) {
    if (!chooser->overview.is_off_earth || !is_natural(chooser) || user_set(chooser, "appearance.haze")) return;
    set_number(chooser, "appearance.haze", 0);
    explain(chooser, "no haze", "for", "another body than the Earth");
}

static void choose_sea(Chooser *chooser) {
    const char *sign = chooser->script->terrain.generate ? NULL : coast_find(&chooser->overview);
    chooser->has_sea = sign != NULL;
    if (!sign || !is_natural(chooser) || user_set(chooser, "appearance.water.level")) return;
    set_text(chooser, "appearance.water", "{\"level\": 0, \"sea\": true}");
    explain(chooser, "a sea at altitude 0", "because", sign);
}

static void choose_lakes(Chooser *chooser) {
    const Overview *overview = &chooser->overview;
    const bool is_dry = overview->is_off_earth || (overview->is_on_earth && region_has_salt_pans(overview->lon_lat));
    if (!is_dry || !is_natural(chooser) || user_set(chooser, "appearance.lakes")) return;
    set_text(chooser, "appearance.lakes", "false");
    explain(chooser, "no lakes", "because", "level ground is dry there");
}

/* Voids that the survey missed are scattered, and touch the rim here and there. An outline takes much of it. */
static void choose_voids(Chooser *chooser) {
    const double most_of_rim = 0.3, most_of_area = 0.2;
    const Terrain *terrain = chooser->terrain;
    if (terrain->voids_filled == terrain->voids_in_file || terrain->pages || user_set(chooser, "terrain.voids")) return;
    const Overview *overview = &chooser->overview;
    if (!chooser->has_sea && overview->rim_void_share < most_of_rim && overview->void_share < most_of_area) {
        set_text(chooser, "terrain.voids", "fill");
        set_text(chooser, "terrain.hold_corners", "true");
        explain(chooser, "filled voids", "because", "they are gaps in the ground, and not its outline");
    } else if (terrain->voids_filled == 0 && terrain->inset_count == 0) {
        set_text(chooser, "terrain.voids", "open");
        explain(chooser, "open voids", "because", "they are the ground's outline");
    }
}

/* A user who says where to stand or look, or who wants to see a block, gets the camera that frames the whole. */
static bool camera_is_free(const Chooser *chooser) {
    const Script *script = chooser->script;
    const Step *first = script->steps.count ? script->steps.items : NULL;
    return !user_set(chooser, "camera.position") && !user_set(chooser, "camera.pitch") && !script->camera.look_at &&
           script->appearance.edge != EDGE_BLOCK && !(first && (first->follow || first->around));
}

/* From the side and a little behind: whichever side is nearer to where the sun stands at noon. */
static double sun_azimuth(const Overview *overview, double yaw) {
    const double aside = 105, noon = overview->is_on_earth && overview->lon_lat.y < 0 ? 0 : 180;
    const double azimuth =
        cos_degrees(yaw + aside - noon) > cos_degrees(yaw - aside - noon) ? yaw + aside : yaw - aside;
    return azimuth - 360 * floor(azimuth / 360);
}

static Viewpoint choose_camera(Chooser *chooser) {
    const double nearest_in_radii = 0.01;
    const Script *script = chooser->script;
    const double yaw = user_set(chooser, "camera.yaw") ? value_or(script->camera.yaw, 0) : NAN;
    const Viewpoint view =
        viewpoint_choose(&chooser->overview, chooser->has_sea, (double)script->image.width / script->image.height, yaw);
    set_point(chooser, "camera.position", view.eye);
    set_number(chooser, "camera.yaw", view.yaw);
    set_number(chooser, "camera.pitch", view.pitch);
    set_number(chooser, "camera.fov_y", view.fov_y);
    const double near = max_double(nearest_in_radii * view.radius, MIN_LENGTH);
    if (near < script->camera.near) set_number(chooser, "camera.near", round_for_scale(near, near));
    if (script->steps.count && !isnan(((const Step *)script->steps.items)->orbit))
        set_point(chooser, "steps[0].around", view.centre);
    set_number(chooser, "appearance.sun.azimuth", sun_azimuth(&chooser->overview, view.yaw));
    explain(chooser, "the viewpoint", "to show", "the most rugged ground under a sky, lit from the side");
    return view;
}

/* The layer lies over the whole flight, where it hides no ground. From too high up there is no room for it. */
static void choose_clouds(Chooser *chooser, double highest_eye, double ground) {
    const double cover = 0.12;
    const double least_base = 1200, most_base = 9000, headroom = 700; /* in metres as drawn, over the ground */
    const Overview *overview = &chooser->overview;
    const double over_ground = max_double((highest_eye - ground) / overview->metre + headroom, least_base);
    if (!is_natural(chooser) || overview->is_off_earth || over_ground > most_base ||
        user_set(chooser, "appearance.clouds.cover"))
        return;
    const double base = overview_unexaggerated(overview, ground + over_ground * overview->metre);
    const double margin = overview_unexaggerated(overview, headroom * overview->metre);
    set_number(chooser, "appearance.clouds.cover", cover);
    set_number(chooser, "appearance.clouds.base", round_for_scale(base, margin));
    explain(chooser, "a little cloud", "which is", "above the camera");
}

/* A flight that cannot be planned says so when the scene is loaded, unless the system is at fault. */
static bool choose_clouds_for_chase(Chooser *chooser, Error *error) {
    enum { MOST_POSES = 256 };
    Flight flight;
    Notes unheard = {0};
    const bool ok = flight_plan(&flight, chooser->script, chooser->terrain, &unheard, error);
    double highest = chooser->terrain->max_height;
    for (int frame = 0; ok && frame < flight.frame_count; frame += divide_up(flight.frame_count, MOST_POSES))
        highest = max_double(flight_pose(&flight, frame).position.y, highest);
    if (ok) choose_clouds(chooser, highest, highest);
    flight_free(&flight);
    notes_free(&unheard);
    return ok || error->kind == ERROR_INPUT;
}

bool choices_make(Choices *choices, const Scene *draft, const char *const *overrides, int override_count,
                  Error *error) {
    const Script *script = &draft->script;
    Chooser chooser = {choices, script, overrides, override_count, .terrain = &draft->terrain};
    *choices = (Choices){0};
    overview_take(&chooser.overview, chooser.terrain, scenery_metres_per_unit(script, &draft->terrain));
    choose_palette(&chooser);
    choose_air(&chooser);
    choose_sea(&chooser);
    choose_lakes(&chooser);
    choose_voids(&chooser);
    if (script->steps.count && ((const Step *)script->steps.items)->follow)
        return choose_clouds_for_chase(&chooser, error);
    if (!camera_is_free(&chooser)) return true;
    const Viewpoint view = choose_camera(&chooser);
    choose_clouds(&chooser, view.eye.y, view.ground);
    return true;
}
