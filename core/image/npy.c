#include "core/image/npy.h"

#include "core/base/text.h"
#include "core/image/image.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <string.h>

#define SIGNATURE "\x93NUMPY"

NpyHeader npy_header(int width, int height, const char *comment) {
    enum { PREAMBLE = 10 }; /* the signature, the version (1.0), and the length of the rest in two bytes */
    NpyHeader header;
    const int size = (int)sizeof header.bytes;
    const int used = snprintf(header.bytes, sizeof header.bytes,
                              SIGNATURE "%c%c%c%c{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), } # %s", 1,
                              0, size - PREAMBLE, 0, height, width, comment);
    assert(used < size);
    memset(header.bytes + used, ' ', (size_t)(size - used));
    header.bytes[size - 1] = '\n';
    header.comment_end = (size_t)used;
    return header;
}

bool npy_has_signature(Bytes file) {
    return file.size >= strlen(SIGNATURE) && memcmp(file.data, SIGNATURE, strlen(SIGNATURE)) == 0;
}

/* What follows a key of the header's dictionary; "" if it has none. */
static const char *value_of(const char *header, const char *key) {
    const char *found = strstr(header, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "'\": (") : "";
}

static bool read_type(const char *type, NpyLayout *layout, Error *error) {
    const bool is_simple = strlen(type) > 3 && strchr("<>|=", type[0]) && strchr("'\"", type[3]);
    if (is_simple && strchr("fiu", type[1]) && strchr(type[1] == 'f' ? "248" : "1248", type[2])) {
        layout->is_big_endian = type[0] == '>';
        layout->kind = type[1];
        layout->size = type[2] - '0';
        return true;
    }
    return fail_input(error, "its samples are not plain numbers; save them as array.astype(\"float32\")");
}

/* A side of 1, as for a lone band, does not count. */
static bool read_shape(const char *shape, NpyLayout *layout, Error *error) {
    int sides[2] = {1, 1}, count = 0;
    for (int side; take_whole_number(&shape, &side); shape += strspn(shape, "L, ")) {
        if (side != 1 && count < 2) sides[count] = side;
        count += side != 1;
    }
    layout->rows = sides[0], layout->columns = sides[1];
    if (count != 2 || *shape != ')')
        return fail_input(error, "heights must be an array of two dimensions, rows by columns");
    return image_check_size(layout->columns, layout->rows, error);
}

bool npy_read_header(FILE *stream, NpyLayout *layout, Error *error) {
    enum { VERSION_AT = 6, LENGTH_AT = 8, LONGEST_HEADER = 4096 };
    uint8_t start[LENGTH_AT + 4] = {0};
    char header[LONGEST_HEADER + 1] = "";
    rewind(stream);
    const bool ok = fread(start, LENGTH_AT + 2, 1, stream) == 1 &&
                    (start[VERSION_AT] == 1 || fread(start + LENGTH_AT + 2, 2, 1, stream) == 1);
    size_t length = 0;
    for (int i = 3; i >= 0; i--)
        length = length << 8 | start[LENGTH_AT + i];
    if (!ok || length > LONGEST_HEADER || fread(header, 1, length, stream) != length)
        return fail_input(error, "its header is truncated or damaged");
    layout->is_by_column = text_starts_with(value_of(header, "fortran_order"), "True");
    return read_type(value_of(header, "descr"), layout, error) && read_shape(value_of(header, "shape"), layout, error);
}

static float from_half(uint64_t bits) {
    const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    const float size = exponent == 31 ? NAN
                       : exponent     ? ldexpf((float)(1024 + fraction), exponent - 25)
                                      : ldexpf((float)fraction, -24);
    return bits >> 15 ? -size : size;
}

float npy_sample(const NpyLayout *layout, const uint8_t *bytes) {
    const int size = layout->size;
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | bytes[layout->is_big_endian ? i : size - 1 - i];
    if (layout->kind == 'u') return (float)bits;
    if (layout->kind == 'i') return (float)((int64_t)(bits << (64 - 8 * size)) >> (64 - 8 * size));
    if (size == 2) return from_half(bits);
    float single;
    double wide;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&wide, &bits, sizeof wide);
    return size == 4 ? single : fabs(wide) <= FLT_MAX ? (float)wide : NAN;
}
