/* Drawing through the Direct3D helper. Whoever starts the helper supplies the channel to it. */
#pragma once

#include "core/camera/camera.h"
#include "core/os/thread.h"
#include "core/terrain/terrain.h"
#include "raster/depth/depth_plane.h"

/* Each moves exactly `size` bytes, or fails. */
typedef struct {
    bool (*send)(void *context, const void *bytes, size_t size, Error *error);
    bool (*receive)(void *context, void *bytes, size_t size, Error *error);
    void *context;
} Channel;

typedef struct Gpu {
    Channel channel;
    char adapter[240];
    bool under_wine;
    Monitor turn; /* one conversation at a time; guards all below */
    bool holds_terrain;
    uint64_t terrain_hash;
    Error failure; /* once the helper has failed, every later request fails the same way */
} Gpu;

/* Waits for the helper's greeting. Call gpu_close afterwards, whatever the result. */
bool gpu_open(Gpu *gpu, Channel channel, Error *error);
void gpu_close(Gpu *gpu);

typedef struct {
    const Terrain *terrain;
    uint64_t terrain_hash; /* the terrain is sent only when this changes */
    const Pose *pose;
    const Lens *lens;
    const float *sun;
    DepthPlane plane;     /* filled in, as the CPU's rasterizer would fill it */
    uint16_t *color_sums; /* if set, the plain style's RGB is added to it: the plane's rows, `lens->width` wide */
} GpuJob;

/* May be called from several threads. */
bool gpu_draw(Gpu *gpu, const GpuJob *job, Error *error);
