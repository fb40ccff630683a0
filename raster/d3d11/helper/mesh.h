/* The terrain on the GPU: heights in tiles, each a texture, drawn in chunks that share one grid of vertices. */
#pragma once

#include "raster/d3d11/helper/device.h"
#include "raster/d3d11/protocol.h"

enum {
    CHUNK_CELLS = 64, /* along a side; its samples fit 16-bit indices */
    TILE_CELLS = 1024 /* 4 MB, where a driver need only allow 128 MB a resource */
};

typedef struct {
    int column, row; /* of its north-west sample */
    float low, high;
    ID3D11ShaderResourceView *tile;
    ID3D11Buffer *indices; /* shared, unless it has voids or reaches past the edge */
    UINT index_count;
} Chunk;

/* A zeroed Mesh is empty. */
typedef struct {
    TerrainRequest terrain;
    double bend;   /* what is at a level distance d is drawn bend * d^2 lower */
    Chunk *chunks; /* only those with a triangle */
    int chunk_count;
} Mesh;

/* Reads the heights from the pipe, in place of any that the mesh held. */
void mesh_load(Mesh *mesh, const Device *device, const TerrainRequest *terrain);
