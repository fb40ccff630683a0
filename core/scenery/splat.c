#include "core/scenery/splat.h"

#include "core/image/image.h"

#include <string.h>

#define USUAL_PATTERN_CELLS 16

/* Laid in turn, each is as opaque as its share of all that is there by then. */
static void share_out(const Image *map, size_t pixel, int count, LayerSheet *sheets) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += max_double(image_sample(map, pixel, i), 0);
    double so_far = max_double(image_white(map) - total, 0);
    for (int i = 0; i < count; i++) {
        const double weight = max_double(image_sample(map, pixel, i), 0);
        so_far += weight;
        sheets[i].picture.rgba[4 * pixel + 3] =
            (uint8_t)(so_far > 0 ? clamp_double(255 * weight / so_far + 0.5, 0, 255) : 255);
    }
}

static bool make_sheet(const Image *map, const Terrain *terrain, int color, Drape *picture, Error *error) {
    const size_t pixels = grid_size(map->width, map->height);
    *picture = (Drape){map->width, map->height, memory_new_bulk(pixels, 4, error), .first = {-0.5, -0.5},
                       .last = {terrain->columns - 0.5, terrain->rows - 0.5}};
    const uint8_t rgba[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
    for (size_t i = 0; picture->rgba && i < pixels; i++)
        memcpy(picture->rgba + 4 * i, rgba, sizeof rgba);
    return picture->rgba != NULL;
}

/* The picture gets a border from its opposite sides, so that it can be filtered across its joins. */
static bool wrap_pattern(const Drape *tile, LayerSheet *sheet, Error *error) {
    const int border =
        min_int(max_int(tile->width, tile->height) / 8 + 1, (MAX_DRAPE_SIDE - max_int(tile->width, tile->height)) / 2);
    const Pair over = {sheet->period.x * border / tile->width, sheet->period.y * border / tile->height};
    Drape *pattern = &sheet->pattern;
    *pattern = (Drape){tile->width + 2 * border, tile->height + 2 * border, .first = {-over.x, -over.y},
                       .last = {sheet->period.x + over.x, sheet->period.y + over.y}};
    if (!(pattern->rgba = memory_new_bulk(grid_size(pattern->width, pattern->height), 4, error))) return false;
    for (int y = 0; y < pattern->height; y++)
        for (int x = 0; x < pattern->width; x++) {
            const int column = (x + border * (tile->width - 1)) % tile->width,
                      row = (y + border * (tile->height - 1)) % tile->height;
            uint8_t *pixel = pattern->rgba + 4 * grid_index(x, y, pattern->width);
            memcpy(pixel, tile->rgba + 4 * grid_index(column, row, tile->width), 3);
            pixel[3] = 255; /* games keep other things in a material's alpha */
        }
    return true;
}

static bool load_pattern(const MaterialSpec *material, const Terrain *terrain, LayerSheet *sheet, Error *error) {
    Drape tile = {0};
    bool ok = drape_read_plain(material->file, NULL, &tile, error);
    if (ok) {
        const double width = value_or(material->size, USUAL_PATTERN_CELLS * terrain->cell_x);
        sheet->period = (Pair){width / terrain->cell_x, width * tile.height / tile.width / terrain->cell_z};
        ok = wrap_pattern(&tile, sheet, error);
    }
    drape_free(&tile);
    return ok;
}

static bool take_map(const Image *map, const LayerSpec *spec, const Terrain *terrain, LayerSheet *sheets,
                     Error *error) {
    const MaterialSpec *materials = spec->materials.items;
    const int count = spec->materials.count;
    if (count > map->channels)
        return fail_input(error, "there are %d materials, but %s has only %d channel%s", count, spec->file,
                          map->channels, map->channels == 1 ? "" : "s");
    if (max_int(map->width, map->height) > MAX_DRAPE_SIDE)
        return fail_input(error, "%s is past the limit of %d pixels a side", spec->file, MAX_DRAPE_SIDE);
    for (int i = 0; i < count; i++)
        if (!make_sheet(map, terrain, max_int(materials[i].color, 0), &sheets[i].picture, error) ||
            (materials[i].file && !load_pattern(&materials[i], terrain, &sheets[i], error)))
            return false;
    for (size_t pixel = 0; pixel < grid_size(map->width, map->height); pixel++)
        share_out(map, pixel, count, sheets);
    return true;
}

bool splat_load(const LayerSpec *spec, const Terrain *terrain, LayerSheet *sheets, Error *error) {
    Image map = {0};
    const bool ok = image_read(spec->file, &map, error) && take_map(&map, spec, terrain, sheets, error);
    free(map.samples);
    return ok;
}
