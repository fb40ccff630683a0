#include "core/image/png_writer.h"

#include "core/base/numbers.h"
#include "core/image/stb_encoder.h"
#include "core/os/output_file.h"
#include "core/os/parallel.h"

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

/* A chunk's length is filled in once its content has been appended. */
static size_t begin_chunk(Bytes *png, const char *type) {
    append_big_endian(png, 0);
    append(png, type, 4);
    return png->size;
}

static void end_chunk(Bytes *png, size_t content) {
    const size_t size = png->size - content;
    append_big_endian(&(Bytes){png->data, content - 8}, (uint32_t)size);
    append_big_endian(png, stb_crc32(png->data + content - 4, size + 4));
}

static void append_chunk(Bytes *png, const char *type, const void *bytes, size_t size) {
    const size_t content = begin_chunk(png, type);
    append(png, bytes, size);
    end_chunk(png, content);
}

static void assemble(const Encoding *job, int strip_count, Bytes *png) {
    const PngSource *source = job->source;
    append(png, job->strips->png.data, PNG_AFTER_HEADER - 4);
    append_big_endian(&(Bytes){png->data, PNG_SIGNATURE_SIZE + 12}, (uint32_t)source->height);
    end_chunk(png, PNG_SIGNATURE_SIZE + 8);
    for (const PngText *text = source->texts; text && text < source->texts + source->text_count; text++) {
        const size_t content = begin_chunk(png, "tEXt");
        append(png, text->keyword, strlen(text->keyword) + 1);
        append(png, text->text, strlen(text->text));
        end_chunk(png, content);
    }
    if (STB_ENCODES_STRIPS) append_chunk(png, "IDAT", (uint8_t[]){0x78, 0x01}, 2); /* zlib's header */
    uint32_t adler = 1;
    for (int i = 0; i < strip_count; i++) {
        const EncodedStrip *strip = &job->strips[i];
        append(png, strip->png.data + PNG_AFTER_HEADER, strip->png.size - PNG_AFTER_HEADER - PNG_CHUNK_OVERHEAD);
        adler = adler_of_both(adler, strip->adler, grid_size(3 * source->width + 1, rows_of_strip(job, i)));
    }
    if (STB_ENCODES_STRIPS) {
        const size_t content = begin_chunk(png, "IDAT");
        append(png, (uint8_t[]){0x03, 0x00}, 2); /* an empty last block */
        append_big_endian(png, adler);
        end_chunk(png, content);
    }
    append_chunk(png, "IEND", "", 0);
}

bool png_encode(const PngSource *source, Bytes *png, Error *error) {
    Encoding job = {source, STB_ENCODES_STRIPS ? STRIP_BYTES / (3 * source->width) + 1 : source->height, NULL};
    const int count = divide_up(source->height, job.strip_rows);
    job.strips = memory_new((size_t)count, sizeof *job.strips, error);
    if (!job.strips) return false;
    bool ok = parallel_for(max_int(source->threads, 1), count, 1, encode_strips, &job, error);
    size_t room = 4 * PNG_CHUNK_OVERHEAD;
    for (int i = 0; ok && i < count; i++) {
        room += job.strips[i].png.size;
        ok = job.strips[i].png.data ||
             fail_system(error, "out of memory while encoding a %d x %d PNG", source->width, source->height);
    }
    for (int i = 0; i < source->text_count; i++)
        room += PNG_CHUNK_OVERHEAD + strlen(source->texts[i].keyword) + 1 + strlen(source->texts[i].text);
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
