#include "core/image/exr_writer.h"

bool exr_encode(const ExrSource *source, Bytes *exr, Error *error) {
    return fail_system(error, "writing an EXR needs OpenEXR, and this Overfly was built without it; " OPENEXR_REMEDY);
}
