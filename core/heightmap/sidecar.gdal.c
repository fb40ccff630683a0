#include "core/heightmap/sidecar_gdal.h"

#include "core/geo/crs_gdal.h"
#include "core/geo/sidecar.h"
#include "core/heightmap/origin.h"
#include "core/heightmap/world_file.h"

/* NULL if there is none. */
static CPLXMLNode *parse_aux(const GdalFile *file) {
    Path aux;
    Error too_long;
    VSIStatBufL status;
    if (!path_format(&aux, &too_long, "%s.aux.xml", file->name.text) || file->gdal.VSIStatL(aux.text, &status) != 0)
        return NULL;
    notes_add_file(file->notes, aux.text);
    return file->gdal.CPLParseXMLFile(aux.text);
}

bool sidecar_read_crs(GdalFile *file, Heightmap *map, Error *error) {
    CPLXMLNode *aux = parse_aux(file);
    if (!aux) return true;
    const char *text = file->gdal.CPLGetXMLValue(aux, "=PAMDataset.SRS", "");
    const bool ok = !*text || (map->geo.crs = crs_from_text(&file->gdal, text, error)) ||
                    fail_within(error, "%s.aux.xml", file->path);
    file->gdal.CPLDestroyXMLNode(aux);
    return ok;
}

static bool read_prj(GdalFile *file, Heightmap *map, Error *error) {
    const Gdal *gdal = &file->gdal;
    Path prj;
    if (map->geo.crs || !sidecar_find(file->name.text, ".prj", &prj)) return true;
    notes_add_file(file->notes, prj.text);
    OGRSpatialReferenceH reference = crs_read_prj(gdal, prj.text);
    bool ok = true;
    if (reference)
        ok = (map->geo.crs = crs_from_reference(gdal, reference, error)) != NULL;
    else
        notes_add(file->notes, NOTE_WARNING, "%s holds no coordinate system that GDAL knows; set terrain.crs",
                  path_name(prj.text));
    gdal->OSRDestroySpatialReference(reference);
    return ok;
}

static bool read_aux_transform(const GdalFile *file, double t[6]) {
    CPLXMLNode *aux = parse_aux(file);
    if (!aux) return false;
    const char *text = file->gdal.CPLGetXMLValue(aux, "=PAMDataset.GeoTransform", "");
    int count = 0;
    for (char *end; count < 6; count++, text = end + (*end == ',')) {
        t[count] = strtod(text, &end); /* a session has the C locale */
        if (end == text) break;
    }
    file->gdal.CPLDestroyXMLNode(aux);
    return count == 6;
}

typedef struct {
    Reading *reading;
    const char *world_file;
} Placing;

static bool place(GdalFile *file, void *context, Error *error) {
    const Placing *placing = context;
    Heightmap *map = placing->reading->map;
    double transform[6];
    notes_add_file(file->notes, placing->world_file);
    if (!read_aux_transform(file, transform) && !file->gdal.GDALLoadWorldFile(placing->world_file, transform)) {
        notes_add(file->notes, NOTE_WARNING, "%s is not used, because it does not hold the six numbers that place %s",
                  placing->world_file, map->name);
        return true;
    }
    notes_add(file->notes, NOTE_FOUND, "its place on the map, in %s", placing->world_file);
    return sidecar_read_crs(file, map, error) && read_prj(file, map, error) &&
           place_by_transform(placing->reading, transform, error);
}

bool world_file_place(Reading *reading, const char *world_file, Error *error) {
    return gdal_with_session(reading->map->name, GDAL_OF_RASTER, place, &(Placing){reading, world_file}, reading->notes,
                             error);
}
