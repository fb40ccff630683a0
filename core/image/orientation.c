#include "core/image/orientation.h"

#include "core/base/numbers.h"
#include "core/image/image.h"
#include "core/image/jpeg_segments.h"
#include "core/image/png_chunks.h"

#include <string.h>

/* An Exif block is a TIFF without pixels: a header that points to a directory, which is a count and its entries. */
enum { HEADER_SIZE = 8, COUNT_SIZE = 2, ENTRY_SIZE = 12, VALUE_IN_ENTRY = 8, ORIENTATION_TAG = 274 };

typedef struct {
    bool big_endian;
    uint32_t directory; /* its offset */
} TiffHeader;

Orientation orientation_from_tag(long tag) {
    static const Orientation by_tag[] = {
        [2] = {.reverse_columns = true},
        [3] = {.reverse_columns = true, .reverse_rows = true},
        [4] = {.reverse_rows = true},
        [5] = {.transpose = true},
        [6] = {.reverse_rows = true, .transpose = true},
        [7] = {.reverse_columns = true, .reverse_rows = true, .transpose = true},
        [8] = {.reverse_columns = true, .transpose = true},
    };
    return tag >= 0 && tag < COUNT_OF(by_tag) ? by_tag[tag] : (Orientation){0};
}

static uint32_t get_number(const TiffHeader *header, const uint8_t *bytes, int size) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[header->big_endian ? i : size - 1 - i];
    return number;
}

static bool read_header(Bytes start, TiffHeader *header) {
    if (start.size < HEADER_SIZE) return false;
    header->big_endian = memcmp(start.data, "MM\0*", 4) == 0;
    header->directory = get_number(header, start.data + 4, 4);
    return header->big_endian || memcmp(start.data, "II*\0", 4) == 0;
}

static int tag_in_directory(const TiffHeader *header, Bytes directory) {
    const size_t count = directory.size < COUNT_SIZE ? 0 : get_number(header, directory.data, COUNT_SIZE);
    for (size_t i = 0; i < count && COUNT_SIZE + (i + 1) * ENTRY_SIZE <= directory.size; i++) {
        const uint8_t *entry = directory.data + COUNT_SIZE + i * ENTRY_SIZE;
        if (get_number(header, entry, 2) == ORIENTATION_TAG) return (int)get_number(header, entry + VALUE_IN_ENTRY, 2);
    }
    return 0;
}

static bool find_exif(Bytes file, Bytes *exif) {
    const ImageFormat format = image_format(file.data, file.size);
    if (format == IMAGE_JPEG) return jpeg_find_exif(file, exif);
    PngChunk chunk;
    if (format != IMAGE_PNG || !png_find_chunk(file, "eXIf", &chunk)) return false;
    *exif = (Bytes){(uint8_t *)chunk.content, chunk.size};
    return true;
}

int orientation_tag_of_image(Bytes file) {
    Bytes exif;
    TiffHeader header;
    if (!find_exif(file, &exif) || !read_header(exif, &header) || header.directory > exif.size) return 0;
    return tag_in_directory(&header, (Bytes){exif.data + header.directory, exif.size - header.directory});
}

int orientation_tag_of_tiff(const char *path) {
    enum { MOST_ENTRIES = 64 }; /* they are sorted by tag, and some twenty tags are below this one */
    uint8_t bytes[COUNT_SIZE + MOST_ENTRIES * ENTRY_SIZE];
    uint64_t size;
    Error ignored;
    FILE *file = file_open(path, &size, &ignored);
    if (!file) return 0;
    TiffHeader header;
    int tag = 0;
    if (read_header((Bytes){bytes, fread(bytes, 1, HEADER_SIZE, file)}, &header) &&
        fseeko(file, header.directory, SEEK_SET) == 0)
        tag = tag_in_directory(&header, (Bytes){bytes, fread(bytes, 1, sizeof bytes, file)});
    fclose(file);
    return tag;
}

bool orientation_apply(Orientation orientation, uint8_t **rgba, int *width, int *height, Error *error) {
    if (!orientation.reverse_columns && !orientation.reverse_rows && !orientation.transpose) return true;
    const int columns = *width, rows = *height;
    uint8_t *turned = memory_new_bulk(grid_size(columns, rows), 4, error);
    if (!turned) return false;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            const int x = orientation.reverse_columns ? columns - 1 - column : column;
            const int y = orientation.reverse_rows ? rows - 1 - row : row;
            const size_t to = orientation.transpose ? grid_index(y, x, rows) : grid_index(x, y, columns);
            memcpy(turned + 4 * to, *rgba + 4 * grid_index(column, row, columns), 4);
        }
    free(*rgba);
    *rgba = turned;
    *width = orientation.transpose ? rows : columns;
    *height = orientation.transpose ? columns : rows;
    return true;
}
