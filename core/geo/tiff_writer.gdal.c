#include "core/geo/tiff_writer.h"

#include "core/geo/crs_gdal.h"
#include "core/os/memory.h"

#include <string.h>

typedef struct {
    const TiffSource *source;
    Bytes *tiff;
} Writing;

static void *copy_of(const void *bytes, size_t size, Error *error) {
    void *copy = memory_new(size + 1, 1, error);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static bool fill_dataset(const Gdal *gdal, GDALDatasetH dataset, const TiffSource *source) {
    const Image *image = &source->image;
    const bool is_float = image->type == SAMPLE_F32;
    const int size = is_float ? (int)sizeof(float) : 1, pixel_size = size * image->channels;
    if (is_float) gdal->GDALSetRasterNoDataValue(gdal->GDALGetRasterBand(dataset, 1), NAN);
    return gdal->GDALSetMetadataItem(dataset, "TIFFTAG_IMAGEDESCRIPTION", source->comment, NULL) == CE_None &&
           (!source->transform || gdal->GDALSetGeoTransform(dataset, (double *)source->transform) == CE_None) &&
           (!source->transform || !source->crs || gdal->GDALSetProjection(dataset, source->crs) == CE_None) &&
           gdal->GDALDatasetRasterIO(dataset, GF_Write, 0, 0, image->width, image->height, image->samples, image->width,
                                     image->height, is_float ? GDT_Float32 : GDT_Byte, image->channels, NULL,
                                     pixel_size, pixel_size * image->width, size) == CE_None;
}

static bool write_dataset(GdalFile *file, const TiffSource *source, const char *name) {
    const Gdal *gdal = &file->gdal;
    const Image *image = &source->image;
    const bool is_float = image->type == SAMPLE_F32;
    const char *options[] = {"COMPRESS=DEFLATE",
                             "ZLEVEL=1",
                             is_float ? "PREDICTOR=3" : "PREDICTOR=2",
                             image->channels == 1 ? "PHOTOMETRIC=MINISBLACK" : "PHOTOMETRIC=RGB",
                             image_has_alpha(image) ? "ALPHA=NON-PREMULTIPLIED" : NULL,
                             NULL};
    GDALDatasetH dataset = gdal->GDALCreate(gdal->GDALGetDriverByName("GTiff"), name, image->width, image->height,
                                            image->channels, is_float ? GDT_Float32 : GDT_Byte, (char **)options);
    const bool ok = dataset && fill_dataset(gdal, dataset, source);
    if (dataset) gdal->GDALClose(dataset);
    return ok && file->failure.kind == ERROR_NONE;
}

/* GDAL's memory is the whole process's, and the address is this writing's alone. */
static bool encode(GdalFile *file, void *context, Error *error) {
    const Writing *job = context;
    Path folder, name;
    if (!path_format(&folder, error, "/vsimem/overfly_tiff_%p", context) ||
        !path_join(&name, folder.text, "frame.tif", error))
        return false;
    vsi_l_offset size = 0;
    const void *bytes =
        write_dataset(file, job->source, name.text) ? file->gdal.VSIGetMemFileBuffer(name.text, &size, false) : NULL;
    *job->tiff = (Bytes){bytes ? copy_of(bytes, size, error) : NULL, size};
    if (!bytes) error_set(error, ERROR_SYSTEM, "GDAL could not encode %s: %s", file->path, file->failure.message);
    file->gdal.VSIRmdirRecursive(folder.text);
    return job->tiff->data != NULL;
}

static bool in_session(const char *path, GdalWork *work, void *context, Error *error) {
    Notes unheard = {0};
    const bool ok = gdal_with_session(path, GDAL_OF_RASTER, work, context, &unheard, error);
    notes_free(&unheard);
    return ok;
}

bool tiff_encode(const TiffSource *source, const char *path, Bytes *tiff, Error *error) {
    return in_session(path, encode, &(Writing){source, tiff}, error);
}

typedef struct {
    const Crs *crs;
    char *text;
} Telling;

static bool tell_crs(GdalFile *file, void *context, Error *error) {
    Telling *job = context;
    char *text = NULL;
    file->gdal.OSRExportToWktEx(crs_reference(job->crs), &text, (const char *[]){"FORMAT=WKT2_2018", NULL});
    if (!text) return gdal_fail(file, error);
    job->text = copy_of(text, strlen(text), error);
    file->gdal.VSIFree(text);
    return job->text != NULL;
}

char *tiff_crs_text(const Crs *crs, Error *error) {
    Telling job = {crs, NULL};
    in_session("the terrain's CRS", tell_crs, &job, error);
    return job.text;
}
