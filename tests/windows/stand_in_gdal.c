/* A DLL that answers as GDAL would for one raster, whatever it is asked to open: 40 x 30 cells of 25, whose height is
 * three times the column plus the square of the row. It reads other files' bytes as they are. */
#include "core/geo/session_gdal.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS = 40, ROWS = 30 };
static char thing; /* stands for the driver, the dataset and the band */

#define ANSWER(type, name, parameters, value) \
    type name parameters { \
        return value; \
    }

ANSWER(GDALDatasetH, GDALOpenEx,
       (const char *name, unsigned flags, const char *const *drivers, const char *const *options,
        const char *const *siblings),
       &thing)
ANSWER(GDALDriverH, GDALGetDatasetDriver, (GDALDatasetH dataset), &thing)
ANSWER(const char *, GDALGetDriverShortName, (GDALDriverH driver), "GTiff")
ANSWER(const char *, GDALGetDriverLongName, (GDALDriverH driver), "a stand-in")
ANSWER(const char *, GDALGetDescription, (GDALMajorObjectH object), "")
ANSWER(int, GDALGetRasterCount, (GDALDatasetH dataset), 1)
ANSWER(int, GDALGetRasterXSize, (GDALDatasetH dataset), COLUMNS)
ANSWER(int, GDALGetRasterYSize, (GDALDatasetH dataset), ROWS)
ANSWER(GDALRasterBandH, GDALGetRasterBand, (GDALDatasetH dataset, int number), &thing)
ANSWER(int, GDALGetBandNumber, (GDALRasterBandH band), 1)
ANSWER(GDALDataType, GDALGetRasterDataType, (GDALRasterBandH band), GDT_Float32)
ANSWER(const char *, GDALGetRasterUnitType, (GDALRasterBandH band), "m")
ANSWER(double, GDALGetRasterScale, (GDALRasterBandH band, int *is_set), 1)
ANSWER(int, GDALGetMaskFlags, (GDALRasterBandH band), GMF_ALL_VALID)

ANSWER(VSILFILE *, VSIFOpenL, (const char *name, const char *mode), (VSILFILE *)fopen(name, mode))
ANSWER(size_t, VSIFReadL, (void *bytes, size_t size, size_t count, VSILFILE *file),
       fread(bytes, size, count, (FILE *)file))
ANSWER(int, VSIFCloseL, (VSILFILE * file), fclose((FILE *)file))
ANSWER(int, VSIStatL, (const char *name, VSIStatBufL *status), _stat64(name, status))

void GDALGetBlockSize(GDALRasterBandH band, int *columns, int *rows) {
    *columns = COLUMNS;
    *rows = ROWS;
}

CPLErr GDALGetGeoTransform(GDALDatasetH dataset, double *transform) {
    memcpy(transform, (double[]){500000, 25, 0, 5000000, 0, -25}, 6 * sizeof *transform);
    return CE_None;
}

CPLErr GDALRasterIOEx(GDALRasterBandH band, GDALRWFlag way, int left, int top, int columns, int rows, void *samples,
                      int wanted_columns, int wanted_rows, GDALDataType type, GSpacing pixel_step, GSpacing row_step,
                      GDALRasterIOExtraArg *extra) {
    if (type != GDT_Float64 || wanted_columns != columns || wanted_rows != rows) return CE_Failure;
    if (!pixel_step) pixel_step = sizeof(double);
    if (!row_step) row_step = pixel_step * columns;
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            *(double *)((char *)samples + y * row_step + x * pixel_step) =
                (double)(3 * (left + x) + (top + y) * (top + y));
    return CE_None;
}
