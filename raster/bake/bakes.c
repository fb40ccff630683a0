#include "raster/bake/bakes.h"

#include "core/base/hash.h"
#include "core/os/memory.h"
#include "core/os/watch.h"

void bakes_init(Bakes *bakes, const World *world, TileCache *tiles) {
    *bakes = (Bakes){.world = *world, .tiles = tiles};
    monitor_init(&bakes->monitor);
}

static uint64_t hash_heights(const Terrain *terrain) {
    const double shape[] = {terrain->columns, terrain->rows, terrain->cell_x, terrain->cell_z};
    return hash_add_bytes(hash_add_bytes(0, shape, sizeof shape), terrain->heights,
                          grid_size(terrain->columns, terrain->rows) * sizeof(float));
}

static const char *stage_of(Bake bake) {
    switch (bake) {
    case BAKE_TREE: return "bounding the terrain";
    case BAKE_COARSE_GRIDS: return "making coarser grids";
    case BAKE_NORMALS: return "working out normals";
    case BAKE_TEXTURE: return "preparing the imagery";
    default: return "preparing the terrain";
    }
}

static bool bake_textures(Bakes *bakes, int threads, Error *error) {
    const World *world = &bakes->world;
    if (!texture_bake(&bakes->texture, &world->imagery, false, bakes->tiles, threads, error)) return false;
    if (world->coat_count == 0) return true;
    bool ok = (bakes->coats = memory_new((size_t)world->coat_count, sizeof *bakes->coats, error)) != NULL;
    for (int i = 0; ok && i < world->coat_count; i++) {
        const Coat *coat = &world->coats[i];
        ok = texture_bake(&bakes->coats[i].picture, &coat->picture, coat->is_ink, NULL, threads, error) &&
             texture_bake(&bakes->coats[i].pattern, &coat->pattern, false, NULL, threads, error);
    }
    return ok;
}

static void discard_textures(Bakes *bakes) {
    for (int i = 0; bakes->coats && i < bakes->world.coat_count; i++) {
        free(bakes->coats[i].picture.texels);
        free(bakes->coats[i].pattern.texels);
    }
    free(bakes->coats);
    bakes->coats = NULL;
    free(bakes->texture.texels);
    bakes->texture = (Texture){0};
}

static bool make(Bakes *bakes, Bake bake, int threads, Error *error) {
    const Terrain *terrain = bakes->world.terrain;
    switch (bake) {
    case BAKE_TREE: return bounds_tree_build(&bakes->tree, terrain, threads, error);
    case BAKE_COARSE_GRIDS: return coarse_grids_build(&bakes->coarse, terrain, threads, error);
    case BAKE_HEIGHTS_HASH: bakes->heights_hash = hash_heights(terrain); return true;
    case BAKE_CENSUS: census_take(&bakes->census, terrain); return true;
    case BAKE_LAKES: return lakes_find(&bakes->lakes, terrain, error);
    case BAKE_LAND: return land_make(&bakes->land, &bakes->world, bakes->tiles, threads, error);
    case BAKE_NORMALS:
        bakes->normals = memory_new_bulk(grid_size(terrain->columns, terrain->rows), sizeof(PackedNormal), error);
        return bakes->normals && terrain_pack_normals(terrain, threads, bakes->normals, error);
    case BAKE_TEXTURE: return bake_textures(bakes, threads, error);
    case BAKE_HUES: bakes->hues = hues_measure(&bakes->texture, terrain); return true;
    default: return true;
    }
}

/* Whether it is whole, half made or not begun. */
static void discard(Bakes *bakes, Bake bake) {
    switch (bake) {
    case BAKE_TREE:
        bounds_tree_free(&bakes->tree);
        bakes->tree = (BoundsTree){0};
        break;
    case BAKE_COARSE_GRIDS:
        coarse_grids_free(&bakes->coarse);
        bakes->coarse = (CoarseGrids){0};
        break;
    case BAKE_LAKES: lakes_free(&bakes->lakes); break;
    case BAKE_LAND: land_free(&bakes->land); break;
    case BAKE_NORMALS:
        free(bakes->normals);
        bakes->normals = NULL;
        break;
    case BAKE_TEXTURE: discard_textures(bakes); break;
    default: break;
    }
}

void bakes_free(Bakes *bakes) {
    for (Bake bake = 0; bake < BAKE_COUNT; bake++)
        discard(bakes, bake);
    monitor_destroy(&bakes->monitor);
}

bool bakes_need(Bakes *bakes, const bool wanted[BAKE_COUNT], int threads, Error *error) {
    bool ok = true, has_baked = false;
    monitor_enter(&bakes->monitor);
    for (Bake bake = 0; ok && bake < BAKE_COUNT; bake++) {
        if (!wanted[bake] || bakes->made[bake]) continue;
        watch_stage(stage_of(bake));
        has_baked = true;
        ok = bakes->made[bake] = make(bakes, bake, threads, error);
        if (!ok) discard(bakes, bake);
    }
    monitor_leave(&bakes->monitor);
    return ok && (!has_baked || watch_remark("drawing", error));
}
