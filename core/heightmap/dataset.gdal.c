/* Where a dataset lies, and what its values mean. */
#include "core/heightmap/dataset_gdal.h"

#include "core/base/numbers.h"
#include "core/geo/crs_gdal.h"
#include "core/heightmap/origin.h"
#include "core/heightmap/paged_samples.h"

#include <strings.h>

static bool find_georeference(GdalFile *file, Reading *reading, Error *error) {
    const Gdal *gdal = &file->gdal;
    Heightmap *map = reading->map;
    double t[6];
    if (gdal->GDALGetGeoTransform(file->dataset, t) != CE_None ||
        (t[0] == 0 && t[1] == 1 && t[2] == 0 && t[3] == 0 && t[4] == 0 && t[5] == 1)) /* "unset" */
        return true;
    /* GDAL gives this format's rows from the north, but says that they run from the south. */
    if (gdal_driver_is(file, "Terragen") && t[5] > 0) {
        t[3] += t[5] * map->rows;
        t[5] = -t[5];
    }
    OGRSpatialReferenceH declared = gdal->GDALGetSpatialRef(file->dataset);
    if (declared && !(map->geo.crs = crs_from_reference(gdal, declared, error))) return false;
    return place_by_transform(reading, t, error);
}

/* In metres; 0 if the name is not known. */
static double unit_named(const char *name) {
    static const struct {
        double metres;
        const char *names[8];
    } units[] = {
        {1, {"m", "metre", "meter", "metres", "meters"}},
        {0.1, {"dm", "decimetre", "decimeter", "decimetres", "decimeters"}},
        {0.01, {"cm", "centimetre", "centimeter", "centimetres", "centimeters"}},
        {0.001, {"mm", "millimetre", "millimeter", "millimetres", "millimeters"}},
        {1000, {"km", "kilometre", "kilometer", "kilometres", "kilometers"}},
        {FOOT, {"ft", "foot", "feet", "international foot", "international feet"}},
        {US_FOOT, {"us survey foot", "us survey feet", "us-ft", "ftus", "foot_us", "us_survey_foot", "us_survey_feet"}},
        {6 * FOOT, {"fathom", "fathoms"}},
    };
    for (int i = 0; i < COUNT_OF(units); i++)
        for (const char *const *known = units[i].names; *known; known++)
            if (strcasecmp(name, *known) == 0) return units[i].metres;
    return 0;
}

static void find_unit(GdalFile *file, Reading *reading, GDALRasterBandH band) {
    Heightmap *map = reading->map;
    const char *unit = file->gdal.GDALGetRasterUnitType(band);
    map->vertical_unit = unit ? unit_named(unit) : 0;
    if (map->vertical_unit == 0 && map->geo.crs) map->vertical_unit = crs_facts(map->geo.crs)->vertical_unit;
    if (map->vertical_unit == 0 && unit && *unit && reading->spec->vertical_unit == NOT_GIVEN)
        notes_add(file->notes, NOTE_WARNING,
                  "%s: its heights are in \"%.40s\", which is not a unit that Overfly knows; set terrain.vertical_unit",
                  file->path, unit);
}

static bool counts_depth(const GdalFile *file, const Heightmap *map, GDALRasterBandH band) {
    const char *positive = file->gdal.GDALGetMetadataItem(band, "positive", NULL); /* netCDF's way to say it */
    return (positive && strcasecmp(positive, "down") == 0) || (map->geo.crs && crs_facts(map->geo.crs)->counts_depth);
}

static double white_of(const GdalFile *file, const Bands *bands) {
    const GDALDataType type = file->gdal.GDALGetRasterDataType(bands->values[0]);
    if (type == GDT_Byte) return bands->has_signed_bytes ? 0 : 255;
    return type == GDT_UInt16 ? 65535 : type == GDT_Float32 || type == GDT_Float64 ? 1 : 0;
}

void dataset_find_meaning(GdalFile *file, Reading *reading, const Bands *bands) {
    const TerrainSpec *spec = reading->spec;
    Heightmap *map = reading->map;
    GDALRasterBandH band = bands->values[0];
    map->scale = file->gdal.GDALGetRasterScale(band, NULL);
    map->offset = file->gdal.GDALGetRasterOffset(band, NULL);
    const bool scaled = map->scale != 1 || map->offset != 0;
    if (scaled) notes_add(file->notes, NOTE_FOUND, "a band scale of %g and offset of %g", map->scale, map->offset);
    const bool is_plain = !map->geo.known || (spec->world_file == WORLD_FILE_USE && !isnan(spec->height_range[0]));
    if (is_plain && !scaled && spec->encoding == NOT_GIVEN) map->white = white_of(file, bands);
    if (counts_depth(file, map, band) && isnan(spec->height_scale)) {
        notes_add(file->notes, NOTE_FOUND, "depths, which become heights below 0");
        map->scale = -map->scale;
        map->offset = -map->offset;
        map->white = 0;
    }
    find_unit(file, reading, band);
}

bool read_dataset(GdalFile *file, Reading *reading, Error *error) {
    const Gdal *gdal = &file->gdal;
    Heightmap *map = reading->map;
    if (!map->mosaic)
        notes_add(file->notes, NOTE_FOUND, "%s",
                  gdal->GDALGetDriverLongName(gdal->GDALGetDatasetDriver(file->dataset)));
    Bands bands;
    if (!dataset_choose_bands(file, reading, &bands, error)) return false;
    map->columns = gdal->GDALGetRasterXSize(file->dataset);
    map->rows = gdal->GDALGetRasterYSize(file->dataset);
    if (!find_georeference(file, reading, error)) return false;
    dataset_find_meaning(file, reading, &bands);
    Crop crop;
    bool is_paged;
    return crop_plan(reading, &crop, error) && heightmap_choose_paging(reading, &is_paged, error) &&
           (is_paged ? dataset_page_samples : dataset_read_samples)(file, reading, &bands, &crop, error);
}
