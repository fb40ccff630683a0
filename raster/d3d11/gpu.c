#include "raster/d3d11/gpu.h"

#include "core/camera/optics.h"
#include "core/os/memory.h"
#include "raster/d3d11/protocol.h"
#include "raster/view/view.h"

#include <string.h>

static bool send_bytes(Gpu *gpu, const void *bytes, size_t size) {
    return gpu->failure.kind == ERROR_NONE && gpu->channel.send(gpu->channel.context, bytes, size, &gpu->failure);
}

static bool receive_bytes(Gpu *gpu, void *bytes, size_t size) {
    return gpu->channel.receive(gpu->channel.context, bytes, size, &gpu->failure);
}

static bool send_request(Gpu *gpu, uint32_t kind, const void *request, size_t size) {
    return send_bytes(gpu, &kind, sizeof kind) && send_bytes(gpu, request, size);
}

static bool await_reply(Gpu *gpu, Reply *reply) {
    do {
        if (!receive_bytes(gpu, reply, sizeof *reply)) return false;
        if (reply->magic != PROTOCOL_MAGIC || reply->version != PROTOCOL_VERSION)
            return fail_system(&gpu->failure,
                               "the Direct3D helper is not of this version of Overfly; rebuild it with `make d3d11`");
    } while (reply->kind == REPLY_BUSY);
    reply->text[sizeof reply->text - 1] = '\0';
    return reply->kind == REPLY_DONE ||
           fail_system(&gpu->failure, "Direct3D failed: %s; check the graphics driver, or use --backend cpu",
                       reply->text);
}

static bool outcome(const Gpu *gpu, bool ok, Error *error) {
    if (!ok) *error = gpu->failure;
    return ok;
}

bool gpu_open(Gpu *gpu, Channel channel, Error *error) {
    *gpu = (Gpu){.channel = channel};
    monitor_init(&gpu->turn);
    Reply greeting;
    if (!await_reply(gpu, &greeting)) return outcome(gpu, false, error);
    memcpy(gpu->adapter, greeting.text, sizeof gpu->adapter);
    gpu->under_wine = greeting.under_wine;
    return true;
}

void gpu_close(Gpu *gpu) {
    monitor_destroy(&gpu->turn);
}

static bool load_terrain(Gpu *gpu, const Terrain *terrain, uint64_t hash) {
    if (gpu->holds_terrain && gpu->terrain_hash == hash) return true;
    const TerrainRequest request = {terrain->columns, terrain->rows, terrain->cell_x, terrain->cell_z};
    Reply reply;
    gpu->terrain_hash = hash;
    gpu->holds_terrain =
        send_request(gpu, REQUEST_TERRAIN, &request, sizeof request) &&
        send_bytes(gpu, terrain->heights, grid_size(terrain->columns, terrain->rows) * sizeof(float)) &&
        await_reply(gpu, &reply);
    return gpu->holds_terrain;
}

static DrawRequest request_for(const GpuJob *job) {
    const Lens *lens = job->lens;
    const Optics optics = optics_of(lens, job->pose, 0);
    const Pair shift = {optics.centre.x - (lens->width - 1) / 2.0, optics.centre.y - (lens->height - 1) / 2.0};
    Basis axes = optics.axes;
    axes.right = vec3_scale(axes.right, optics.focal.x / optics.focal.y);
    const Vec3 eye = job->pose->position;
    return (DrawRequest){
        .width = lens->width,
        .height = lens->height,
        .top = job->plane.top,
        .rows = min_int(job->plane.rows, lens->height - job->plane.top),
        .sample = {(double)job->plane.offset.x / SUBPIXELS - shift.x,
                   (double)job->plane.offset.y / SUBPIXELS - shift.y},
        .eye = {eye.x, eye.y, eye.z},
        .right = {axes.right.x, axes.right.y, axes.right.z},
        .up = {axes.up.x, axes.up.y, axes.up.z},
        .look = {axes.look.x, axes.look.y, axes.look.z},
        .focal_length = optics.focal.y,
        .near_plane = lens->near,
        .far_plane = lens->far,
        .sun = {job->sun[0], job->sun[1], job->sun[2]},
    };
}

static bool send_draw(Gpu *gpu, const DrawRequest *request, double bend) {
    if (bend == 0) return send_request(gpu, REQUEST_DRAW, request, sizeof *request);
    return send_request(gpu, REQUEST_CURVED_DRAW, &bend, sizeof bend) && send_bytes(gpu, request, sizeof *request);
}

static void unpack(const GpuJob *job, int rows, const uint8_t *rgba, const float *depth) {
    const DepthPlane *plane = &job->plane;
    memset(plane->q, 0, grid_size(plane->width, plane->rows) * sizeof *plane->q);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < job->lens->width; x++) {
            const size_t pixel = grid_index(x, y, job->lens->width);
            if (depth[pixel] > 0) plane->q[depth_index(plane, x, y)] = 1 / depth[pixel];
            for (size_t channel = 0; job->color_sums && channel < 3; channel++)
                job->color_sums[3 * pixel + channel] += rgba[4 * pixel + channel];
        }
}

bool gpu_draw(Gpu *gpu, const GpuJob *job, Error *error) {
    const DrawRequest request = request_for(job);
    const size_t pixels = grid_size(request.width, request.rows);
    float *images = memory_new_bulk(2 * pixels, sizeof *images, error); /* RGBA takes as much room as a float */
    if (!images) return false;
    Reply reply;
    monitor_enter(&gpu->turn);
    const bool ok =
        outcome(gpu,
                load_terrain(gpu, job->terrain, job->terrain_hash) && send_draw(gpu, &request, job->terrain->bend) &&
                    await_reply(gpu, &reply) && receive_bytes(gpu, images, 2 * pixels * sizeof *images),
                error);
    monitor_leave(&gpu->turn);
    if (ok) unpack(job, request.rows, (const uint8_t *)images, images + pixels);
    free(images);
    return ok;
}
