/* A RAW file that is not loaded. */
#pragma once

#include "core/heightmap/crop.h"
#include "core/heightmap/raw_shape.h"

/* Opens the file again, to keep. */
bool raw_page_samples(Reading *reading, Source source, RawLayout layout, const Crop *crop, Error *error);
