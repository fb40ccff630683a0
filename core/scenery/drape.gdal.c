/* Brings a georeferenced picture, in any CRS and of any extent, onto the terrain's own grid. */
#include "core/scenery/drape.h"

#include "core/geo/crs_gdal.h"
#include "core/geo/sidecar.h"
#include "core/image/orientation.h"
#include "core/scenery/imagery.h"
#include "core/scenery/imagery_mosaic_gdal.h"
#include "core/scenery/paged_drape.h"

#define MOST_PIXELS 67108864.0 /* finer imagery is read in parts, or else averaged down to this */

typedef struct {
    PathList paths;
    const Terrain *terrain;
    size_t paging_memory;
    Coloring *coloring;
    Drape *drape;
    Georeference source;
    OGRCoordinateTransformationH to_source, to_terrain; /* NULL if both are on the same map */
    DrapeLattice lattice;
} Placing;

static Pair convert(const GdalFile *file, const Georeference *from, OGRCoordinateTransformationH by,
                    const Georeference *to, Pair grid) {
    Pair map = georeference_to_map(from, grid);
    return by && !crs_transform(&file->gdal, by, &map) ? (Pair){NAN, NAN} : georeference_to_grid(to, map);
}

/* Narrows the drape to the part of the terrain that the picture can reach, so a small, sharp picture stays sharp. */
static void narrow_drape(const GdalFile *file, Placing *placing, Pair size) {
    Pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int j = 0; j <= LATTICE; j++)
        for (int i = 0; i <= LATTICE; i++) {
            const Pair at = convert(file, &placing->source, placing->to_terrain, &placing->terrain->geo,
                                    (Pair){size.x * i / LATTICE - 0.5, size.y * j / LATTICE - 0.5});
            if (isnan(at.x)) return; /* it reaches round the globe */
            widen_to_hold(&least, &most, at);
        }
    Drape *drape = placing->drape;
    drape->first = (Pair){max_double(least.x, drape->first.x), max_double(least.y, drape->first.y)};
    drape->last = (Pair){min_double(most.x, drape->last.x), min_double(most.y, drape->last.y)};
}

/* Fills in the lattice, and returns the part of the source that it covers. */
static GridWindow trace_lattice(const GdalFile *file, Placing *placing, Pair size) {
    const Drape *drape = placing->drape;
    Pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int j = 0; j <= LATTICE; j++)
        for (int i = 0; i <= LATTICE; i++) {
            const Pair grid = {lerp(drape->first.x, drape->last.x, (double)i / LATTICE),
                               lerp(drape->first.y, drape->last.y, (double)j / LATTICE)};
            placing->lattice.pixels[j][i] =
                convert(file, &placing->terrain->geo, placing->to_source, &placing->source, grid);
            widen_to_hold(&least, &most, placing->lattice.pixels[j][i]);
        }
    const int column = (int)clamp_double(floor(least.x), 0, size.x), row = (int)clamp_double(floor(least.y), 0, size.y);
    return (GridWindow){column, row, (int)clamp_double(most.x + 2, 0, size.x) - column,
                        (int)clamp_double(most.y + 2, 0, size.y) - row};
}

static void warn_of_shrinking(const GdalFile *file, const Placing *placing, GridWindow window, int width, int height) {
    notes_add(file->notes, NOTE_WARNING,
              "%s has %d x %d pixels over the terrain, which is past the limit, and is averaged down to %d x %d%s",
              file->path, window.columns, window.rows, width, height,
              placing->coloring
                  ? ""
                  : "; set image.lod, as with --set image.lod=1, to read it in parts at its own resolution");
}

static bool is_to_be_paged(const Placing *placing, GridWindow window) {
    return placing->paging_memory > 0 && ((double)window.columns * window.rows > MOST_PIXELS ||
                                          max_int(window.columns, window.rows) > MAX_DRAPE_SIDE);
}

/* Takes over the session's dataset. */
static bool page(GdalFile *file, const Placing *placing, GridWindow window, Error *error) {
    Drape *drape = placing->drape;
    const size_t memory = placing->paging_memory;
    drape->pages = paged_drape_new(imagery_page(file, window, memory, error), &placing->lattice, memory, error);
    if (!drape->pages) return false;
    drape->width = drape->pages->grid.columns;
    drape->height = drape->pages->grid.rows;
    notes_add_file(file->notes, placing->paths.names[0]); /* for the fingerprint, if it is an archive */
    notes_add(file->notes, NOTE_FOUND,
              "a picture of %d x %d pixels over the terrain, to be read in parts as frames need them", window.columns,
              window.rows);
    if (drape->pages->file->is_slow_from_afar)
        paged_file_advise_overviews(file->path, drape->mosaic ? "TILE" : NULL, file->notes);
    return true;
}

static bool warp(GdalFile *file, const Placing *placing, GridWindow window, Error *error) {
    Drape *drape = placing->drape;
    const double shrink = min_double(sqrt(MOST_PIXELS / window.columns / window.rows), 1);
    const int width = max_int((int)(window.columns * shrink), 1), height = max_int((int)(window.rows * shrink), 1);
    const Pair span = drape_lattice_span(&placing->lattice);
    const double finer = width * height < 1 << 22 ? 2 : 1; /* resampling blurs less, where there is room for it */
    drape->width = (int)clamp_double(span.x * shrink * finer + 0.5, 2, MAX_DRAPE_SIDE);
    drape->height = (int)clamp_double(span.y * shrink * finer + 0.5, 2, MAX_DRAPE_SIDE);
    if (shrink < 1 || max_int(width, height) > MAX_DRAPE_SIDE)
        warn_of_shrinking(file, placing, window, min_int(width, MAX_DRAPE_SIDE), min_int(height, MAX_DRAPE_SIDE));
    uint8_t *source = imagery_read(file, window, width, height, placing->coloring, error);
    drape->rgba = source ? memory_new_bulk(grid_size(drape->width, drape->height), 4, error) : NULL;
    for (int y = 0; drape->rgba && y < drape->height; y++)
        for (int x = 0; x < drape->width; x++) {
            const Pair pixel =
                drape_lattice_pixel(&placing->lattice, (x + 0.5) / drape->width, (y + 0.5) / drape->height);
            const Pair at = {(pixel.x + 0.5 - window.column) * width / window.columns - 0.5,
                             (pixel.y + 0.5 - window.row) * height / window.rows - 0.5};
            rgba_sample((RgbaGrid){source, width, height}, at, 1, drape->rgba + 4 * grid_index(x, y, drape->width));
        }
    free(source);
    return drape->rgba != NULL;
}

/* GDAL reads no .prj beside a picture. `*crs` stays NULL if nothing names one. */
static bool find_crs(const GdalFile *file, Crs **crs, Error *error) {
    OGRSpatialReferenceH reference = file->gdal.GDALGetSpatialRef(file->dataset);
    if (reference) return (*crs = crs_from_reference(&file->gdal, reference, error)) != NULL;
    Path beside;
    Bytes text;
    if (!sidecar_find(file->path, ".prj", &beside)) return true;
    notes_add_file(file->notes, beside.text);
    if (!file_read(beside.text, &text, error)) return false;
    *crs = crs_from_text(&file->gdal, (const char *)text.data, error);
    free(text.data);
    if (*crs || error->kind != ERROR_INPUT) return *crs != NULL;
    notes_add(file->notes, NOTE_WARNING, "%s holds no coordinate system that GDAL knows, so the terrain's is used",
              beside.text);
    return true;
}

static bool place(GdalFile *file, Placing *placing, Pair size, Error *error) {
    const Crs *terrain_crs = placing->terrain->geo.crs;
    if (terrain_crs && !find_crs(file, &placing->source.crs, error)) return false;
    if (placing->source.crs) {
        placing->to_source = crs_transformation(terrain_crs, placing->source.crs);
        placing->to_terrain = crs_transformation(placing->source.crs, terrain_crs);
        if (!placing->to_source || !placing->to_terrain) return gdal_fail(file, error);
    }
    narrow_drape(file, placing, size);
    const GridWindow window = trace_lattice(file, placing, size);
    const Drape *drape = placing->drape;
    if (window.columns < 1 || window.rows < 1 || drape->first.x >= drape->last.x || drape->first.y >= drape->last.y)
        return fail_input(error, "%s does not overlap the terrain", file->path);
    return is_to_be_paged(placing, window) ? page(file, placing, window, error) : warp(file, placing, window, error);
}

/* GDAL gives a JPEG's tag, but not a TIFF's. */
static Orientation find_orientation(const GdalFile *file) {
    const char *tag = file->gdal.GDALGetMetadataItem(file->dataset, "EXIF_Orientation", NULL);
    return orientation_from_tag(tag ? strtol(tag, NULL, 10) : orientation_tag_of_tiff(file->path));
}

static void stretch_lattice(DrapeLattice *lattice, GridWindow whole, Orientation orientation) {
    for (int j = 0; j <= LATTICE; j++)
        for (int i = 0; i <= LATTICE; i++) {
            const double across = (double)(orientation.transpose ? j : i) / LATTICE,
                         down = (double)(orientation.transpose ? i : j) / LATTICE;
            lattice->pixels[j][i] = (Pair){(orientation.reverse_columns ? 1 - across : across) * whole.columns - 0.5,
                                           (orientation.reverse_rows ? 1 - down : down) * whole.rows - 0.5};
        }
}

static bool stretch(GdalFile *file, Placing *placing, GridWindow whole, Error *error) {
    if (is_to_be_paged(placing, whole)) {
        stretch_lattice(&placing->lattice, whole, find_orientation(file));
        return page(file, placing, whole, error);
    }
    Drape *drape = placing->drape;
    drape->width = min_int(whole.columns, MAX_DRAPE_SIDE);
    drape->height = min_int(whole.rows, MAX_DRAPE_SIDE);
    if (drape->width < whole.columns || drape->height < whole.rows)
        warn_of_shrinking(file, placing, whole, drape->width, drape->height);
    drape->rgba = imagery_read(file, whole, drape->width, drape->height, placing->coloring, error);
    return drape->rgba && orientation_apply(find_orientation(file), &drape->rgba, &drape->width, &drape->height, error);
}

/* GDAL knows only some of the names of a world file. */
static bool find_transform(const GdalFile *file, double t[6]) {
    if (file->gdal.GDALGetGeoTransform(file->dataset, t) == CE_None) return t[1] * t[5] != t[2] * t[4];
    Path beside;
    if (!sidecar_find_world_file(file->path, &beside)) return false;
    notes_add_file(file->notes, beside.text);
    if (file->gdal.GDALLoadWorldFile(beside.text, t) && t[1] * t[5] != t[2] * t[4]) return true;
    notes_add(file->notes, NOTE_WARNING,
              "%s is not the six numbers of a world file, so %s is stretched over the terrain", beside.text,
              file->path);
    return false;
}

static bool read_dataset(GdalFile *file, Placing *placing, Error *error) {
    const Gdal *gdal = &file->gdal;
    const GridWindow whole = {0, 0, gdal->GDALGetRasterXSize(file->dataset), gdal->GDALGetRasterYSize(file->dataset)};
    if (gdal->GDALGetRasterCount(file->dataset) == 0) return fail_input(error, "%s holds no picture", file->path);
    double t[6];
    const bool is_placed = find_transform(file, t);
    if (!is_placed || !placing->terrain->geo.known) {
        if (is_placed)
            notes_add(file->notes, NOTE_WARNING,
                      "%s is georeferenced but the terrain is not, so it is stretched over all of it", file->path);
        return stretch(file, placing, whole, error);
    }
    placing->source = georeference_from_transform(t, whole.columns);
    const bool ok = place(file, placing, (Pair){whole.columns, whole.rows}, error);
    if (placing->to_source) gdal->OCTDestroyCoordinateTransformation(placing->to_source);
    if (placing->to_terrain) gdal->OCTDestroyCoordinateTransformation(placing->to_terrain);
    crs_free(placing->source.crs);
    return ok;
}

static bool open_and_read(GdalFile *file, void *context, Error *error) {
    Placing *placing = context;
    Mosaic **mosaic = &placing->drape->mosaic;
    return imagery_open(file, placing->paths, placing->terrain, mosaic, error) &&
           (read_dataset(file, placing, error) || (*mosaic && mosaic_blame_tile(*mosaic, error)));
}

bool drape_read_with_gdal(const DrapeSource *source, Drape *drape, Notes *notes, Error *error) {
    Placing placing = {source->paths, source->terrain, source->paging_memory, source->coloring, .drape = drape};
    return gdal_with_session(path_list_title(source->paths).text, GDAL_OF_RASTER, open_and_read, &placing, notes,
                             error);
}
