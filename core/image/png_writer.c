#include "core/image/png_writer.h"

#include "core/base/numbers.h"
#include "core/image/stb_encoder.h"
#include "core/os/output_file.h"
#include "core/os/parallel.h"

#include <assert.h>
#include <string.h>

enum { STRIP_BYTES = 600000, ADLER_MODULUS = 65521 };

typedef struct {
    const PngSource *source;
    int strip_rows;
    EncodedStrip *strips;
} Encoding;

static int rows_of_strip(const Encoding *job, int strip) {
    return min_int(job->strip_rows, job->source->height - strip * job->strip_rows);
}

static void encode_strips(void *context, int first, int end) {
    const Encoding *job = context;
    const PngSource *source = job->source;
    for (int i = first; i < end; i++)
        job->strips[i] = stb_encode(source->rgb + 3 * grid_index(0, i * job->strip_rows, source->width), source->width,
                                    rows_of_strip(job, i));
}

/* Adler-32 is a running sum of the bytes, from 1, under a running sum of that sum. */
static uint32_t adler_of_both(uint32_t first, uint32_t second, size_t second_size) {
    const uint64_t carried = (first & 0xffff) + ADLER_MODULUS - 1;
    const uint64_t high = (first >> 16) + (second >> 16) + carried * (second_size % ADLER_MODULUS);
    return (uint32_t)(high % ADLER_MODULUS << 16 | (carried + (second & 0xffff)) % ADLER_MODULUS);
}

static void append(Bytes *png, const void *bytes, size_t size) {
    memcpy(png->data + png->size, bytes, size);
    png->size += size;
}

static void append_big_endian(Bytes *png, uint32_t value) {
    append(png, &(uint32_t){__builtin_bswap32(value)}, 4);
}

/* Returns where its type begins, for end_chunk once `size` bytes have been appended. */
static const uint8_t *begin_chunk(Bytes *png, const char *type, size_t size) {
    append_big_endian(png, (uint32_t)size);
    const uint8_t *checked_from = png->data + png->size;
    append(png, type, strlen(type));
    return checked_from;
}

static void end_chunk(Bytes *png, const uint8_t *checked_from) {
    append_big_endian(png, stb_crc32(checked_from, (size_t)(png->data + png->size - checked_from)));
}

static void append_header(Bytes *png, const PngSource *source) {
    enum { BIT_DEPTH = 8, COLOR_RGB = 2, DEFLATE = 0, FILTER_BY_ROW = 0, NOT_INTERLACED = 0 };
    static const uint8_t layout[] = {BIT_DEPTH, COLOR_RGB, DEFLATE, FILTER_BY_ROW, NOT_INTERLACED};
    append(png, "\x89PNG\r\n\x1a\n", PNG_SIGNATURE_SIZE);
    const uint8_t *chunk = begin_chunk(png, "IHDR", PNG_HEADER_CONTENT);
    append_big_endian(png, (uint32_t)source->width);
    append_big_endian(png, (uint32_t)source->height);
    append(png, layout, sizeof layout);
    end_chunk(png, chunk);
}

static size_t text_size(const PngText *text) {
    return strlen(text->keyword) + 1 + strlen(text->text);
}

static void append_text(Bytes *png, const PngText *text) {
    const uint8_t *chunk = begin_chunk(png, "tEXt", text_size(text));
    append(png, text->keyword, strlen(text->keyword) + 1);
    append(png, text->text, strlen(text->text));
    end_chunk(png, chunk);
}

/* stb has made the chunk, checksum and all. */
static void append_strip(Bytes *png, const EncodedStrip *strip) {
    PngChunk pixels;
    const bool found = png_find_chunk(strip->png, "IDAT", &pixels);
    assert(found);
    if (found) append(png, pixels.start, PNG_CHUNK_OVERHEAD + pixels.size);
}

/* The strips are runs of deflate blocks. A zlib stream wants a header before them, and a last block and a checksum
 * after. */
static void append_strips_as_stream(Bytes *png, const Encoding *job, int strip_count) {
    static const uint8_t zlib_header[] = {0x78, 0x01}, empty_last_block[] = {0x03, 0x00};
    const uint8_t *opening = begin_chunk(png, "IDAT", sizeof zlib_header);
    append(png, zlib_header, sizeof zlib_header);
    end_chunk(png, opening);

    uint32_t adler = 1;
    const int filtered_row_size = 3 * job->source->width + 1;
    for (int i = 0; i < strip_count; i++) {
        append_strip(png, &job->strips[i]);
        adler = adler_of_both(adler, job->strips[i].adler, grid_size(filtered_row_size, rows_of_strip(job, i)));
    }

    const uint8_t *closing = begin_chunk(png, "IDAT", sizeof empty_last_block + sizeof adler);
    append(png, empty_last_block, sizeof empty_last_block);
    append_big_endian(png, adler);
    end_chunk(png, closing);
}

static void assemble(const Encoding *job, int strip_count, Bytes *png) {
    append_header(png, job->source);
    for (int i = 0; i < job->source->text_count; i++)
        append_text(png, &job->source->texts[i]);
    if (STB_ENCODES_STRIPS)
        append_strips_as_stream(png, job, strip_count);
    else
        append_strip(png, &job->strips[0]);
    end_chunk(png, begin_chunk(png, "IEND", 0));
}

bool png_encode(const PngSource *source, Bytes *png, Error *error) {
    Encoding job = {source, STB_ENCODES_STRIPS ? STRIP_BYTES / (3 * source->width) + 1 : source->height, NULL};
    const int count = divide_up(source->height, job.strip_rows);
    job.strips = memory_new((size_t)count, sizeof *job.strips, error);
    if (!job.strips) return false;
    bool ok = parallel_for(max_int(source->threads, 1), count, 1, encode_strips, &job, error);
    size_t room = 4 * PNG_CHUNK_OVERHEAD; /* for the stream's two ends; a strip's size allows for IHDR and IEND */
    for (int i = 0; ok && i < count; i++) {
        room += job.strips[i].png.size;
        ok = job.strips[i].png.data ||
             fail_system(error, "out of memory while encoding a %d x %d PNG", source->width, source->height);
    }
    for (int i = 0; i < source->text_count; i++)
        room += PNG_CHUNK_OVERHEAD + text_size(&source->texts[i]);
    *png = (Bytes){ok ? memory_new_bulk(room, 1, error) : NULL, 0};
    if (png->data) assemble(&job, count, png);
    for (int i = 0; i < count; i++)
        free(job.strips[i].png.data);
    free(job.strips);
    return png->data != NULL;
}

bool png_write(const char *path, const PngSource *source, Error *error) {
    Bytes png;
    if (!png_encode(source, &png, error)) return false;
    OutputFile file;
    const bool opened = output_open(&file, path, error);
    if (opened) output_write(&file, png.data, png.size);
    free(png.data);
    return opened && output_commit(&file, error);
}
