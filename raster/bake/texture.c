#include "raster/bake/texture.h"

static const uint8_t *pixel_at(const Imagery *imagery, int x, int y) {
    return imagery->rgba + 4 * grid_index(x, y, imagery->width);
}

static void fill_first_level(Texture *texture, const Imagery *imagery) {
    float roots[256];
    for (int byte = 0; byte < 256; byte++)
        roots[byte] = sqrtf(srgb_to_linear(byte));
    for (int y = 0; y < texture->shape.height; y++)
        for (int x = 0; x < texture->shape.width; x++) {
            const uint8_t *pixel = pixel_at(imagery, x % imagery->width, y % imagery->height);
            const float alpha = sqrtf(255.0f * (float)pixel[3]);
            uint32_t texel = (uint32_t)(alpha + 0.5f) << 24;
            for (int channel = 0; channel < 3; channel++)
                texel |= (uint32_t)(roots[pixel[channel]] * alpha + 0.5f) << 8 * channel;
            texture->texels[grid_index(x, y, texture->shape.width)] = texel;
        }
}

static void measure_mean(Texture *texture, const Imagery *imagery, const Terrain *terrain) {
    enum { PROBES = 48, HALF_OPAQUE = 128 };
    double opaque = 0;
    for (int j = 0; j < PROBES; j++)
        for (int i = 0; i < PROBES; i++) {
            const uint8_t *pixel = pixel_at(imagery, i * imagery->width / PROBES, j * imagery->height / PROBES);
            if (pixel[3] < HALF_OPAQUE) continue;
            opaque++;
            texture->mean =
                color_mix(texture->mean, color_from_srgb(pixel[0] << 16 | pixel[1] << 8 | pixel[2]), 1 / opaque);
        }
    texture->coverage = opaque / (PROBES * PROBES) * (imagery->last.x - imagery->first.x) / terrain->columns *
                        (imagery->last.y - imagery->first.y) / terrain->rows;
}

bool texture_bake(Texture *texture, const World *world, int threads, Error *error) {
    const Imagery *imagery = &world->imagery;
    *texture = (Texture){0};
    if (!imagery->rgba) return true;
    const Pyramid shape = pyramid_of(max_int(imagery->width, 2), max_int(imagery->height, 2));
    const Pair scale = {shape.width / (imagery->last.x - imagery->first.x),
                        shape.height / (imagery->last.y - imagery->first.y)};
    *texture = (Texture){
        .texels = pyramid_allocate(&shape, TEXELS_ROOTS, error),
        .shape = shape,
        .scale = {(float)scale.x, (float)scale.y},
        .offset = {(float)(-imagery->first.x * scale.x - 0.5), (float)(-imagery->first.y * scale.y - 0.5)},
    };
    if (!texture->texels) return false;
    fill_first_level(texture, imagery);
    measure_mean(texture, imagery, world->terrain);
    return pyramid_reduce(&shape, TEXELS_ROOTS, texture->texels, threads, error);
}
