#include "core/mosaic/mosaic.h"

/* Without GDAL, no Mosaic can exist. */
void mosaic_free(Mosaic *mosaic) {}
