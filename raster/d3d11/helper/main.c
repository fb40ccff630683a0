/* overfly-d3d11.exe: draws terrain with Direct3D 11 for Overfly, which starts it. It shares no rasterizing or
 * normal code with the CPU path, so that comparing the two proves something. */
#include "raster/d3d11/helper/draw.h"
#include "raster/d3d11/helper/pipe.h"
#include "raster/d3d11/helper/targets.h"

static int piece_side(int remaining) {
    return remaining < MOST_PIECE_SIDE ? remaining : MOST_PIECE_SIDE;
}

static void answer_draw(const Device *device, const Mesh *mesh, Targets *targets, const DrawRequest *request) {
    const size_t stride = (size_t)request->width * TEXEL_SIZE, image_size = stride * (size_t)request->rows;
    char *images = allocate(TARGET_COUNT, image_size);
    for (int top = 0; top < request->rows; top += MOST_PIECE_SIDE)
        for (int left = 0; left < request->width; left += MOST_PIECE_SIDE) {
            const Piece piece = {left, top, piece_side(request->width - left), piece_side(request->rows - top)};
            char *corner = images + (size_t)top * stride + (size_t)left * TEXEL_SIZE;
            targets_begin(targets, device, (UINT)piece.width, (UINT)piece.height,
                          (float)(request->near_plane / request->far_plane));
            draw_piece(device, mesh, request, piece);
            for (int target = 0; target < TARGET_COUNT; target++)
                targets_read(targets, device, target, corner + (size_t)target * image_size, stride);
        }
    pipe_reply(REPLY_DONE, "");
    pipe_write(images, TARGET_COUNT * image_size);
    free(images);
}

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
            require(kind == REQUEST_DRAW || kind == REQUEST_CURVED_DRAW ? S_OK : E_INVALIDARG,
                    "understanding a request");
            mesh.bend = 0;
            if (kind == REQUEST_CURVED_DRAW) pipe_read(&mesh.bend, sizeof mesh.bend);
            pipe_read(&request, sizeof request);
            answer_draw(&device, &mesh, &targets, &request);
        }
    }
}
