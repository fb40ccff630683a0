#include "raster/shade/bake/natural_style.h"

#include "core/terrain/normals.h"

/* In metres. */
#define HAZE_DISTANCE 70000.0 /* over which green light falls to 1 / e, in the lowest air */
#define HAZE_HEIGHT 3000.0
#define FADE_SHARE 0.07 /* of the terrain's shorter side */

static bool bake_texture(NaturalStyle *style, const Drape *drape, int threads, Error *error) {
    Pyramid *texture = &style->texture;
    const int width = max_int(drape->width, 2), height = max_int(drape->height, 2);
    if (!pyramid_allocate(texture, width, height, MAX_PYRAMID_LEVELS, error)) return false;
    float roots[256];
    for (int byte = 0; byte < 256; byte++)
        roots[byte] = sqrtf(srgb_to_linear(byte));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const uint8_t *pixel = drape->rgba + 4 * grid_index(x % drape->width, y % drape->height, drape->width);
            const float alpha = sqrtf(255.0f * (float)pixel[3]);
            uint32_t texel = (uint32_t)(alpha + 0.5f) << 24;
            for (int channel = 0; channel < 3; channel++)
                texel |= (uint32_t)(roots[pixel[channel]] * alpha + 0.5f) << 8 * channel;
            texture->texels[grid_index(x, y, width)] = texel;
        }
    const Pair scale = {width / (drape->last.x - drape->first.x), height / (drape->last.y - drape->first.y)};
    style->texture_scale[0] = (float)scale.x;
    style->texture_scale[1] = (float)scale.y;
    style->texture_offset[0] = (float)(-drape->first.x * scale.x - 0.5);
    style->texture_offset[1] = (float)(-drape->first.y * scale.y - 0.5);
    return pyramid_reduce(texture, TEXELS_ROOTS, threads, error);
}

/* The country around a photograph takes its mean colour, as far as the photograph covers the terrain. */
static void match_outland(Palette *palette, const Drape *drape, const Terrain *terrain) {
    enum { PROBES = 48 };
    Colour mean = {0};
    double weight = 0;
    for (int i = 0; i < PROBES * PROBES; i++) {
        const uint8_t *pixel = drape->rgba + 4 * grid_index(i % PROBES * drape->width / PROBES,
                                                            i / PROBES * drape->height / PROBES, drape->width);
        if (pixel[3] < 128) continue;
        mean = colour_mix(mean, colour_from_srgb(pixel[0] << 16 | pixel[1] << 8 | pixel[2]), 1 / ++weight);
    }
    const double covered = weight / (PROBES * PROBES) * (drape->last.x - drape->first.x) / terrain->columns *
                           (drape->last.y - drape->first.y) / terrain->rows;
    palette->outland = colour_mix(palette->outland, colour_scale(mean, 0.45), smoothstep(0.5, 0.9, covered));
}

static void set_world(NaturalStyle *style, const Scene *scene) {
    const Terrain *terrain = &scene->terrain;
    const AppearanceSpec *spec = &scene->script.appearance;
    const double metre = 1 / scene->scenery.metres_per_unit,
                 shorter = min_double(terrain_width(terrain), terrain_length(terrain));
    style->metre = (float)metre;
    style->daylight = daylight_at(scene->scenery.sun_elevation);
    style->exposure = (float)portable_pow(2, spec->exposure);
    style->haze_density = (float)(spec->haze / (HAZE_DISTANCE * metre));
    style->haze_floor = terrain->min_height;
    style->haze_thinning =
        (float)(1 / max_double(HAZE_HEIGHT * metre, 0.5 * (terrain->max_height - terrain->min_height)));
    style->is_block = spec->edge == EDGE_BLOCK;
    style->block_base = (float)terrain_base(terrain);
    style->fade_cells[0] = (float)(FADE_SHARE * shorter / terrain->cell_x);
    style->fade_cells[1] = (float)(FADE_SHARE * shorter / terrain->cell_z);
    if (spec->water) {
        style->has_water = true;
        style->water_level = (float)(spec->water->level * terrain->exaggeration);
        style->water_clarity =
            (float)max_double(value_or(spec->water->clarity, 25 * metre) * terrain->exaggeration, MIN_LENGTH);
        style->water = colour_from_srgb(spec->water->color);
    }
    if (spec->contours) {
        style->contour_interval = (float)(spec->contours->interval * terrain->exaggeration);
        style->contour_width = (float)(spec->contours->width * script_line_scale(&scene->script));
        style->contour_opacity = (float)spec->contours->opacity;
        style->contour_major = spec->contours->major;
        style->contour = colour_from_srgb(spec->contours->color);
    }
}

bool natural_style_bake(NaturalStyle *style, const Scene *scene, bool for_color, int threads, Error *error) {
    const Terrain *terrain = &scene->terrain;
    *style = (NaturalStyle){0};
    set_world(style, scene);
    palette_fit(&style->palette, scene);
    if (scene->scenery.drape.rgba) match_outland(&style->palette, &scene->scenery.drape, terrain);
    if (!pyramid_allocate(&style->normals, terrain->columns, terrain->rows, for_color ? MAX_PYRAMID_LEVELS : 1,
                          error) ||
        !terrain_pack_normals(terrain, threads, style->normals.texels, error))
        return false;
    if (!for_color) return true;
    return pyramid_reduce(&style->normals, TEXELS_NORMALS, threads, error) &&
           light_map_bake(&style->light, scene, threads, error) &&
           (!scene->scenery.drape.rgba || bake_texture(style, &scene->scenery.drape, threads, error));
}

void natural_style_free(NaturalStyle *style) {
    free(style->normals.texels);
    free(style->light.texels);
    free(style->texture.texels);
}
