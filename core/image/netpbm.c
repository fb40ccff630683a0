#include "core/image/netpbm.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <ctype.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Samples are read, written and hashed as little-endian"
#endif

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

/* A way to write -1: zeros with a single 1 among them, perhaps a point, and the exponent that makes up for both. */
typedef struct {
    int digits, one_at, point_at; /* a point after the last digit is left out */
    char letter, sign;            /* no sign is '\0' */
    int exponent_digits;
} Spelling;

static int spelling_exponent(Spelling spelling) {
    return spelling.one_at + 1 - spelling.point_at;
}

static bool spelling_is_valid(Spelling spelling) {
    enum { MOST_LETTERS = 10 };
    const int exponent = spelling_exponent(spelling);
    const int letters = 1 + spelling.digits + (spelling.point_at < spelling.digits) + 1 + (spelling.sign != '\0') +
                        spelling.exponent_digits;
    return letters <= MOST_LETTERS && (exponent == 0 || (exponent < 0) == (spelling.sign == '-'));
}

/* Files on users' disks depend on this order. */
static Spelling nth_spelling(int n) {
    enum { MOST_DIGITS = 7, SIGNS = 3 };
    static const char signs[SIGNS] = {'\0', '+', '-'};
    Spelling s = {.letter = n % 2 ? 'E' : 'e'};
    int to_skip = n / 2;
    for (s.digits = 1; s.digits <= MOST_DIGITS; s.digits++)
        for (s.one_at = 0; s.one_at < s.digits; s.one_at++)
            for (s.point_at = 1; s.point_at <= s.digits; s.point_at++)
                for (int i = 0; i < SIGNS * MOST_DIGITS; i++) {
                    s.sign = signs[i % SIGNS];
                    s.exponent_digits = 1 + i / SIGNS;
                    if (spelling_is_valid(s) && to_skip-- == 0) return s;
                }
    abort(); /* PFM_TAGS counts them */
}

PfmHeader pfm_header(int width, int height, uint64_t tag) {
    const Spelling spelling = nth_spelling((int)(tag % PFM_TAGS));
    PfmHeader header = {""};
    text_append(header.text, sizeof header.text, "Pf\n%d %d\n-", width, height);
    for (int i = 0; i < spelling.digits; i++)
        text_append(header.text, sizeof header.text, "%s%d", i == spelling.point_at ? "." : "", i == spelling.one_at);
    text_append(header.text, sizeof header.text, "%c%.1s%0*d\n", spelling.letter, &spelling.sign,
                spelling.exponent_digits, abs(spelling_exponent(spelling)));
    return header;
}

bool pfm_is_whole_grey(Bytes file) {
    Cursor cursor;
    Image image;
    double scale;
    Error damage;
    return image_format(file.data, file.size) == IMAGE_PFM && file.data[1] == 'f' &&
           read_header(file, &cursor, &image, &scale, &damage) &&
           (size_t)(cursor.end - cursor.at) == grid_size(image.width, image.height) * sizeof(float);
}
