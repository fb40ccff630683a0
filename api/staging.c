#include "api/staging.h"

#include "api/timed_words.h"
#include "core/flight/shutter.h"
#include "core/script/script_parts.h"

#define CONTOUR_TEXT 13.0 /* in pixels of a picture 720 high, on lines of the usual width */

bool pose_check(const overfly_pose *pose, Projection projection, Error *error) {
    const double farthest = 10 * MAX_LENGTH, most_turn = 1e15;
    if (!(fabs(pose->position[0]) <= farthest && fabs(pose->position[1]) <= farthest &&
          fabs(pose->position[2]) <= farthest))
        return fail_input(error, "a pose's position must be numbers, within %g of the origin", farthest);
    if (!(fabs(pose->yaw) <= most_turn && fabs(pose->pitch) <= most_turn && fabs(pose->roll) <= most_turn))
        return fail_input(error, "a pose's yaw, pitch and roll must be numbers, within %g", most_turn);
    return projection != PERSPECTIVE || (pose->fov_y >= MIN_FOV && pose->fov_y <= MAX_FOV) ||
           fail_input(error, "a pose's fov_y is %g; the limits are %g to %g", pose->fov_y, MIN_FOV, MAX_FOV);
}

static bool choose_image(ImageSpec *image, const overfly_options *options, Error *error) {
    const int samples = options->samples;
    if (min_int(options->width, options->height) < 0 || max_int(options->width, options->height) > MAX_IMAGE_SIDE)
        return fail_input(error, "the limits of an image are 1 to %d pixels a side", MAX_IMAGE_SIDE);
    if (samples != 0 && samples != 1 && samples != 4 && samples != 8 && samples != 16)
        return fail_input(error, "samples: %d is not valid; use 1, 4, 8 or 16", samples);
    if (options->width) image->width = options->width;
    if (options->height) image->height = options->height;
    if (samples) image->samples = samples;
    return true;
}

/* As frame 0 of a script that has this camera and no steps. */
static bool place_camera(Staging *staging, const char *json, const ImageSpec *image, Notes *notes, Error *error) {
    Script still = {.image = *image};
    Flight flight = {0};
    const bool ok = script_read_camera(json, &still.camera, &staging->arena, error) &&
                    flight_plan(&flight, &still, &staging->scene->terrain, notes, error);
    if (ok) {
        staging->camera.pose = flight_pose(&flight, 0);
        staging->camera.lens = flight.lens;
    }
    flight_free(&flight);
    return ok;
}

static bool stage_camera(Staging *staging, const overfly_options *options, Notes *notes, Error *error) {
    const Script *script = &staging->scene->script;
    ImageSpec image = script->image;
    if (!choose_image(&image, options, error)) return false;
    staging->camera = (Camera){.lens = staging->scene->flight.lens,
                               .samples = image.samples,
                               .lod = image.lod,
                               .measures_all = image.geometry == GEOMETRY_VISIBLE};
    staging->camera.lens.width = image.width;
    staging->camera.lens.height = image.height;
    staging->resized = (Pair){1, 1};
    if (!options->camera)
        staging->resized =
            (Pair){(double)image.width / script->image.width, (double)image.height / script->image.height};
    if (!isnan(script->camera.view_width)) staging->camera.lens.pixel_aspect *= staging->resized.y / staging->resized.x;
    staging->has_own_pose = options->pose || options->camera;
    if (options->pose && options->camera) return fail_input(error, "give a pose or a camera, not both");
    if (options->camera) return place_camera(staging, options->camera, &image, notes, error);
    if (options->pose) staging->camera.pose = staging_pose(staging, 0, options->pose);
    return !options->pose || pose_check(options->pose, staging->camera.lens.projection, error);
}

static bool stage_ground(GroundLook *ground, const AppearanceSpec *spec, Arena *arena, Error *error) {
    static const GroundKind kinds[] = {
        [PALETTE_ALPINE] = GROUND_ALPINE,       [PALETTE_DESERT] = GROUND_DESERT,     [PALETTE_ATLAS] = GROUND_ATLAS,
        [PALETTE_TEMPERATE] = GROUND_TEMPERATE, [PALETTE_TROPICAL] = GROUND_TROPICAL, [PALETTE_ARCTIC] = GROUND_ARCTIC,
        [PALETTE_BARREN] = GROUND_BARREN};
    const PaletteSpec *palette = &spec->palette;
    const ColorStop *stops = palette->stops.items;
    Tint *tints = arena_new(arena, (size_t)palette->stops.count, sizeof *tints, error);
    for (int i = 0; tints && i < palette->stops.count; i++)
        tints[i] = (Tint){stops[i].height, stops[i].color};
    *ground = (GroundLook){.kind = palette->stops.count ? GROUND_TINTS : kinds[palette->name],
                           .tints = tints,
                           .tint_count = palette->stops.count,
                           .tree_line = palette->tree_line,
                           .trees = spec->trees,
                           .detail = spec->detail};
    return tints != NULL;
}

static WaterLook stage_water(const AppearanceSpec *spec, const Scenery *scenery) {
    const WaterSpec water = spec->water ? *spec->water : USUAL_WATER;
    const WaterReach asked = water.sea ? WATER_ENDLESS : WATER_WITHIN_TERRAIN;
    return (WaterLook){.reach = water.sea == NOT_GIVEN ? WATER_BY_RIM : asked,
                       .has_lakes = scenery->has_lakes,
                       .clarity = scenery_water_clarity(scenery, &water),
                       .color = water.color};
}

static bool stage_conditions(Staging *staging, const char *json, Notes *notes, Error *error) {
    const Terrain *terrain = &staging->scene->terrain;
    for (Condition which = 0; which < CONDITION_COUNT; which++)
        staging->given.of[which] = NAN;
    if (!json) return true;
    AppearanceChange change;
    if (!script_read_change(json, &change, &staging->arena, error)) return false;
    return ((!change.sun.time || sun_over_terrain(terrain, change.sun.time, &(Pair){0}, notes, error)) &&
            conditions_from_change(&change, terrain, &(SunSite){0}, &staging->given, error)) ||
           fail_within(error, "appearance.sun.time");
}

/* Lines and labels are sized for a picture 720 pixels high, and grow with it. Of a whole sphere, a viewer shows
 * only a part at a time. */
static double line_scale(const Staging *staging) {
    const Lens *lens = &staging->camera.lens;
    return lens->height / NOMINAL_SIDE / (lens->projection == EQUIRECTANGULAR ? 2 : 1);
}

static bool stage_look(Staging *staging, const overfly_options *options, Error *error) {
    const Scene *scene = staging->scene;
    const AppearanceSpec *spec = &scene->script.appearance;
    const CloudSpec clouds =
        spec->clouds ? *spec->clouds : (CloudSpec){.base = NAN, .thickness = NAN, .seed = CLOUD_SEED};
    Look *look = &staging->look;
    *look = (Look){.is_plain = options->plain || spec->style == STYLE_PLAIN,
                   .behind = spec->background == BACKGROUND_SKY           ? BEHIND_IS_SKY
                             : spec->background == BACKGROUND_TRANSPARENT ? BEHIND_IS_NOTHING
                                                                          : BEHIND_IS_COLOR,
                   .background_color = spec->background,
                   .shadows = spec->shadows,
                   .is_block = spec->edge == EDGE_BLOCK,
                   .water = stage_water(spec, &scene->scenery),
                   .clouds = {.base = clouds.base, .thickness = clouds.thickness, .seed = clouds.seed},
                   .overlays.scale = line_scale(staging)};
    look->water.rim_level = value_or(staging->given.of[CONDITION_WATER], timeline_first_water(&scene->flight.timeline));
    if (spec->contours)
        look->contours = (ContourLook){.interval = spec->contours->interval,
                                       .width = spec->contours->width * line_scale(staging),
                                       .opacity = spec->contours->opacity,
                                       .major = spec->contours->major,
                                       .color = spec->contours->color};
    if (scene->scenery.writing.typesetter && contours_have_heights(spec->contours, staging->camera.lens.projection))
        look->contours.text_size = CONTOUR_TEXT * sqrt(look->contours.width * line_scale(staging));
    return stage_ground(&look->ground, spec, &staging->arena, error);
}

bool staging_make(Staging *staging, overfly_scene *scene, const overfly_options *options, const bool passes[PASS_COUNT],
                  Notes *notes, Error *error) {
    *staging = (Staging){.scene = &scene->contents, .has_flow = passes[PASS_FLOW]};
    monitor_enter(&scene->monitor);
    bool ok = stage_camera(staging, options, notes, error) &&
              stage_conditions(staging, options->appearance, notes, error) && stage_look(staging, options, error);
    if (ok && passes[PASS_COLOR] && !staging->look.is_plain) {
        ok = line_store_fill(&scene->lines, &scene->contents, error);
        staging->lines = &scene->lines;
    }
    monitor_leave(&scene->monitor);
    return ok;
}

void staging_free(Staging *staging) {
    arena_free(&staging->arena);
}

Pose staging_pose(const Staging *staging, int number, const overfly_pose *pose) {
    if (!pose) return staging->has_own_pose ? staging->camera.pose : flight_pose(&staging->scene->flight, number);
    const Flight *flight = &staging->scene->flight;
    Pose given = pose_from_caller(pose);
    given.view_height = flight->lens.projection == ORTHOGRAPHIC ? flight_pose(flight, number).view_height : 0;
    given.intrinsics = flight->camera->intrinsics;
    return given;
}

static void set_conditions(Look *look, const Staging *staging, int number) {
    Conditions conditions = timeline_at(&staging->scene->flight.timeline, number);
    double *now = conditions.of;
    for (Condition which = 0; which < CONDITION_COUNT; which++)
        now[which] = value_or(staging->given.of[which], now[which]);
    look->sun = (Sun){now[CONDITION_AZIMUTH], now[CONDITION_ELEVATION]};
    look->water.present = !isnan(now[CONDITION_WATER]);
    look->water.level = value_or(now[CONDITION_WATER], 0);
    look->mist = (MistLook){!isnan(now[CONDITION_MIST]), value_or(now[CONDITION_MIST], 0)};
    look->haze = now[CONDITION_HAZE];
    look->exposure = now[CONDITION_EXPOSURE];
    look->clouds.cover = now[CONDITION_COVER];
    look->ground.snow_line = now[CONDITION_SNOW_LINE];
    look->ground.snow_share = now[CONDITION_SNOW_SHARE];
    script_cloud_drift(&staging->scene->script, number, look->clouds.drift);
}

static bool fit_to_size(const Staging *staging, Pose *pose, Arena *arena, Error *error) {
    if (!pose->intrinsics || (staging->resized.x == 1 && staging->resized.y == 1)) return true;
    Intrinsics *scaled = arena_new(arena, 1, sizeof *scaled, error);
    if (scaled) *scaled = intrinsics_scaled(pose->intrinsics, staging->resized);
    pose->intrinsics = scaled;
    return scaled != NULL;
}

static bool open_shutter(Camera *camera, const Staging *staging, int number, Arena *arena, Error *error) {
    const Scene *scene = staging->scene;
    if (scene->script.image.shutter == 0) return true;
    Pose *poses = arena_new(arena, MOST_SHUTTER_POSES, sizeof *poses, error);
    if (!poses) return false;
    camera->shutter_poses = poses;
    camera->shutter_count = shutter_poses(&scene->flight, &camera->lens, number, scene->script.image.shutter, poses);
    for (int i = 0; i < camera->shutter_count; i++)
        poses[i].intrinsics = camera->pose.intrinsics;
    return true;
}

static bool find_next_pose(Camera *camera, const Staging *staging, FrameCue cue, Arena *arena, Error *error) {
    const bool flies_on = !cue.pose && !staging->has_own_pose && cue.number + 1 < staging->scene->flight.frame_count;
    if (!staging->has_flow || !(flies_on || cue.next_pose)) return true;
    Pose *next = arena_new(arena, 1, sizeof *next, error);
    if (next) *next = staging_pose(staging, cue.number + flies_on, cue.next_pose);
    camera->next_pose = next;
    return next && fit_to_size(staging, next, arena, error);
}

bool staging_describe(const Staging *staging, FrameCue cue, Frame *frame, Arena *arena, Error *error) {
    Camera *camera = &frame->camera;
    OverlayLook *overlays = &frame->look.overlays;
    *camera = staging->camera;
    camera->pose = staging_pose(staging, cue.number, cue.pose);
    frame->look = staging->look;
    set_conditions(&frame->look, staging, cue.number);
    const bool is_in_flight = !cue.pose && !staging->has_own_pose;
    return fit_to_size(staging, &camera->pose, arena, error) && find_next_pose(camera, staging, cue, arena, error) &&
           (!is_in_flight || open_shutter(camera, staging, cue.number, arena, error)) &&
           (!staging->lines || (lines_at_frame(staging->lines, cue.number, overlays, arena, error) &&
                                words_at_frame(staging->scene, cue.number, &camera->lens, overlays, arena, error)));
}
