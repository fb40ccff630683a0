#include "raster/renderer.h"

#include "core/base/cglm.h"
#include "core/camera/distortion.h"
#include "core/os/memory.h"
#include "raster/frame_needs.h"
#include "raster/overlay/graphics.h"
#include "raster/shade/matte.h"

void renderer_init(Renderer *renderer, const World *world, Tier tier, size_t tile_memory) {
    tile_stores_init(&renderer->tiles, tile_memory);
    cloud_store_init(&renderer->clouds);
    bakes_init(&renderer->bakes, world, &renderer->tiles.lasting);
    renderer->kernels = tier_kernels(tier);
}

void renderer_free(Renderer *renderer) {
    tile_stores_free(&renderer->tiles);
    cloud_store_free(&renderer->clouds);
    bakes_free(&renderer->bakes);
}

static bool has_country(const Drawing *drawing) {
    return !look_ends_with_terrain(&drawing->frame->look) &&
           terrain_suits_country(drawing->renderer->bakes.world.terrain);
}

static bool bake_for(Drawing *drawing, int threads, Error *error) {
    const Frame *frame = drawing->frame;
    const Terrain *terrain = drawing->renderer->bakes.world.terrain;
    const bool shades_plain = frame->look.is_plain && wants(frame, PASS_COLOR) && !drawing->backend->shades_plain;
    bool wanted[BAKE_COUNT] = {
        [BAKE_CENSUS] = !frame->look.is_plain,
        [BAKE_LAKES] = uses_seen(frame) && look_has_water(&frame->look),
        [BAKE_LAND] = uses_seen(frame) || terrain_needs_land(terrain),
        [BAKE_NORMALS] = terrain->heights && (has_normals(frame) || shades_plain),
        [BAKE_TEXTURE] = uses_seen(frame),
        [BAKE_HUES] = uses_seen(frame),
    };
    if (geometry_has_grid(terrain, &frame->camera, !uses_bare(frame) && has_country(drawing)))
        drawing->backend->want_bakes(&frame->camera, wanted);
    if (!bakes_need(&drawing->renderer->bakes, wanted, threads, error)) return false;
    /* A bake that this frame did not ask for may be in the making on another thread. */
    if (wanted[BAKE_NORMALS]) drawing->normals = drawing->renderer->bakes.normals;
    const Lakes *lakes = &drawing->renderer->bakes.lakes;
    if (wanted[BAKE_LAKES] && frame->look.water.has_lakes && lakes->shore) drawing->lakes = lakes;
    return true;
}

static bool begin_geometry(Drawing *drawing, Geometry *geometry, Error *error) {
    const Renderer *renderer = drawing->renderer;
    const Camera *camera = &drawing->frame->camera;
    const bool is_seen = geometry == &drawing->seen;
    View view =
        (is_seen ? view_make : view_make_for_measuring)(&camera->pose, &camera->lens, renderer->bakes.world.terrain);
    if (camera->whole_side > 0) view.least_side = camera->whole_side;
    return geometry_make(geometry, &renderer->bakes, renderer->kernels, drawing->frame, &view,
                         is_seen && has_country(drawing), error);
}

static bool begin_natural(Drawing *drawing, Error *error) {
    Renderer *renderer = drawing->renderer;
    Bakes *bakes = &renderer->bakes;
    const Look *look = &drawing->frame->look;
    const View *view = &drawing->seen.view;
    if (!begin_geometry(drawing, &drawing->seen, error)) return false;
    drawing->weather = weather_new(&(WeatherInputs){.bakes = bakes,
                                                    .view = view,
                                                    .look = look,
                                                    .sun = drawing->sun,
                                                    .cloud_store = &renderer->clouds,
                                                    .fill_sky = renderer->kernels->fill_sky,
                                                    .make_cloud_field = renderer->kernels->make_cloud_field},
                                   error);
    if (!drawing->weather) return false;
    natural_style_set(&drawing->natural, &(NaturalInputs){.bakes = bakes,
                                                          .land = &drawing->seen.land,
                                                          .lakes = drawing->lakes,
                                                          .solids = &drawing->seen.solids,
                                                          .tiles = &renderer->tiles,
                                                          .view = view,
                                                          .look = look,
                                                          .weather = drawing->weather,
                                                          .cast_tree_shade = renderer->kernels->cast_tree_shade,
                                                          .sun = drawing->sun});
    const Hollow hollow = drawing->seen.quilt.has_country ? drawing->seen.quilt.hollow : (Hollow){.ceiling = INFINITY};
    return woods_find(&drawing->woods, &drawing->natural, view, hollow, error) &&
           tracks_project(&drawing->tracks, &look->overlays, view, &drawing->seen.solids, error);
}

static bool begin_instants(Drawing *drawing, int threads, Error *error) {
    const Frame *frame = drawing->frame;
    const int count = wants(frame, PASS_COLOR) ? frame->camera.shutter_count : 0;
    if (count == 0) return true;
    drawing->instants = memory_new((size_t)count, sizeof(Instant), error);
    for (int i = 0; drawing->instants && i < count; i++) {
        Instant *instant = &drawing->instants[drawing->instant_count++];
        instant->frame = (Frame){frame->camera, frame->look, .targets[PASS_COLOR] = frame->targets[PASS_COLOR]};
        instant->frame.targets[PASS_ALPHA] = frame_matte(frame);
        instant->frame.camera.pose = frame->camera.shutter_poses[i];
        instant->frame.camera.shutter_count = 0;
        if (!drawing_begin(&instant->drawing, drawing->renderer, drawing->backend, &instant->frame, threads, error))
            return false;
    }
    return drawing->instants != NULL;
}

static bool needs_facets(const Camera *camera) {
    const Intrinsics *intrinsics = camera->pose.intrinsics;
    return is_panoramic(camera->lens.projection) || (intrinsics && distorts(intrinsics->distortion));
}

bool drawing_begin(Drawing *drawing, Renderer *renderer, const DepthBackend *backend, const Frame *frame, int threads,
                   Error *error) {
    const Bakes *bakes = &renderer->bakes;
    const Sun sun = frame->look.sun;
    *drawing =
        (Drawing){.renderer = renderer, .backend = backend, .frame = frame, .has_facets = needs_facets(&frame->camera)};
    vec3_to_floats(camera_basis((Angles){.yaw = sun.azimuth, .pitch = sun.elevation}).look, drawing->sun);
    if (backend->needs_whole_terrain && terrain_needs_land(bakes->world.terrain))
        return fail_input(error, "Direct3D needs the whole terrain at once, as one grid, and this one %s",
                          bakes->world.terrain->pages
                              ? "is read in parts; draw it on the CPU, or take a part with terrain.crop"
                              : "has insets; draw it on the CPU");
    if (backend->needs_perspective && frame->camera.lens.projection == ORTHOGRAPHIC)
        return fail_input(error, "Direct3D does not draw an orthographic camera; draw it on the CPU");
    if (!bake_for(drawing, threads, error)) return false;
    if (uses_seen(frame)) drawing->solids = geometry_solids(&frame->look, bakes, has_country(drawing));
    return drawing->has_facets ||
           ((!uses_bare(frame) || begin_geometry(drawing, &drawing->bare, error)) &&
            (!uses_seen(frame) || begin_natural(drawing, error)) && begin_instants(drawing, threads, error));
}

void drawing_end(Drawing *drawing) {
    geometry_free(&drawing->bare);
    geometry_free(&drawing->seen);
    weather_delete(drawing->weather);
    drawing->weather = NULL;
    woods_free(&drawing->woods);
    tracks_free(&drawing->tracks);
    while (drawing->instant_count > 0)
        drawing_end(&drawing->instants[--drawing->instant_count].drawing);
    free(drawing->instants);
    drawing->instants = NULL;
}

bool drawing_finish(const Drawing *drawing, Error *error) {
    const Frame *frame = drawing->frame;
    const Terrain *terrain = drawing->renderer->bakes.world.terrain;
    const Lens *lens = &frame->camera.lens;
    const Board board = {.picture = {frame->targets[PASS_COLOR], lens->width, lens->height, frame_matte(frame)},
                         .look = &frame->look.overlays,
                         .contours = &frame->look.contours,
                         .terrain = terrain,
                         .solids = &drawing->solids,
                         .lens = lens,
                         .optics = optics_of(lens, &frame->camera.pose, terrain->bend)};
    if (has_natural_color(frame) && !graphics_draw(&board, error)) return false;
    matte_finish(frame);
    return terrain_check_reads(terrain, error) && imagery_check_reads(&drawing->renderer->bakes.world.imagery, error);
}
