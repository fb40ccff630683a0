#include "raster/d3d11/helper/draw.h"

#include "raster/d3d11/helper/pipe.h"

#include <math.h>

/* Windows resets a GPU that is busy for 2 s, so work is sent in batches of half a million triangles. */
enum { CHUNKS_PER_BATCH = 64 };

/* Clip-space x, y and w, as rows that take a place measured from the eye. The piece fills -1..1. Moving the
 * sample within its pixel is the same as moving the picture the other way. */
static void project(const DrawRequest *request, Piece piece, double rows[3][3]) {
    const double centre_x = request->sample[0] + piece.left + (piece.width - request->width) / 2.0;
    const double centre_y = request->sample[1] + request->top + piece.top + (piece.height - request->height) / 2.0;
    for (int axis = 0; axis < 3; axis++) {
        const double look = request->look[axis];
        rows[0][axis] = (request->focal_length * request->right[axis] - centre_x * look) * 2 / piece.width;
        rows[1][axis] = (request->focal_length * request->up[axis] + centre_y * look) * 2 / piece.height;
        rows[2][axis] = look;
    }
}

static void set_frame_constants(const Device *device, const Mesh *mesh, const DrawRequest *request, double rows[3][3]) {
    const float eye_height = (float)request->eye[1];
    FrameConstants constants = {
        .near_plane = {(float)request->near_plane},
        .cell = {(float)mesh->terrain.cell_x, (float)mesh->terrain.cell_z},
        .eye_height = {eye_height, (float)(request->eye[1] - eye_height)},
        .bend = {(float)mesh->bend},
        .sun = {(float)request->sun[0], (float)request->sun[1], (float)request->sun[2]},
    };
    for (int i = 0; i < 9; i++)
        constants.to_clip[i / 3][i % 3] = (float)rows[i / 3][i % 3];
    ID3D11DeviceContext_UpdateSubresource(device->context, (ID3D11Resource *)device->frame_constants, 0, NULL,
                                          &constants, 0, 0);
}

static bool is_in_view(const Chunk *chunk, const Mesh *mesh, const double eye[3], double rows[3][3]) {
    const TerrainRequest *terrain = &mesh->terrain;
    const double west = chunk->column * terrain->cell_x, north = (terrain->rows - 1 - chunk->row) * terrain->cell_z;
    double low[3] = {west, chunk->low, north - CHUNK_CELLS * terrain->cell_z};
    double high[3] = {west + CHUNK_CELLS * terrain->cell_x, chunk->high, north};
    for (int axis = 0; axis < 3; axis += 2) {
        const double nearest = fmax(fmax(low[axis] - eye[axis], eye[axis] - high[axis]), 0),
                     farthest = fmax(eye[axis] - low[axis], high[axis] - eye[axis]);
        low[1] -= mesh->bend * farthest * farthest;
        high[1] -= mesh->bend * nearest * nearest;
    }
    for (int side = 0; side < 4; side++) {
        double inside = 0; /* of the corner that is farthest in, with a margin of 1% */
        for (int axis = 0; axis < 3; axis++) {
            const double normal = 1.01 * rows[2][axis] + (side % 2 ? rows[side / 2][axis] : -rows[side / 2][axis]);
            inside += normal * ((normal > 0 ? high[axis] : low[axis]) - eye[axis]);
        }
        if (inside < 0) return false;
    }
    return true;
}

static void draw_chunk(const Device *device, const Chunk *chunk, const TerrainRequest *terrain, const double eye[3]) {
    const double column = fmin(fmax(round(eye[0] / terrain->cell_x), 0), terrain->columns - 1);
    const double rows_north = fmin(fmax(round(eye[2] / terrain->cell_z), 0), terrain->rows - 1);
    const ChunkConstants constants = {
        .first_texel = {(float)(chunk->column % TILE_CELLS + 1), (float)(chunk->row % TILE_CELLS + 1)},
        .anchor = {(float)(column - chunk->column), (float)(terrain->rows - 1 - rows_north - chunk->row),
                   (float)(column * terrain->cell_x - eye[0]), (float)(rows_north * terrain->cell_z - eye[2])},
    };
    ID3D11DeviceContext *context = device->context;
    ID3D11DeviceContext_UpdateSubresource(context, (ID3D11Resource *)device->chunk_constants, 0, NULL, &constants, 0,
                                          0);
    ID3D11DeviceContext_VSSetShaderResources(context, 0, 1, &chunk->tile);
    ID3D11DeviceContext_IASetIndexBuffer(context, chunk->indices, DXGI_FORMAT_R16_UINT, 0);
    ID3D11DeviceContext_DrawIndexed(context, chunk->index_count, 0, 0);
}

void draw_piece(const Device *device, const Mesh *mesh, const DrawRequest *request, Piece piece) {
    double rows[3][3];
    project(request, piece, rows);
    set_frame_constants(device, mesh, request, rows);
    for (int i = 0, drawn = 0; i < mesh->chunk_count; i++) {
        if (!is_in_view(&mesh->chunks[i], mesh, request->eye, rows)) continue;
        draw_chunk(device, &mesh->chunks[i], &mesh->terrain, request->eye);
        if (++drawn % CHUNKS_PER_BATCH) continue;
        device_finish(device);
        pipe_reply(REPLY_BUSY, "");
    }
}
