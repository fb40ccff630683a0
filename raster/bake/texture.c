#include "raster/bake/texture.h"

#include "core/base/hash.h"

static uint32_t texel_of(const Texture *texture, const uint8_t pixel[4]) {
    const float alpha = sqrtf(255.0f * (float)pixel[3]);
    uint32_t texel = (uint32_t)(alpha + 0.5f) << 24;
    for (int channel = 0; channel < 3; channel++)
        texel |= (uint32_t)(texture->roots[pixel[channel]] * alpha + 0.5f) << 8 * channel;
    return texel;
}

static bool fill_pyramid(Texture *texture, const Imagery *imagery, int threads, Error *error) {
    const Pyramid *shape = &texture->shape;
    if (!(texture->texels = pyramid_allocate(shape, error))) return false;
    for (int y = 0; y < shape->height; y++)
        for (int x = 0; x < shape->width; x++)
            texture->texels[grid_index(x, y, shape->width)] = texel_of(
                texture, imagery->rgba + 4 * grid_index(x % imagery->width, y % imagery->height, imagery->width));
    return pyramid_reduce(shape, texture->texels, threads, error);
}

bool texture_bake(Texture *texture, const Imagery *imagery, bool is_ink, TileCache *cache, int threads, Error *error) {
    *texture = (Texture){0};
    if (!imagery->rgba && !imagery->pages) return true;
    const int width = max_int(imagery->width, 2), height = max_int(imagery->height, 2);
    const Pair scale = {width / (imagery->last.x - imagery->first.x), height / (imagery->last.y - imagery->first.y)};
    *texture = (Texture){
        .pages = imagery->pages,
        .failure = imagery->failure,
        .cache = cache,
        .shape = imagery->pages ? (Pyramid){width, height, .level_count = ilogb(max_int(width, height)) + 1}
                                : pyramid_of(width, height),
        .scale = {(float)scale.x, (float)scale.y},
        .offset = {(float)(-imagery->first.x * scale.x - 0.5), (float)(-imagery->first.y * scale.y - 0.5)},
    };
    for (int byte = 0; byte < COUNT_OF(texture->roots); byte++)
        texture->roots[byte] = is_ink ? (float)byte / 255 : sqrtf(srgb_to_linear(byte));
    return imagery->pages || fill_pyramid(texture, imagery, threads, error);
}

enum { TEXTURE_TILE_TEXELS = TEXTURE_TILE_SIDE * TEXTURE_TILE_SIDE };

static bool make_tile(const void *context, const TileKey *key, void *bytes, Error *error) {
    const Texture *texture = context;
    const LevelWindow window = {(int)key->level, (int)key->x * TEXTURE_TILE_STEP, (int)key->y * TEXTURE_TILE_STEP,
                                TEXTURE_TILE_SIDE, TEXTURE_TILE_SIDE};
    uint8_t pixels[TEXTURE_TILE_TEXELS][4];
    if (!paged_grid_read(texture->pages, window, pixels, error)) return false;
    for (int i = 0; i < TEXTURE_TILE_TEXELS; i++)
        ((uint32_t *)bytes)[i] = texel_of(texture, pixels[i]);
    return true;
}

typedef struct {
    const Texture *texture;
    TileKey key;
    const uint32_t *tile;
} TileRequest;

static bool acquire(void *context, Error *error) {
    TileRequest *request = context;
    request->tile = tile_acquire(request->texture->cache, &request->key, TEXTURE_TILE_TEXELS * sizeof(uint32_t),
                                 make_tile, request->texture, error);
    return request->tile != NULL;
}

const uint32_t *texture_tile(const Texture *texture, int level, int x, int y) {
    const uint64_t content = hash_add_bytes(0, "texture", sizeof "texture");
    TileRequest request = {texture, {content, level, x, y}, NULL};
    kept_failure_try(texture->failure, acquire, &request);
    return request.tile;
}

uint32_t texture_probe(const Texture *texture, double x, double y, double size) {
    const Pyramid *shape = &texture->shape;
    if (!(x >= -0.5 && x <= shape->width - 0.5 && y >= -0.5 && y <= shape->height - 0.5)) return 0;
    x = clamp_double(x, 0, shape->width - 1);
    y = clamp_double(y, 0, shape->height - 1);
    const int level = min_int(ilogb(max_double(size, 1)), shape->level_count - 1);
    const int column = (int)(ldexp(x, -level) + 0.5), row = (int)(ldexp(y, -level) + 0.5);
    if (texture->texels)
        return texture
            ->texels[(size_t)shape->offsets[level] + grid_index(column, row, PYRAMID_SIDE(shape->width, level))];
    const uint32_t *tile = texture_tile(texture, level, column / TEXTURE_TILE_STEP, row / TEXTURE_TILE_STEP);
    if (!tile) return 0;
    const uint32_t texel = tile[grid_index(column % TEXTURE_TILE_STEP, row % TEXTURE_TILE_STEP, TEXTURE_TILE_SIDE)];
    tile_release(tile);
    return texel;
}

bool imagery_check_reads(const Imagery *imagery, Error *error) {
    return !imagery->pages || kept_failure_check(imagery->failure, error);
}
