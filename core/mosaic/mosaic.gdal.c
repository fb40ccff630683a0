#include "core/mosaic/mosaic_gdal.h"

typedef struct KnownWay {
    const Crs *from, *to;
    OGRCoordinateTransformationH transformation;
} KnownWay;

#define SCRATCH_FOLDER "/vsimem/overfly-mosaic-%p"

Mosaic *mosaic_new(GdalFile *file, const char *title, Error *error) {
    Mosaic *mosaic = memory_new(1, sizeof *mosaic, error);
    if (!mosaic) return NULL;
    mosaic->gdal = file->gdal;
    mosaic_resume(mosaic, file);
    if ((mosaic->title = arena_copy_text(&mosaic->arena, title, error))) return mosaic;
    mosaic_free(mosaic);
    return NULL;
}

void mosaic_resume(Mosaic *mosaic, GdalFile *file) {
    mosaic->file = file;
}

bool mosaic_fail(const Mosaic *mosaic, const Error *if_no_tiles, Error *error) {
    if (mosaic && mosaic->holds_no_tiles && if_no_tiles->kind != ERROR_NONE) *error = *if_no_tiles;
    return false;
}

void mosaic_free(Mosaic *mosaic) {
    if (!mosaic) return;
    char folder[64];
    snprintf(folder, sizeof folder, SCRATCH_FOLDER, (void *)mosaic);
    if (mosaic->scratch_count) mosaic->gdal.VSIRmdirRecursive(folder);
    for (int i = 0; i < mosaic->way_count; i++)
        mosaic->gdal.OCTDestroyCoordinateTransformation(mosaic->ways[i].transformation);
    for (int i = 0; i < mosaic->system_count; i++)
        crs_free(mosaic->systems[i]);
    free(mosaic->ways);
    free(mosaic->systems);
    free(mosaic->tiles);
    arena_free(&mosaic->arena);
    free(mosaic);
}

const char *mosaic_scratch_name(Mosaic *mosaic, const char *extension, Error *error) {
    /* A folder each, because GDAL goes through a file's neighbours whenever it opens it. */
    char name[128];
    snprintf(name, sizeof name, SCRATCH_FOLDER "/%d/part%s", (void *)mosaic, mosaic->scratch_count++, extension);
    return arena_copy_text(&mosaic->arena, name, error);
}

Crs *mosaic_crs(Mosaic *mosaic, OGRSpatialReferenceH reference, Error *error) {
    static const char *const loosely[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", NULL};
    for (int i = 0; i < mosaic->system_count; i++)
        if (mosaic->gdal.OSRIsSameEx(crs_reference(mosaic->systems[i]), reference, loosely)) return mosaic->systems[i];
    Crs **systems = memory_grow(mosaic->systems, (size_t)mosaic->system_count, sizeof(Crs *), error);
    if (!systems) return NULL;
    mosaic->systems = systems;
    Crs *crs = crs_from_reference(&mosaic->gdal, reference, error);
    if (crs) systems[mosaic->system_count++] = crs;
    return crs;
}

Crs *mosaic_crs_named(Mosaic *mosaic, const char *text, Error *error) {
    Crs *named = crs_from_text(&mosaic->gdal, text, error);
    Crs *own = named ? mosaic_crs(mosaic, crs_reference(named), error) : NULL;
    crs_free(named);
    return own;
}

OGRCoordinateTransformationH mosaic_way(Mosaic *mosaic, const Crs *from, const Crs *to, Error *error) {
    for (int i = 0; i < mosaic->way_count; i++)
        if (mosaic->ways[i].from == from && mosaic->ways[i].to == to) return mosaic->ways[i].transformation;
    KnownWay *ways = memory_grow(mosaic->ways, (size_t)mosaic->way_count, sizeof *ways, error);
    if (!ways) return NULL;
    mosaic->ways = ways;
    OGRCoordinateTransformationH transformation = crs_transformation(from, to);
    if (transformation)
        ways[mosaic->way_count++] = (KnownWay){from, to, transformation};
    else
        error_set(error, ERROR_INPUT, "%s cannot be joined, because GDAL knows no way from %s to %s", mosaic->title,
                  crs_facts(from)->name, crs_facts(to)->name);
    return transformation;
}

void mosaic_turn_to(Mosaic *mosaic, const Tile *tile) {
    GdalFile *file = mosaic->file;
    gdal_close(file);
    file->path = tile ? tile->shown : mosaic->title;
    if (tile) snprintf(file->name.text, sizeof file->name.text, "%s", tile->name);
}

bool mosaic_blame_tile(Mosaic *mosaic, Error *error) {
    GdalFile *file = mosaic->file;
    if (error->kind != ERROR_INPUT || file->failure.kind == ERROR_NONE) return false;
    bool is_sound = true;
    for (const Tile *tile = mosaic->tiles; is_sound && tile < mosaic->tiles + mosaic->tile_count; tile++) {
        mosaic_turn_to(mosaic, tile);
        is_sound = gdal_open(file, tile->name, error);
        for (int number = 1; is_sound && number <= file->gdal.GDALGetRasterCount(file->dataset); number++) {
            file->gdal.GDALChecksumImage(file->gdal.GDALGetRasterBand(file->dataset, number), 0, 0, tile->grid.columns,
                                         tile->grid.rows);
            is_sound = file->failure.kind == ERROR_NONE || gdal_fail(file, error);
        }
    }
    mosaic_turn_to(mosaic, NULL);
    return false;
}
