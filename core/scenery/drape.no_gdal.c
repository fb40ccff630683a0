#include "core/scenery/drape.h"
#include "core/geo/gdal_missing.h"
#include "core/mosaic/mosaic.h"

bool drape_read_with_gdal(const DrapeSource *source, Drape *drape, Notes *notes, Error *error) {
    const PathList paths = source->paths;
    return names_a_mosaic(paths) ? fail_to_join(path_list_title(paths).text, error)
                                 : fail_without_gdal(paths.names[0], error);
}
