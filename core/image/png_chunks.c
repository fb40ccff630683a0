#include "core/image/png_chunks.h"

#include "core/image/image.h"
#include "core/image/stb_encoder.h"

#include <string.h>

static uint32_t get_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* False where no whole chunk is left. */
static bool next_chunk(Bytes file, size_t *offset, PngChunk *chunk) {
    if (*offset + PNG_CHUNK_OVERHEAD > file.size) return false;
    const uint8_t *start = file.data + *offset;
    *chunk = (PngChunk){start, start + 4, start + 8, get_big_endian(start)};
    *offset += PNG_CHUNK_OVERHEAD + chunk->size;
    return *offset <= file.size && chunk->size <= INT32_MAX - 4;
}

static bool is_type(const PngChunk *chunk, const char *type) {
    return memcmp(chunk->type, type, 4) == 0;
}

bool png_find_chunk(Bytes file, const char *type, PngChunk *chunk) {
    for (size_t offset = PNG_SIGNATURE_SIZE; next_chunk(file, &offset, chunk);)
        if (is_type(chunk, type)) return true;
    return false;
}

bool png_check(Bytes file, Error *error) {
    PngChunk chunk;
    for (size_t offset = PNG_SIGNATURE_SIZE; next_chunk(file, &offset, &chunk);) {
        if (stb_crc32(chunk.type, 4 + chunk.size) != get_big_endian(chunk.content + chunk.size))
            return fail_input(error, "the PNG is damaged: the checksum at byte %zu is wrong", offset - 4);
        if (is_type(&chunk, "IEND")) return true;
        if (!is_type(&chunk, "IHDR") || chunk.size != PNG_HEADER_CONTENT) continue;

        const double width = get_big_endian(chunk.content), height = get_big_endian(chunk.content + 4);
        static const int channels_of_color_type[8] = {1, 0, 3, 4, 2, 0, 4};
        if (!image_check_size(width, height, error)) return false;
        if (width * height * channels_of_color_type[chunk.content[9] % 8] >= 1e9) /* stb counts bytes in int */
            return fail_input(error, "%.0f x %.0f is past the limit for a PNG, of a billion values; use another format",
                              width, height);
    }
    return fail_input(error, "the PNG is truncated");
}

bool png_find_text(Bytes file, const char *keyword, char *text, size_t size) {
    const size_t skip = strlen(keyword) + 1;
    PngChunk chunk;
    for (size_t offset = PNG_SIGNATURE_SIZE; next_chunk(file, &offset, &chunk);) {
        if (!is_type(&chunk, "tEXt") || chunk.size < skip || memcmp(chunk.content, keyword, skip) != 0) continue;
        snprintf(text, size, "%.*s", (int)(chunk.size - skip), (const char *)chunk.content + skip);
        return true;
    }
    return false;
}
