#include "raster/renderer.h"

#include "core/base/cglm.h"
#include "core/camera/distortion.h"
#include "core/os/memory.h"
#include "raster/depth/sample_pattern.h"
#include "raster/overlay/graphics.h"
#include "raster/shade/flow.h"
#include "raster/shade/light_sums.h"
#include "raster/shade/matte.h"

/* The colour of a frame, at one time while its shutter is open. */
typedef struct Instant {
    Frame frame;
    Drawing drawing;
} Instant;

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

static bool wants(const Frame *frame, Pass pass) {
    return frame->targets[pass].pixels != NULL;
}

static bool has_natural_color(const Frame *frame) {
    return wants(frame, PASS_COLOR) && !frame->look.is_plain;
}

static bool has_natural_classes(const Frame *frame) {
    return wants(frame, PASS_CLASS) && !frame->look.is_plain;
}

static bool has_normals(const Frame *frame) {
    return wants(frame, PASS_NORMAL) || wants(frame, PASS_NORMAL_VECTOR);
}

static bool has_measures(const Frame *frame) {
    return wants(frame, PASS_DEPTH) || has_normals(frame);
}

/* In the plain style, the bare terrain is all that is seen. */
static bool measures_seen(const Frame *frame) {
    return has_measures(frame) && frame->camera.measures_all && !frame->look.is_plain;
}

/* Whether any pass is drawn from `seen`, and whether any is from `bare`. */
static bool uses_seen(const Frame *frame) {
    return has_natural_color(frame) || has_natural_classes(frame) || measures_seen(frame);
}

static bool uses_bare(const Frame *frame) {
    return frame->look.is_plain || (has_measures(frame) && !measures_seen(frame));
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

static int whole_blocks(int pixels) {
    return divide_up(pixels, BLOCK_SIDE) * BLOCK_SIDE;
}

int band_rows_for(const DepthBackend *backend, const Camera *camera, int fewest_bands) {
    return whole_blocks(min_int(backend->band_rows(camera, fewest_bands), camera->lens.height));
}

float *band_scratch_new(const Camera *camera, int band_rows, Error *error) {
    const size_t pixels = grid_size(whole_blocks(camera->lens.width), band_rows);
    return memory_new_bulk(pixels * (size_t)camera->samples + tree_scratch_size(pixels), sizeof(float), error);
}

/* One band, as it is being drawn. */
typedef struct {
    const Drawing *drawing;
    Band band;
    float *scratch;
    DepthPlane planes[MAX_SAMPLES];
    const Geometry *drawn; /* that the planes hold; NULL if there is none yet */
    int plane_count;
    Error *error;
} Banding;

/* Lays out a plane for each of a pixel's samples, and fills them, unless they hold just that already. */
static bool draw_depth(Banding *job, const Geometry *geometry, int samples, Target plain_color) {
    if (job->drawn == geometry && job->plane_count == samples) return true;
    const Drawing *drawing = job->drawing;
    const View *view = &geometry->view;
    const Band band = job->band;
    const int width = whole_blocks(view->width), rows = min_int(band.rows, whole_blocks(view->height - band.top));
    for (int i = 0; i < samples; i++)
        job->planes[i] =
            (DepthPlane){job->scratch + grid_size(width, rows * i), width, rows, band.top, sample_offset(samples, i)};
    job->drawn = geometry;
    job->plane_count = samples;
    const DepthRequest request = {.bakes = &drawing->renderer->bakes,
                                  .kernels = drawing->renderer->kernels,
                                  .camera = &drawing->frame->camera,
                                  .view = view,
                                  .planes = job->planes,
                                  .plane_count = samples,
                                  .plain_color = plain_color,
                                  .sun = drawing->sun};
    return geometry_draw(geometry, drawing->backend, &request, job->error);
}

static Region region_of(const Banding *job) {
    const Lens *lens = &job->drawing->frame->camera.lens;
    return (Region){0, job->band.top, lens->width, min_int(job->band.rows, lens->height - job->band.top)};
}

/* Turns depths into some of the frame's passes. */
typedef bool Shader(const Drawing *drawing, ShadeJob *job, Error *error);

static bool shade_matte(const Drawing *drawing, ShadeJob *job, Error *error) {
    if (job->matte.pixels) drawing->renderer->kernels->shade_matte(job, drawing->frame->targets[PASS_COLOR]);
    return true;
}

static bool shade_plain(const Drawing *drawing, ShadeJob *job, Error *error) {
    drawing->renderer->kernels->shade_plain(job, drawing->frame->targets[PASS_COLOR]);
    return shade_matte(drawing, job, error);
}

/* Their scratch follows the job's planes. */
static bool draw_trees(const Drawing *drawing, ShadeJob *job, TreeMode mode, Error *error) {
    const DepthPlane *last = &job->planes[job->plane_count - 1];
    return drawing->renderer->kernels->draw_trees(&drawing->woods, job, mode,
                                                  last->q + grid_size(last->width, last->rows), error);
}

static bool shade_natural(const Drawing *drawing, ShadeJob *job, Error *error) {
    const Target color = drawing->frame->targets[PASS_COLOR];
    return draw_trees(drawing, job, TREES_LIT, error) && drawing->renderer->kernels->shade_natural(job, color, error) &&
           shade_matte(drawing, job, error) &&
           drawing->renderer->kernels->paint_tracks(&drawing->tracks, job, color, error);
}

static bool shade_classes(const Drawing *drawing, ShadeJob *job, Error *error) {
    return draw_trees(drawing, job, TREES_SHAPED, error) &&
           drawing->renderer->kernels->shade_classes(job, drawing->frame->targets[PASS_CLASS], error);
}

static bool shade_passes(const Drawing *drawing, ShadeJob *job, Error *error) {
    if (measures_seen(drawing->frame) && !draw_trees(drawing, job, TREES_SHAPED, error)) return false;
    drawing->renderer->kernels->shade_passes(job, drawing->frame->targets);
    return true;
}

static bool draw_and_shade(Banding *job, const Geometry *geometry, int samples, Shader *shade) {
    if (!draw_depth(job, geometry, samples, (Target){0})) return false;
    const Drawing *drawing = job->drawing;
    LandCursor land = {.source = &geometry->land, .error = job->error};
    ShadeJob shading = {.terrain = drawing->renderer->bakes.world.terrain,
                        .normals = drawing->normals,
                        .land = &land,
                        .view = &geometry->view,
                        .sun = {drawing->sun[0], drawing->sun[1], drawing->sun[2]},
                        .planes = job->planes,
                        .plane_count = samples,
                        .solids = geometry->solids,
                        .matte = frame_matte(drawing->frame),
                        .lakes = drawing->lakes,
                        .natural = drawing->frame->look.is_plain ? NULL : &drawing->natural};
    const bool ok = shade(drawing, &shading, job->error);
    return land_cursor_close(&land) && ok;
}

/* Colours over black stay in step with their matte only if both are averaged alike. */
static bool draw_blurred_color(const Banding *job) {
    const Drawing *drawing = job->drawing;
    const Target matte = frame_matte(drawing->frame);
    LightSums colors, alphas = {0};
    bool ok =
        light_sums_begin(&colors, drawing->frame->targets[PASS_COLOR], 3, !matte.pixels, region_of(job), job->error) &&
        (!matte.pixels || light_sums_begin(&alphas, matte, 1, false, region_of(job), job->error));
    for (int i = 0; ok && i < drawing->instant_count; i++) {
        ok = drawing_draw_band(&drawing->instants[i].drawing, job->band, job->scratch, job->error);
        if (ok) light_sums_add(&colors);
        if (ok) light_sums_add(&alphas);
    }
    light_sums_end(&colors);
    light_sums_end(&alphas);
    return ok;
}

static bool draw_color(Banding *job) {
    const Drawing *drawing = job->drawing;
    const Frame *frame = drawing->frame;
    const int samples = frame->camera.samples;
    if (drawing->instant_count > 0) return draw_blurred_color(job);
    if (!frame->look.is_plain) return draw_and_shade(job, &drawing->seen, samples, shade_natural);
    if (!drawing->backend->shades_plain) return draw_and_shade(job, &drawing->bare, samples, shade_plain);
    return draw_depth(job, &drawing->bare, samples, frame->targets[PASS_COLOR]) &&
           draw_and_shade(job, &drawing->bare, samples, shade_matte);
}

bool drawing_draw_band(const Drawing *drawing, Band band, float *scratch, Error *error) {
    const Frame *frame = drawing->frame;
    Banding job = {drawing, band, scratch, .error = error};
    const bool has_passes = has_measures(frame) || (wants(frame, PASS_CLASS) && frame->look.is_plain);
    const bool ok =
        (!wants(frame, PASS_COLOR) || draw_color(&job)) &&
        (!has_natural_classes(frame) || draw_and_shade(&job, &drawing->seen, 1, shade_classes)) &&
        (!has_passes || draw_and_shade(&job, measures_seen(frame) ? &drawing->seen : &drawing->bare, 1, shade_passes));
    if (ok && wants(frame, PASS_FLOW)) flow_fill(frame, drawing->renderer->bakes.world.terrain->bend, region_of(&job));
    return ok;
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
