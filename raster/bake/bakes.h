/* All that is worked out from the world. Each part is made when a frame first needs it, and never changes after. */
#pragma once

#include "core/os/thread.h"
#include "core/terrain/normals.h"
#include "raster/bake/census.h"
#include "raster/bake/hues.h"
#include "raster/bake/lakes.h"
#include "raster/depth/coarse_grids.h"
#include "raster/land/land.h"
#include "raster/model/look.h"

/* In the order in which they are made. Each may use those before it. */
typedef enum {
    BAKE_TREE,
    BAKE_COARSE_GRIDS,
    BAKE_HEIGHTS_HASH,
    BAKE_CENSUS,
    BAKE_LAKES,
    BAKE_LAND,
    BAKE_NORMALS,
    BAKE_TEXTURE,
    BAKE_HUES,
    BAKE_COUNT
} Bake;

typedef struct {
    Texture picture, pattern;
} CoatTextures;

typedef struct {
    World world;
    TileCache *tiles;

    BoundsTree tree;
    CoarseGrids coarse;
    uint64_t heights_hash; /* tells a back end that holds a terrain whether it is this one */
    Census census;
    Lakes lakes;
    Land land;
    PackedNormal *normals;
    Texture texture;
    CoatTextures *coats; /* one for each of the world's */
    Hues hues;

    Monitor monitor; /* held while baking, and guards all below */
    bool made[BAKE_COUNT];
} Bakes;

/* The cache, and what the world points to, must outlive the bakes. Call bakes_free afterwards. */
void bakes_init(Bakes *bakes, const World *world, TileCache *tiles);
void bakes_free(Bakes *bakes);

/* Makes those that are wanted and not yet there. Any thread may call it, and may then read them. After a failure
 * it may be called again. */
bool bakes_need(Bakes *bakes, const bool wanted[BAKE_COUNT], int threads, Error *error);

/* Whether any picture takes the place of the ground's own colours. */
static inline bool ground_is_painted(const Bakes *bakes) {
    return texture_exists(&bakes->texture) || world_has_coats(&bakes->world, false);
}
