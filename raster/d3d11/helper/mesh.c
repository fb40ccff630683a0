#include "raster/d3d11/helper/mesh.h"

#include "raster/d3d11/helper/pipe.h"

#include <math.h>

enum {
    CHUNK_SIDE = CHUNK_CELLS + 1,
    CHUNK_INDICES = 6 * CHUNK_CELLS * CHUNK_CELLS,
    TILE_SIDE = TILE_CELLS + 3 /* with an apron of one sample, for the normals */
};
#define MISSING (-1e30f) /* shaders cannot be trusted with NaN */

typedef struct {
    Mesh *mesh;
    const Device *device;
    const float *heights;
    ID3D11Buffer *whole_chunk; /* the indices of a chunk with every triangle, once one has been met */
} Builder;

static float height_at(const Builder *builder, int column, int row) {
    const TerrainRequest *terrain = &builder->mesh->terrain;
    if (column < 0 || row < 0 || column >= terrain->columns || row >= terrain->rows) return MISSING;
    const float height = builder->heights[(size_t)row * (size_t)terrain->columns + (size_t)column];
    return height == height ? height : MISSING;
}

static ID3D11ShaderResourceView *make_tile(const Builder *builder, int first_column, int first_row) {
    const TerrainRequest *terrain = &builder->mesh->terrain;
    const int width = min(TILE_SIDE, terrain->columns - first_column + 2),
              height = min(TILE_SIDE, terrain->rows - first_row + 2);
    float *texels = allocate((size_t)width * (size_t)height, sizeof *texels);
    for (int i = 0; i < width * height; i++)
        texels[i] = height_at(builder, first_column - 1 + i % width, first_row - 1 + i / width);
    const D3D11_TEXTURE2D_DESC description = {.Width = (UINT)width,
                                              .Height = (UINT)height,
                                              .MipLevels = 1,
                                              .ArraySize = 1,
                                              .Format = DXGI_FORMAT_R32_FLOAT,
                                              .SampleDesc.Count = 1,
                                              .Usage = D3D11_USAGE_IMMUTABLE,
                                              .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = texels, .SysMemPitch = (UINT)width * sizeof *texels};
    ID3D11Texture2D *texture;
    ID3D11ShaderResourceView *view;
    require(ID3D11Device_CreateTexture2D(builder->device->device, &description, &data, &texture),
            "storing the heights");
    require(ID3D11Device_CreateShaderResourceView(builder->device->device, (ID3D11Resource *)texture, NULL, &view),
            "binding the heights");
    RELEASE(texture);
    free(texels);
    return view;
}

/* Lists the triangles that have all three corners, and widens the chunk's range of heights to them. */
static void list_triangles(const Builder *builder, Chunk *chunk, uint16_t *indices) {
    static const int corners[2][3] = {{0, 1, CHUNK_SIDE + 1}, {0, CHUNK_SIDE + 1, CHUNK_SIDE}};
    for (int triangle = 0; triangle < CHUNK_INDICES / 3; triangle++) {
        const int cell = triangle / 2, north_west = cell + cell / CHUNK_CELLS;
        float low = INFINITY, high = -INFINITY;
        for (UINT i = 0; i < 3; i++) {
            const int vertex = north_west + corners[triangle % 2][i];
            const float height =
                height_at(builder, chunk->column + vertex % CHUNK_SIDE, chunk->row + vertex / CHUNK_SIDE);
            indices[chunk->index_count + i] = (uint16_t)vertex;
            low = min(low, height);
            high = max(high, height);
        }
        if (low == MISSING) continue;
        chunk->index_count += 3;
        chunk->low = min(chunk->low, low);
        chunk->high = max(chunk->high, high);
    }
}

static void add_chunk(Builder *builder, ID3D11ShaderResourceView *tile, int column, int row) {
    Chunk chunk = {.column = column, .row = row, .low = INFINITY, .high = -INFINITY, .tile = tile};
    uint16_t indices[CHUNK_INDICES];
    list_triangles(builder, &chunk, indices);
    if (chunk.index_count == 0) return;
    if (chunk.index_count == CHUNK_INDICES && builder->whole_chunk) {
        chunk.indices = builder->whole_chunk;
        ID3D11Buffer_AddRef(chunk.indices);
    } else {
        chunk.indices =
            device_buffer(builder->device, D3D11_BIND_INDEX_BUFFER, indices, chunk.index_count * sizeof *indices);
        if (chunk.index_count == CHUNK_INDICES) builder->whole_chunk = chunk.indices;
    }
    ID3D11ShaderResourceView_AddRef(tile);
    builder->mesh->chunks[builder->mesh->chunk_count++] = chunk;
}

static void add_tile(Builder *builder, int first_column, int first_row) {
    const TerrainRequest *terrain = &builder->mesh->terrain;
    ID3D11ShaderResourceView *tile = make_tile(builder, first_column, first_row);
    for (int row = first_row; row < min(first_row + TILE_CELLS, terrain->rows - 1); row += CHUNK_CELLS)
        for (int column = first_column; column < min(first_column + TILE_CELLS, terrain->columns - 1);
             column += CHUNK_CELLS)
            add_chunk(builder, tile, column, row);
    RELEASE(tile);
    pipe_reply(REPLY_BUSY, "");
}

static void bind_vertices(const Device *device) {
    float places[CHUNK_SIDE][CHUNK_SIDE][2];
    for (int row = 0; row < CHUNK_SIDE; row++)
        for (int column = 0; column < CHUNK_SIDE; column++) {
            places[row][column][0] = (float)column;
            places[row][column][1] = (float)row;
        }
    ID3D11Buffer *vertices = device_buffer(device, D3D11_BIND_VERTEX_BUFFER, places, sizeof places);
    ID3D11DeviceContext_IASetVertexBuffers(device->context, 0, 1, &vertices, &(UINT){sizeof places[0][0]}, &(UINT){0});
    RELEASE(vertices);
}

void mesh_load(Mesh *mesh, const Device *device, const TerrainRequest *terrain) {
    for (int i = 0; i < mesh->chunk_count; i++) {
        RELEASE(mesh->chunks[i].tile);
        RELEASE(mesh->chunks[i].indices);
    }
    free(mesh->chunks);
    const size_t columns = (size_t)terrain->columns, rows = (size_t)terrain->rows;
    *mesh = (Mesh){.terrain = *terrain,
                   .chunks = allocate((columns / CHUNK_CELLS + 1) * (rows / CHUNK_CELLS + 1), sizeof(Chunk))};
    float *heights = allocate(columns * rows, sizeof *heights);
    for (size_t row = 0; row < rows; row++)
        pipe_read(heights + row * columns, columns * sizeof *heights);

    Builder builder = {.mesh = mesh, .device = device, .heights = heights};
    for (int row = 0; row < terrain->rows - 1; row += TILE_CELLS)
        for (int column = 0; column < terrain->columns - 1; column += TILE_CELLS)
            add_tile(&builder, column, row);
    free(heights);
    bind_vertices(device);
}
