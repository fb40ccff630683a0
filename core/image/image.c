#include "core/image/image.h"

#include "core/image/depth_files.h"
#include "core/image/jpeg_segments.h"
#include "core/image/netpbm.h"
#include "core/image/png_chunks.h"
#include "core/image/stb_decoder.h"

#include <ctype.h>
#include <string.h>

ImageFormat image_format(const uint8_t *start, size_t size) {
    if (size < 4) return IMAGE_UNKNOWN;
    if (memcmp(start, "\x89PNG", 4) == 0) return IMAGE_PNG;
    if (memcmp(start, "\xff\xd8\xff", 3) == 0) return IMAGE_JPEG;
    if (start[0] != 'P' || !(isspace(start[2]) || start[2] == '#')) return IMAGE_UNKNOWN;
    if (start[1] == '2' || start[1] == '5') return IMAGE_PGM;
    return start[1] == 'f' || start[1] == 'F' ? IMAGE_PFM : IMAGE_UNKNOWN;
}

bool image_check_size(double width, double height, Error *error) {
    if (width * height > MAX_GRID_SAMPLES)
        return fail_input(error, "%.0f x %.0f is past the limit of 1.1 billion samples", width, height);
    if (width > MAX_GRID_SIDE || height > MAX_GRID_SIDE)
        return fail_input(error, "%.0f x %.0f is past the limit of 16,777,216 samples a side", width, height);
    return true;
}

bool image_decode(Bytes file, Image *image, Error *error) {
    *image = (Image){0};
    if (flow_has_signature(file)) return flow_decode(file, image, error);
    switch (image_format(file.data, file.size)) {
    case IMAGE_PNG: return png_check(file, error) && stb_decode(file, image, error);
    case IMAGE_JPEG: return jpeg_check(file, error) && stb_decode(file, image, error);
    case IMAGE_PGM: return pgm_decode(file, image, error);
    case IMAGE_PFM: return pfm_decode(file, image, error);
    default: return fail_input(error, file.size ? "not a PNG, JPEG, PGM or PFM image" : "the file is empty");
    }
}

bool image_read(const char *path, Image *image, Error *error) {
    Bytes file;
    if (!file_read(path, &file, error)) return false;
    const bool ok = image_decode(file, image, error);
    free(file.data);
    return ok || fail_within(error, "%s", path);
}
