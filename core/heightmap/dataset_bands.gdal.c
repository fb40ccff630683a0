/* Which of a dataset's variables and bands hold the heights. */
#include "core/heightmap/dataset_gdal.h"

#include "core/base/text.h"
#include "core/heightmap/band.h"
#include "core/heightmap/readers.h"

#include <strings.h>

typedef struct {
    char text[500];
} NameList;

static void list_name(NameList *list, const char *name) {
    text_append(list->text, sizeof list->text, "%s%.80s", *list->text ? ", " : "", name);
}

/* What GDAL opens the variable or table by; NULL past the last. */
static const char *subdataset(const GdalFile *file, int number) {
    char key[40];
    snprintf(key, sizeof key, "SUBDATASET_%d_NAME", number);
    return file->gdal.CSLFetchNameValue(file->gdal.GDALGetMetadata(file->dataset, "SUBDATASETS"), key);
}

/* As "z" in NETCDF:"dem.nc":z. The pages of a TIFF have only numbers. */
static const char *variable_name(const char *subdataset_name) {
    const char *colon = strrchr(subdataset_name, ':');
    return colon ? colon + 1 + strspn(colon + 1, "/") : subdataset_name;
}

static bool open_variable(GdalFile *file, Reading *reading, Error *error) {
    const bool has_bands = file->gdal.GDALGetRasterCount(file->dataset) > 0;
    const char *wanted = reading->band;
    NameList names = {""};
    for (int number = 1; subdataset(file, number); number++) {
        const char *name = variable_name(subdataset(file, number));
        list_name(&names, name);
        if (!wanted || !(text_equal(name, wanted) || text_equal(path_name(name), wanted) ||
                         (!has_bands && band_number(wanted) == number)))
            continue;
        Path chosen; /* a copy, since the name ends with the dataset */
        reading->band = NULL;
        if (!path_format(&chosen, error, "%s", subdataset(file, number)) || !gdal_open(file, chosen.text, error))
            return false;
        return file->gdal.GDALGetRasterCount(file->dataset) > 0 ||
               fail_key(reading, "band", error, "\"%.80s\" in %s is not a grid", wanted, file->path);
    }
    if (has_bands) return true;
    if (!*names.text) return fail_input(error, "%s holds no grid", file->path);
    if (wanted)
        return fail_key(reading, "band", error, "%s has no \"%.80s\"; it holds %s", file->path, wanted, names.text);
    return fail_input(error, "%s holds several grids (%s); set terrain.band to one of those names", file->path,
                      names.text);
}

/* "" if it has none. */
static const char *band_name(const GdalFile *file, GDALRasterBandH band) {
    const Gdal *gdal = &file->gdal;
    const char *variable = gdal->GDALGetMetadataItem(band, "NETCDF_VARNAME", NULL);
    const char *table =
        gdal_driver_is(file, "GPKG") ? gdal->GDALGetMetadataItem(file->dataset, "IDENTIFIER", NULL) : NULL;
    if (variable || table) return variable ? variable : table;
    if (*gdal->GDALGetDescription(band)) return gdal->GDALGetDescription(band);
    const GDALColorInterp colour = gdal->GDALGetRasterColorInterpretation(band);
    return colour >= GCI_RedBand ? gdal->GDALGetColorInterpretationName(colour) : "";
}

static bool find_band(GdalFile *file, Reading *reading, GDALRasterBandH *found, Error *error) {
    const int count = file->gdal.GDALGetRasterCount(file->dataset), wanted = band_number(reading->band);
    NameList names = {""};
    for (int number = 1; number <= count; number++) {
        *found = file->gdal.GDALGetRasterBand(file->dataset, number);
        const char *name = band_name(file, *found);
        if (number == wanted || (!wanted && strcasecmp(name, reading->band) == 0)) return true;
        list_name(&names, *name ? name : text_of_number(number).text);
    }
    return fail_key(reading, "band", error, "%s has no \"%.80s\"; its bands are numbered 1 to %d (%s)", file->path,
                    reading->band, count, names.text);
}

static GDALRasterBandH find_alpha(const GdalFile *file) {
    for (int number = 2; number <= file->gdal.GDALGetRasterCount(file->dataset); number++) {
        GDALRasterBandH band = file->gdal.GDALGetRasterBand(file->dataset, number);
        if (file->gdal.GDALGetRasterColorInterpretation(band) == GCI_AlphaBand) return band;
    }
    return NULL;
}

static void choose_by_kind(GdalFile *file, Bands *bands) {
    const Gdal *gdal = &file->gdal;
    const int count = gdal->GDALGetRasterCount(file->dataset);
    GDALRasterBandH first = bands->values[0];
    const bool has_bytes = gdal->GDALGetRasterDataType(first) == GDT_Byte;
    /* A palette on wider or scaled values only tints heights. */
    if (has_bytes && gdal->GDALGetRasterScale(first, NULL) == 1 && gdal->GDALGetRasterOffset(first, NULL) == 0)
        bands->palette = gdal->GDALGetRasterColorTable(first);
    if (count >= 3 && has_bytes && !bands->palette) {
        bands->count = 3;
        bands->values[1] = gdal->GDALGetRasterBand(file->dataset, 2);
        bands->values[2] = gdal->GDALGetRasterBand(file->dataset, 3);
    } else if (count > 2) {
        notes_add(file->notes, NOTE_WARNING, "%s has %d bands; the first is taken as height, and terrain.band chooses",
                  file->path, count);
    } else if (count == 2 && !bands->alpha) {
        notes_add(file->notes, NOTE_ASSUMED, "no terrain.band, so the first of 2 bands holds the heights");
    }
}

bool dataset_choose_bands(GdalFile *file, Reading *reading, Bands *bands, Error *error) {
    const Gdal *gdal = &file->gdal;
    if (!open_variable(file, reading, error)) return false;
    *bands = (Bands){.values = {gdal->GDALGetRasterBand(file->dataset, 1)}, .count = 1, .alpha = find_alpha(file)};
    if (!reading->band)
        choose_by_kind(file, bands);
    else if (!find_band(file, reading, &bands->values[0], error))
        return false;
    if (bands->alpha == bands->values[0]) bands->alpha = NULL;
    /* Asked for by itself, this item draws a warning from GDAL 3.7 and later, which have a type for it. */
    const char *pixel_type =
        gdal->CSLFetchNameValue(gdal->GDALGetMetadata(bands->values[0], "IMAGE_STRUCTURE"), "PIXELTYPE");
    bands->has_signed_bytes = pixel_type && strcasecmp(pixel_type, "SIGNEDBYTE") == 0;
    return reading->spec->encoding == NOT_GIVEN || bands->count == 3 || bands->palette ||
           fail_key(reading, "encoding", error, ENCODING_ERROR, file->path);
}
