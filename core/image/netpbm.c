#include "core/image/netpbm.h"

#include "core/base/numbers.h"
#include "core/os/output_file.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Samples are read, written and hashed as little-endian"
#endif

#define TAGGED_SCALE "-1.0000000000000000"

typedef struct {
    const char *at, *end; /* `end` points at a NUL */
} Cursor;

/* NaN if what comes next, past spaces and comments, is not a number. */
static double take_number(Cursor *cursor) {
    while (isspace((unsigned char)*cursor->at) || *cursor->at == '#')
        cursor->at += *cursor->at == '#' ? strcspn(cursor->at, "\r\n") : 1;
    char *after;
    const double value = strtod(cursor->at, &after);
    const bool whole_word = after != cursor->at && (after == cursor->end || isspace((unsigned char)*after));
    cursor->at = after;
    return whole_word ? value : (double)NAN;
}

static bool is_count(double value, double least) {
    return value >= least && value == floor(value) && !isinf(value);
}

/* Reads the width, the height and a third number, and stops at the first sample. */
static bool read_header(Bytes file, Cursor *cursor, Image *image, double *third, Error *error) {
    *cursor = (Cursor){(const char *)file.data + 2, (const char *)file.data + file.size};
    const double width = take_number(cursor), height = take_number(cursor);
    *third = take_number(cursor);
    if (!is_count(width, 1) || !is_count(height, 1) || !isfinite(*third) || *third == 0 || cursor->at == cursor->end)
        return fail_input(error, "the header is damaged or truncated");
    if (!image_check_size(width, height, error)) return false;
    cursor->at++;
    image->width = (int)width;
    image->height = (int)height;
    return true;
}

/* Checks that binary samples are all there. A header that ends in CR LF leaves exactly one byte over. */
static bool find_samples(Cursor *cursor, size_t bytes, Error *error) {
    const size_t left = (size_t)(cursor->end - cursor->at);
    if (left < bytes) return fail_input(error, "the file is truncated: %zu bytes are missing", bytes - left);
    if (left == bytes + 1 && cursor->at[-1] == '\r' && cursor->at[0] == '\n') cursor->at++;
    return true;
}

static double take_binary(Cursor *cursor, size_t size) {
    unsigned value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | (uint8_t)*cursor->at++;
    return value;
}

bool pgm_decode(Bytes file, Image *image, Error *error) {
    Cursor cursor;
    double maximum;
    if (!read_header(file, &cursor, image, &maximum, error)) return false;
    if (!is_count(maximum, 1) || maximum > 65535) return fail_input(error, "its maximum must be 1 to 65535");
    const bool binary = file.data[1] == '5';
    const size_t count = grid_size(image->width, image->height), size = maximum > 255 ? 2 : 1;
    if (!find_samples(&cursor, binary ? count * size : count, error)) return false;

    void *samples = memory_new_bulk(count, size, error);
    if (!samples) return false;
    for (size_t i = 0; i < count; i++) {
        const double value = binary ? take_binary(&cursor, size) : take_number(&cursor);
        if (!is_count(value, 0) || value > maximum) {
            free(samples);
            return fail_input(error, "the file is damaged or truncated: sample %zu is not a number from 0 to %.0f", i,
                              maximum);
        }
        if (size == 2)
            ((uint16_t *)samples)[i] = (uint16_t)value;
        else
            ((uint8_t *)samples)[i] = (uint8_t)value;
    }
    image->channels = 1;
    image->maximum = (int)maximum;
    image->type = size == 2 ? SAMPLE_U16 : SAMPLE_U8;
    image->samples = samples;
    return true;
}

bool pfm_decode(Bytes file, Image *image, Error *error) {
    Cursor cursor;
    double scale; /* only its sign matters: negative is little-endian */
    if (!read_header(file, &cursor, image, &scale, error)) return false;
    image->channels = file.data[1] == 'F' ? 3 : 1;
    image->type = SAMPLE_F32;
    const int row_length = image->width * image->channels;
    const size_t count = grid_size(row_length, image->height);
    if (!find_samples(&cursor, count * sizeof(float), error)) return false;

    uint32_t *words = memory_new_bulk(count, sizeof *words, error);
    if (!words) return false;
    for (int row = image->height - 1; row >= 0; row--, cursor.at += (size_t)row_length * sizeof *words)
        memcpy(words + grid_index(0, row, row_length), cursor.at, (size_t)row_length * sizeof *words);
    for (size_t i = 0; scale > 0 && i < count; i++)
        words[i] = __builtin_bswap32(words[i]);
    image->samples = words;
    return true;
}

bool pfm_write(const char *path, const float *values, int width, int height, uint64_t tag, Error *error) {
    OutputFile file;
    if (!output_open(&file, path, error)) return false;
    output_print(&file, "Pf\n%d %d\n" TAGGED_SCALE "%011" PRIu64 "\n", width, height, tag);
    for (int row = height - 1; row >= 0; row--) /* the format runs bottom to top */
        output_write(&file, values + grid_index(0, row, width), (size_t)width * sizeof *values);
    return output_commit(&file, error);
}

bool pfm_read_tag(Bytes file, uint64_t *tag) {
    Cursor cursor;
    Image image;
    double scale;
    Error damage;
    if (image_format(file.data, file.size) != IMAGE_PFM || file.data[1] != 'f' ||
        !read_header(file, &cursor, &image, &scale, &damage))
        return false;
    const char *mark =
        memmem(file.data, (size_t)(cursor.at - (const char *)file.data), TAGGED_SCALE, strlen(TAGGED_SCALE));
    *tag = mark ? strtoull(mark + strlen(TAGGED_SCALE), NULL, 10) : PFM_TAGS;
    return (size_t)(cursor.end - cursor.at) == grid_size(image.width, image.height) * sizeof(float);
}
