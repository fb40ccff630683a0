#include "raster/facets.h"

#include "core/base/portable_math.h"
#include "core/os/memory.h"
#include "core/os/watch.h"
#include "raster/panes.h"
#include "raster/resample.h"
#include "raster/shade/flow.h"
#include "raster/shade/matte.h"

#define FINENESS 2.0
#define WIDEST_FACET (30 * RADIANS_PER_DEGREE)
enum {
    LARGEST_REGION = 512, /* pixels a side */
    LARGEST_FACET = 4096, /* where a lens squeezes much into a region, the facet is less fine */
    MARGIN = 4
};

/* Along one axis, in pixels. They are odd in number, so that no two meet where a panorama looks. */
static int facets_along(const Optics *optics, int side, double focal) {
    if (!is_panoramic(optics->projection)) return divide_up(side, LARGEST_REGION);
    const int region = (int)clamp_double(focal * WIDEST_FACET, 1, LARGEST_REGION);
    return min_int(divide_up(side, region) | 1, side);
}

int facet_count(const Camera *camera) {
    const Optics optics = optics_of(&camera->lens, &camera->pose, 0);
    return facets_along(&optics, optics.width, optics.focal.x) * facets_along(&optics, optics.height, optics.focal.y);
}

static Region region_of(const Optics *optics, int index) {
    const int across = facets_along(optics, optics->width, optics->focal.x);
    const int down = facets_along(optics, optics->height, optics->focal.y);
    const int column = index % across, row = index / across;
    const int left = optics->width * column / across, top = optics->height * row / down;
    return (Region){left, top, optics->width * (column + 1) / across - left, optics->height * (row + 1) / down - top};
}

/* In the camera's own axes. A facet turns no more than it must, so that what faces the eye, such as a tree's card, is
 * the same in its neighbours. */
static Vec3 axis_of(const Optics *optics, Region region) {
    Sightline middle = {.along.z = 1};
    const double row =
        optics->projection == EQUIRECTANGULAR ? region.top + (region.height - 1) / 2.0 : optics->centre.y;
    if (is_panoramic(optics->projection))
        optics_sightline(optics, (Pair){region.left + (region.width - 1) / 2.0, row}, &middle);
    return middle.along;
}

static Pose turned_to(const Pose *pose, Vec3 axis, const Intrinsics *intrinsics) {
    const Optics own = {.axes = camera_basis(pose->angles)};
    Pose turned = {pose->position, pose->angles, pose->fov_y, .intrinsics = intrinsics};
    if (axis.z != 1) camera_facing_with_up(optics_turn_to_world(&own, axis), own.axes.up, &turned.angles);
    return turned;
}

/* Leaves each pixel's ray as tangents off the facet's axis. False if no pixel has one. */
static bool trace_rays(const Resampling *job, const Optics *facet, Pair *least, Pair *most) {
    *least = (Pair){INFINITY, INFINITY}, *most = (Pair){-INFINITY, -INFINITY};
    FacetRay *ray = job->rays;
    for (int y = 0; y < job->region.height; y++)
        for (int x = 0; x < job->region.width; x++, ray++) {
            ray->exists = optics_sightline(job->optics, (Pair){job->region.left + x, job->region.top + y}, &ray->line);
            if (!ray->exists) continue;
            const Vec3 along = optics_turn_to_own(facet, optics_turn_to_world(job->optics, ray->line.along));
            ray->at = (Pair){along.x / along.z, along.y / along.z};
            ray->w_per_depth = along.z;
            *least = (Pair){min_double(ray->at.x, least->x), min_double(ray->at.y, least->y)};
            *most = (Pair){max_double(ray->at.x, most->x), max_double(ray->at.y, most->y)};
        }
    return least->x <= most->x;
}

/* Fits a pinhole to the rays, and moves them to its pixels. Its own pixels lie on one grid with those of any facet that
 * has the same axis. Returns how much finer than the picture it is. */
static double fit_pinhole(const Resampling *job, Pair least, Pair most, Lens *lens, Intrinsics *pinhole) {
    const Pair focal = job->optics->focal;
    const double extent = max_double((most.x - least.x) * focal.x, (most.y - least.y) * focal.y);
    const double fineness = min_double(FINENESS, (LARGEST_FACET - 4 * MARGIN) / max_double(extent, 1));
    *pinhole = (Intrinsics){.fx = fineness * focal.x, .fy = fineness * focal.y};
    pinhole->cx = MARGIN - floor(least.x * pinhole->fx);
    pinhole->cy = MARGIN - floor(least.y * pinhole->fy);
    lens->width = (int)(pinhole->cx + most.x * pinhole->fx) + 2 + MARGIN;
    lens->height = (int)(pinhole->cy + most.y * pinhole->fy) + 2 + MARGIN;
    for (FacetRay *ray = job->rays; ray < job->rays + grid_size(job->region.width, job->region.height); ray++)
        ray->at = (Pair){pinhole->cx + ray->at.x * pinhole->fx, pinhole->cy + ray->at.y * pinhole->fy};
    return fineness;
}

static bool widen_lines(Look *look, double factor, Arena *arena, Error *error) {
    OverlayLook *overlays = &look->overlays;
    LineLook *lines = arena_new(arena, (size_t)overlays->line_count, sizeof *lines, error);
    for (int i = 0; lines && i < overlays->line_count; i++) {
        lines[i] = overlays->lines[i];
        lines[i].width *= factor;
    }
    overlays->lines = lines;
    overlays->scale *= factor;
    look->contours.width *= factor;
    return lines != NULL;
}

static bool turn_shutter(Camera *camera, Vec3 axis, Arena *arena, Error *error) {
    Pose *poses = arena_new(arena, (size_t)camera->shutter_count, sizeof *poses, error);
    for (int i = 0; poses && i < camera->shutter_count; i++)
        poses[i] = turned_to(&camera->shutter_poses[i], axis, camera->pose.intrinsics);
    camera->shutter_poses = poses;
    return poses != NULL;
}

static bool give_targets(Frame *facet, const Frame *whole, Arena *arena, Error *error) {
    const Lens *lens = &facet->camera.lens;
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        const Target wanted = pass == PASS_ALPHA ? frame_matte(whole) : whole->targets[pass];
        if (!wanted.pixels || pass == PASS_FLOW) continue;
        const size_t stride = (size_t)lens->width * pass_pixel_size(pass);
        facet->targets[pass] = (Target){arena_new(arena, (size_t)lens->height, stride, error), (ptrdiff_t)stride};
        if (!facet->targets[pass].pixels) return false;
    }
    return true;
}

static bool draw_pinhole(const Drawing *whole, Resampling *job, Error *error) {
    const Camera *camera = &job->facet->camera;
    const PaneSize panes = pane_size_for(whole->backend, camera, 1);
    Drawing drawing;
    float *scratch = NULL;
    bool ok = drawing_begin(&drawing, whole->renderer, whole->backend, job->facet, 1, error) &&
              (scratch = pane_scratch_new(camera, panes, error));
    for (int band = 0; ok && band < band_count(camera, panes); band++)
        ok = watch_go_on(error) && band_draw(&drawing, panes, band, scratch, error);
    job->water_level = drawing.bare.solids.has_water ? drawing.bare.solids.water_level : -INFINITY;
    free(scratch);
    drawing_end(&drawing);
    return ok;
}

static bool draw_and_resample(const Drawing *drawing, Resampling job, Arena *arena, Error *error) {
    const Frame *whole = drawing->frame;
    const Vec3 axis = axis_of(job.optics, job.region);
    Intrinsics pinhole;
    Frame facet = {.camera = whole->camera, .look = whole->look};
    Camera *camera = &facet.camera;
    camera->pose = turned_to(&camera->pose, axis, &pinhole);
    camera->lens.projection = PERSPECTIVE;
    job.facet = &facet;

    Pair least, most;
    if (trace_rays(&job, &(Optics){.axes = camera_basis(camera->pose.angles)}, &least, &most)) {
        const double fineness = fit_pinhole(&job, least, most, &camera->lens, &pinhole);
        camera->whole_side = (int)(fineness * min_int(job.optics->width, job.optics->height)) + 1;
        if (!widen_lines(&facet.look, fineness, arena, error) || !turn_shutter(camera, axis, arena, error) ||
            !give_targets(&facet, whole, arena, error) || !draw_pinhole(drawing, &job, error))
            return false;
    }
    resample(&job);
    return true;
}

bool facet_draw(const Drawing *drawing, int index, Error *error) {
    const Frame *frame = drawing->frame;
    const Terrain *terrain = drawing->renderer->bakes.world.terrain;
    const Optics optics = optics_of(&frame->camera.lens, &frame->camera.pose, terrain->bend);
    Resampling job = {.whole = frame, .optics = &optics, .terrain = terrain, .region = region_of(&optics, index)};
    Arena arena = {0};
    job.rays = arena_new(&arena, grid_size(job.region.width, job.region.height), sizeof *job.rays, error);
    const bool ok = job.rays && draw_and_resample(drawing, job, &arena, error);
    if (ok && frame->targets[PASS_FLOW].pixels) flow_fill(frame, terrain->bend, job.region);
    arena_free(&arena);
    return ok;
}
