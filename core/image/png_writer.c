#include "core/image/png_writer.h"

#include "core/base/numbers.h"
#include "core/image/byte_sink.h"
#include "core/image/stb_encoder.h"
#include "core/os/output_file.h"
#include "core/os/parallel.h"

#include <assert.h>
#include <string.h>

/* A strip is small enough to stay near the core while it is encoded, and large enough to repay making its codes. */
enum { STRIP_BYTES = 1250000, ADLER_MODULUS = 65521 };

/* Where the PNG goes: to `file` if there is one, and otherwise to `memory`. */
typedef struct {
    OutputFile *file;
    ByteSink memory;
} Sink;

static void append(Sink *sink, const void *bytes, size_t size) {
    if (sink->file)
        output_write(sink->file, bytes, size);
    else
        sink_append(&sink->memory, bytes, size);
}

static void put_big_endian(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void append_chunk(Sink *sink, const char type[4], const void *content, size_t size) {
    assert(size <= PNG_TEXT_LIMIT);
    uint8_t chunk[PNG_CHUNK_OVERHEAD + PNG_TEXT_LIMIT];
    put_big_endian(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    memcpy(chunk + 8, content, size);
    put_big_endian(chunk + 8 + size, stb_crc32(chunk + 4, 4 + size));
    append(sink, chunk, PNG_CHUNK_OVERHEAD + size);
}

static int channels_of(const PngSource *source) {
    return source->channels ? source->channels : 3;
}

static void append_header(Sink *sink, const PngSource *source) {
    enum { BIT_DEPTH = 8, DEFLATE = 0, FILTER_BY_ROW = 0, NOT_INTERLACED = 0 };
    static const uint8_t color_types[] = {[1] = 0, [3] = 2, [4] = 6};
    uint8_t header[PNG_HEADER_CONTENT] = {
        [8] = BIT_DEPTH, color_types[channels_of(source)], DEFLATE, FILTER_BY_ROW, NOT_INTERLACED};
    put_big_endian(header, (uint32_t)source->width);
    put_big_endian(header + 4, (uint32_t)source->height);
    append(sink, "\x89PNG\r\n\x1a\n", PNG_SIGNATURE_SIZE);
    append_chunk(sink, "IHDR", header, sizeof header);
}

static void append_text(Sink *sink, const PngText *text) {
    char content[PNG_TEXT_LIMIT + 1];
    const int size = snprintf(content, sizeof content, "%s%c%s", text->keyword, '\0', text->text);
    append_chunk(sink, "tEXt", content, (size_t)min_int(size, PNG_TEXT_LIMIT));
}

/* After the keyword's end come four zeros: no compression, of no kind, in no language, with no translation. */
static void append_xmp(Sink *sink, const char *xmp) {
    char content[PNG_TEXT_LIMIT + 1];
    const int size = snprintf(content, sizeof content, "XML:com.adobe.xmp%c%c%c%c%c%s", 0, 0, 0, 0, 0, xmp);
    append_chunk(sink, "iTXt", content, (size_t)min_int(size, PNG_TEXT_LIMIT));
}

/* stb has made the chunk, checksum and all. */
static void append_strip(Sink *sink, const EncodedStrip *strip) {
    PngChunk pixels;
    const bool found = png_find_chunk(strip->png, "IDAT", &pixels);
    assert(found);
    if (found) append(sink, pixels.start, PNG_CHUNK_OVERHEAD + pixels.size);
}

/* Adler-32 is a running sum of the bytes, from 1, under a running sum of that sum. */
static uint32_t adler_of_both(uint32_t first, uint32_t second, size_t second_size) {
    const uint64_t carried = (first & 0xffff) + ADLER_MODULUS - 1;
    const uint64_t high = (first >> 16) + (second >> 16) + carried * (second_size % ADLER_MODULUS);
    return (uint32_t)(high % ADLER_MODULUS << 16 | (carried + (second & 0xffff)) % ADLER_MODULUS);
}

/* Strips that are encoded at the same time. */
typedef struct {
    const PngSource *source;
    int strip_rows, first_row;
    EncodedStrip *strips;
} Batch;

static int top_of_strip(const Batch *batch, int strip) {
    return batch->first_row + strip * batch->strip_rows;
}

static int rows_of_strip(const Batch *batch, int strip) {
    return min_int(batch->strip_rows, batch->source->height - top_of_strip(batch, strip));
}

static void encode_strips(void *context, int first, int end) {
    const Batch *batch = context;
    const PngSource *source = batch->source;
    for (int i = first; i < end; i++)
        batch->strips[i] =
            stb_encode(source->rgb + grid_index(0, top_of_strip(batch, i), channels_of(source) * source->width),
                       channels_of(source), source->width, rows_of_strip(batch, i));
}

/* A lone thread passes each strip on while it is in the cache, and uses its memory again for the next. Several take
 * enough at a time to be worth starting. `adler` takes in the strips' bytes. */
static bool append_strips(Sink *sink, const PngSource *source, uint32_t *adler, Error *error) {
    enum { STRIPS_FOR_EACH_THREAD = 16 };
    const int threads = max_int(source->threads, 1), most = threads == 1 ? 1 : threads * STRIPS_FOR_EACH_THREAD;
    const int filtered_row_size = channels_of(source) * source->width + 1;
    Batch batch = {.source = source,
                   .strip_rows = STB_ENCODES_STRIPS ? STRIP_BYTES / filtered_row_size + 1 : source->height,
                   .strips = memory_new((size_t)most, sizeof *batch.strips, error)};
    bool ok = batch.strips != NULL;
    while (ok && batch.first_row < source->height) {
        const int count = min_int(most, divide_up(source->height - batch.first_row, batch.strip_rows));
        ok = parallel_for(threads, count, 1, encode_strips, &batch, error);
        for (int i = 0; i < count; i++) {
            EncodedStrip *strip = &batch.strips[i];
            if (!strip->png.data) sink->memory.is_out_of_memory = true;
            if (ok && !sink->memory.is_out_of_memory) append_strip(sink, strip);
            *adler = adler_of_both(*adler, strip->adler, grid_size(filtered_row_size, rows_of_strip(&batch, i)));
            free(strip->png.data);
            *strip = (EncodedStrip){0};
        }
        batch.first_row = top_of_strip(&batch, count);
    }
    free(batch.strips);
    return ok;
}

/* Strips are runs of deflate blocks. A zlib stream wants a header before them, and a last block and a checksum after.
 */
static bool append_pixels(Sink *sink, const PngSource *source, Error *error) {
    static const uint8_t zlib_header[] = {0x78, 0x01};
    uint32_t adler = 1;
    if (!STB_ENCODES_STRIPS) return append_strips(sink, source, &adler, error);
    append_chunk(sink, "IDAT", zlib_header, sizeof zlib_header);
    if (!append_strips(sink, source, &adler, error)) return false;
    uint8_t closing[2 + sizeof adler] = {0x03, 0x00}; /* an empty last block */
    put_big_endian(closing + 2, adler);
    append_chunk(sink, "IDAT", closing, sizeof closing);
    return true;
}

static bool append_png(Sink *sink, const PngSource *source, Error *error) {
    append_header(sink, source);
    for (int i = 0; i < source->text_count; i++)
        append_text(sink, &source->texts[i]);
    if (source->xmp) append_xmp(sink, source->xmp);
    if (!append_pixels(sink, source, error)) return false;
    append_chunk(sink, "IEND", "", 0);
    return !sink->memory.is_out_of_memory ||
           fail_system(error, "out of memory while encoding a %d x %d PNG", source->width, source->height);
}

bool png_encode(const PngSource *source, Bytes *png, Error *error) {
    Sink sink = {0};
    const bool ok = append_png(&sink, source, error);
    if (!ok) free(sink.memory.bytes.data);
    *png = ok ? sink.memory.bytes : (Bytes){0};
    return ok;
}

bool png_write(const char *path, const PngSource *source, Error *error) {
    OutputFile file;
    if (!output_open(&file, path, error)) return false;
    if (append_png(&(Sink){.file = &file}, source, error)) return output_commit(&file, error);
    output_discard(&file);
    return false;
}
