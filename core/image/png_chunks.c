#include "core/image/png_chunks.h"

#include "core/base/os/output_file.h"
#include "core/image/image.h"
#include "core/image/stb_encoder.h"

#include <assert.h>
#include <string.h>

/* A chunk is its length (4 bytes), its type (4), its content, and the CRC of its type and content (4). */
enum { SIGNATURE_SIZE = 8, CHUNK_OVERHEAD = 12, HEADER_CONTENT = 13 };
enum { AFTER_HEADER = SIGNATURE_SIZE + CHUNK_OVERHEAD + HEADER_CONTENT };

typedef struct {
    const uint8_t *type, *content;
    size_t size;
} Chunk;

static uint32_t get_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void put_big_endian(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* False where no whole chunk is left. */
static bool next_chunk(Bytes file, size_t *offset, Chunk *chunk) {
    if (*offset + CHUNK_OVERHEAD > file.size) return false;
    const uint8_t *start = file.data + *offset;
    *chunk = (Chunk){start + 4, start + 8, get_big_endian(start)};
    *offset += CHUNK_OVERHEAD + chunk->size;
    return *offset <= file.size && chunk->size <= INT32_MAX - 4;
}

static bool is_type(const Chunk *chunk, const char *type) {
    return memcmp(chunk->type, type, 4) == 0;
}

bool png_check(Bytes file, Error *error) {
    Chunk chunk;
    for (size_t offset = SIGNATURE_SIZE; next_chunk(file, &offset, &chunk);) {
        if (stb_crc32(chunk.type, 4 + chunk.size) != get_big_endian(chunk.content + chunk.size))
            return fail_input(error, "the PNG is damaged: the checksum at byte %zu is wrong", offset - 4);
        if (is_type(&chunk, "IEND")) return true;
        if (!is_type(&chunk, "IHDR") || chunk.size != HEADER_CONTENT) continue;

        const double width = get_big_endian(chunk.content), height = get_big_endian(chunk.content + 4);
        static const int channels_of_colour_type[8] = {1, 0, 3, 4, 2, 0, 4};
        if (!image_check_size(width, height, error)) return false;
        if (width * height * channels_of_colour_type[chunk.content[9] % 8] >=
            1e9) /* stb counts bytes in int */
            return fail_input(
                error, "%.0f x %.0f is past the limit for a PNG, of a billion values; use another format",
                width, height);
    }
    return fail_input(error, "the PNG is truncated");
}

bool png_find_text(Bytes file, const char *keyword, char *text, size_t size) {
    const size_t skip = strlen(keyword) + 1;
    Chunk chunk;
    for (size_t offset = SIGNATURE_SIZE; next_chunk(file, &offset, &chunk);) {
        if (!is_type(&chunk, "tEXt") || chunk.size < skip || memcmp(chunk.content, keyword, skip) != 0)
            continue;
        snprintf(text, size, "%.*s", (int)(chunk.size - skip), (const char *)chunk.content + skip);
        return true;
    }
    return false;
}

static void write_text(OutputFile *file, const PngText *text) {
    enum { LONGEST = 1000 };
    uint8_t chunk[CHUNK_OVERHEAD + LONGEST];
    const int length =
        snprintf((char *)chunk + 4, 4 + LONGEST, "tEXt%s%c%s", text->keyword, '\0', text->text);
    assert(length > 4 && length < 4 + LONGEST);
    put_big_endian(chunk, (uint32_t)length - 4);
    put_big_endian(chunk + 4 + length, stb_crc32(chunk + 4, (size_t)length));
    output_write(file, chunk, (size_t)length + 8);
}

bool png_write(const char *path, const uint8_t *rgb, int width, int height, const PngText *texts,
               int text_count, Error *error) {
    Bytes png;
    if (!stb_encode_png(rgb, width, height, &png, error)) return false;
    OutputFile file;
    bool ok = output_open(&file, path, error);
    if (ok) {
        output_write(&file, png.data, AFTER_HEADER);
        for (int i = 0; i < text_count; i++)
            write_text(&file, &texts[i]);
        output_write(&file, png.data + AFTER_HEADER, png.size - AFTER_HEADER);
        ok = output_commit(&file, error);
    }
    free(png.data);
    return ok;
}
