#include "core/paged/file_digest.h"

#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/os/file.h"
#include "core/os/memory.h"
#include "core/os/path.h"

#include <stdlib.h>

enum { PIECE_SIZE = 4096, FEWEST_PIECES = 8, MOST_PIECES = 1024, BYTES_TO_A_PIECE = 8 << 20 };

/* A TIFF's table of blocks, at 16 bytes each, lies at one end or the other. */
enum { LEAST_END = 1 << 16, BYTES_TO_A_BYTE_OF_END = 1024 };

static bool add_part(FILE *file, uint64_t start, uint64_t length, uint64_t *hash) {
    if (fseeko(file, (off_t)start, SEEK_SET) != 0) return false;
    for (uint64_t done = 0; done < length; done += PIECE_SIZE) {
        char piece[PIECE_SIZE];
        const size_t size = length - done < PIECE_SIZE ? (size_t)(length - done) : PIECE_SIZE;
        if (fread(piece, 1, size, file) != size) return false;
        *hash = hash_add_bytes(*hash, piece, size);
    }
    return true;
}

static bool add_parts(FILE *file, uint64_t size, bool is_index, uint64_t *hash) {
    const uint64_t end = LEAST_END + size / BYTES_TO_A_BYTE_OF_END;
    if (is_index || size <= 4 * end) return add_part(file, 0, size, hash);
    const uint64_t pieces = (uint64_t)clamp_double((double)size / BYTES_TO_A_PIECE, FEWEST_PIECES, MOST_PIECES);
    bool ok = add_part(file, 0, end, hash) && add_part(file, size - end, end, hash);
    for (uint64_t i = 0; ok && i < pieces; i++) {
        const uint64_t room = (size - PIECE_SIZE) / pieces;
        ok = add_part(file, i * room + hash_add(size, i) % room, PIECE_SIZE, hash);
    }
    return ok;
}

static bool digest_file(const char *path, uint64_t *hash, Error *error) {
    if (file_kind(path) != FILE_REGULAR || path_has_extension(path, ".aux.xml")) return true;
    uint64_t size;
    FILE *file = file_open(path, &size, error);
    if (!file) return false;
    *hash = size;
    const bool ok = add_parts(file, size, path_has_extension(path, ".vrt"), hash);
    fclose(file);
    return ok || fail_system(error, "cannot read all of %s", path);
}

static int rising(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

bool files_digest(char *const *paths, int path_count, uint64_t *digest, Error *error) {
    const size_t count = (size_t)path_count;
    uint64_t *hashes = memory_new(count, sizeof *hashes, error);
    bool ok = hashes != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = digest_file(paths[i], &hashes[i], error);
    if (ok) qsort(hashes, count, sizeof *hashes, rising);
    *digest = 0;
    for (size_t i = 0; ok && i < count; i++)
        if (hashes[i] != (i ? hashes[i - 1] : 0)) *digest = hash_add(*digest, hashes[i]);
    free(hashes);
    return ok;
}
