#pragma once

#define GDAL_REMEDY "install it with `make deps` (the package libgdal-dev), then run `make` again"
