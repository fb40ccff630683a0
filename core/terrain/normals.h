/* Vertex normals: the normalised sum of the cross products of the six triangles that meet at a sample. */
#pragma once

#include "core/base/error.h"
#include "core/terrain/terrain.h"

/* At an edge or a void, of the triangles that exist; straight up if none does. */
Vec3 terrain_normal(const Terrain *terrain, int column, int row);

/* A normal as its stereographic projection (u, v) = (x, z) / (1 + y): u in the low 16 bits and v in the high,
 * both signed and scaled by NORMAL_SCALE. It is as exact on a cliff as on the flat, and unpacks with no
 * square root: normal = (2u, 1 - u^2 - v^2, 2v) / (1 + u^2 + v^2). */
typedef uint32_t PackedNormal;
#define NORMAL_SCALE 32767.0f

/* Fills in one for each sample, row by row. */
bool terrain_pack_normals(const Terrain *terrain, int threads, PackedNormal *normals, Error *error);
