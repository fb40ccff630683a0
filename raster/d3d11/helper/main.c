/* overfly-d3d11.exe: draws terrain with Direct3D 11 for Overfly, which starts it. It shares no rasterizing or
 * normal code with the CPU path, so that comparing the two proves something. */
#include "raster/d3d11/helper/draw.h"
#include "raster/d3d11/helper/pipe.h"
#include "raster/d3d11/helper/targets.h"

int main(void) {
    Device device;
    Mesh mesh = {0};
    Targets targets = {0};
    pipe_open();
    device_open(&device);
    pipe_reply(REPLY_DONE, device.adapter);
    for (;;) {
        uint32_t kind;
        pipe_read(&kind, sizeof kind);
        if (kind == REQUEST_TERRAIN) {
            TerrainRequest request;
            pipe_read(&request, sizeof request);
            mesh_load(&mesh, &device, &request);
            pipe_reply(REPLY_DONE, "");
        } else {
            DrawRequest request;
            require(kind == REQUEST_DRAW ? S_OK : E_INVALIDARG, "understanding a request");
            pipe_read(&request, sizeof request);
            targets_begin(&targets, &device, (UINT)request.width, (UINT)request.rows,
                          (float)(request.near_plane / request.far_plane));
            draw_band(&device, &mesh, &request);
            targets_send(&targets, &device);
        }
    }
}
