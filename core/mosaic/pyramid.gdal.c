#include "core/mosaic/pyramid_gdal.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/base/text.h"

enum { DEEPEST_ZOOM = 30, MOST_ZOOMS_APART = 5 }; /* shallower zooms than that only lead a viewer to the place */
#define HALF_WORLD 20037508.342789244             /* of Web Mercator, in metres */
#define WEB_MERCATOR "EPSG:3857"
#define PACIFIC_MERCATOR "+proj=merc +a=6378137 +b=6378137 +lon_0=180 +nadgrids=@null +units=m"

/* Where "z/x/y.png" starts in the name; NULL if it does not end so. */
static const char *find_address(const char *name, TileAddress *address) {
    const char *start = name + strlen(name);
    for (int slashes = 0; start > name && (!strchr(PATH_SEPARATORS, start[-1]) || ++slashes < 3);)
        start--;
    const char *cursor = start;
    const bool has_numbers = take_whole_number(&cursor, &address->zoom) && strspn(cursor++, PATH_SEPARATORS) > 0 &&
                             take_whole_number(&cursor, &address->x) && strspn(cursor++, PATH_SEPARATORS) > 0 &&
                             take_whole_number(&cursor, &address->y) && strchr(".@", *cursor);
    return has_numbers && address->zoom <= DEEPEST_ZOOM && max_int(address->x, address->y) < 1 << address->zoom ? start
                                                                                                                : NULL;
}

/* The older TMS counts rows from the south, and leaves this file beside the zooms. */
static bool counts_from_south(const Mosaic *mosaic, const char *name, const char *address) {
    Path marker;
    Error too_long;
    VSIStatBufL status;
    return path_format(&marker, &too_long, "%.*stilemapresource.xml", (int)(address - name), name) &&
           mosaic->gdal.VSIStatL(marker.text, &status) == 0;
}

static void find_addresses(Mosaic *mosaic) {
    for (Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++) {
        TileAddress *address = &tile->address;
        const char *start = find_address(tile->name, address);
        if (!start) continue;
        tile->has_address = true;
        if (!counts_from_south(mosaic, tile->name, start)) continue;
        address->y = (1 << address->zoom) - 1 - address->y;
        notes_add(mosaic->file->notes, NOTE_FOUND, "a tilemapresource.xml, so rows of tiles count from the south");
    }
}

/* As shares of the world's map, from its north-west corner. */
static Pair web_place(double longitude, double latitude) {
    const double sine = sin_degrees(clamp_double(latitude, -89, 89));
    return (Pair){longitude / 360 + 0.5, 0.5 - portable_log((1 + sine) / (1 - sine)) / (4 * PI)};
}

static bool is_near(TileAddress address, const LonLatBox *box) {
    const double margin = 0.05; /* the box is only of corners */
    const Pair first = web_place(box->least.x, box->most.y), last = web_place(box->most.x, box->least.y);
    const double side = ldexp(1, -address.zoom);
    const double across = remainder((address.x + 0.5) * side - (first.x + last.x) / 2, 1),
                 down = (address.y + 0.5) * side - (first.y + last.y) / 2;
    const bool may_wrap = last.x - first.x > 0.5;
    return (may_wrap || fabs(across) < (0.5 + margin) * (last.x - first.x) + side / 2) &&
           fabs(down) < (0.5 + margin) * (last.y - first.y) + side / 2;
}

/* Unless none is. */
static void keep_near(Mosaic *mosaic, const LonLatBox *box) {
    int kept = 0;
    for (const Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++)
        if (!tile->has_address || is_near(tile->address, box)) mosaic->tiles[kept++] = *tile;
    if (kept > 0) mosaic->tile_count = kept;
}

/* Names the tile of `zoom` that holds this one. */
static uint64_t key_at(TileAddress address, int zoom) {
    return (uint64_t)(address.x >> (address.zoom - zoom)) << 32 | (uint64_t)(address.y >> (address.zoom - zoom));
}

static int rising(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* `keys` has room for every tile. */
static bool adds_ground(const Mosaic *mosaic, int zoom, const bool is_kept[], uint64_t *keys) {
    const Tile *const end = mosaic->tiles + mosaic->tile_count;
    size_t count = 0;
    for (const Tile *tile = mosaic->tiles; tile < end; tile++)
        if (tile->has_address && is_kept[tile->address.zoom]) keys[count++] = key_at(tile->address, zoom);
    qsort(keys, count, sizeof *keys, rising);
    for (const Tile *tile = mosaic->tiles; tile < end; tile++)
        if (tile->has_address && tile->address.zoom == zoom &&
            !bsearch(&(uint64_t){key_at(tile->address, zoom)}, keys, count, sizeof *keys, rising))
            return true;
    return false;
}

/* Tiles on both sides of the antimeridian go onto a map that has it in the middle. */
static void choose_map(Mosaic *mosaic) {
    bool has_west = false, has_east = false, has_middle = false;
    for (const Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++) {
        if (!tile->has_address) continue;
        const double share = ldexp(tile->address.x + 0.5, -tile->address.zoom);
        has_west |= share < 0.25;
        has_east |= share > 0.75;
        has_middle |= share >= 0.25 && share <= 0.75;
    }
    const bool is_pacific = has_west && has_east && !has_middle;
    mosaic->web_map = is_pacific ? PACIFIC_MERCATOR : WEB_MERCATOR;
    for (Tile *tile = mosaic->tiles; is_pacific && tile < mosaic->tiles + mosaic->tile_count; tile++)
        if (tile->has_address) tile->address.x ^= 1 << tile->address.zoom >> 1;
}

static int deepest_within(const int counts[DEEPEST_ZOOM + 1], int most_tiles) {
    int chosen = NOT_GIVEN;
    for (int zoom = 0; zoom <= DEEPEST_ZOOM; zoom++)
        if (counts[zoom] > 0 && (chosen == NOT_GIVEN || counts[zoom] <= most_tiles)) chosen = zoom;
    return chosen;
}

bool mosaic_choose_zoom(Mosaic *mosaic, int most_tiles, const LonLatBox *wanted, Error *error) {
    find_addresses(mosaic);
    if (wanted) keep_near(mosaic, wanted);
    int counts[DEEPEST_ZOOM + 1] = {0};
    for (const Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++)
        if (tile->has_address) counts[tile->address.zoom]++;
    const int deepest = deepest_within(counts, INT32_MAX), chosen = deepest_within(counts, most_tiles);
    if (chosen == NOT_GIVEN) return true;
    uint64_t *keys = memory_new((size_t)mosaic->tile_count, sizeof *keys, error);
    if (!keys) return false;
    bool is_kept[DEEPEST_ZOOM + 1] = {0};
    for (int zoom = chosen; zoom >= max_int(chosen - MOST_ZOOMS_APART, 0); zoom--) {
        is_kept[zoom] = counts[zoom] > 0 && adds_ground(mosaic, zoom, is_kept, keys);
        if (is_kept[zoom]) notes_add(mosaic->file->notes, NOTE_FOUND, "z/x/y tiles of zoom %d", zoom);
    }
    free(keys);
    if (chosen < deepest)
        notes_add(mosaic->file->notes, NOTE_WARNING,
                  "%s is read at zoom %d, because zoom %d has %d tiles; to use those, name that zoom's own folder",
                  mosaic->title, chosen, deepest, counts[deepest]);
    int kept = 0;
    for (const Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++)
        if (!tile->has_address || is_kept[tile->address.zoom]) mosaic->tiles[kept++] = *tile;
    mosaic->tile_count = kept;
    choose_map(mosaic);
    return true;
}

void pyramid_place(TileAddress address, MapGrid *grid) {
    const double side = ldexp(2 * HALF_WORLD, -address.zoom);
    const double transform[6] = {
        address.x * side - HALF_WORLD, side / grid->columns, 0, HALF_WORLD - address.y * side, 0, -side / grid->rows};
    memcpy(grid->transform, transform, sizeof transform);
}
