#include "core/image/seal.h"

#include "core/base/hash.h"
#include "core/os/output_file.h"

#include <inttypes.h>
#include <string.h>

#define MARK "overfly-seal "
enum { DIGITS = 16, SEAL_SIZE = sizeof MARK + DIGITS + DIGITS };

static Seal seal_with(uint64_t tag, uint64_t checksum) {
    Seal seal;
    snprintf(seal.text, sizeof seal.text, MARK "%016" PRIx64 " %016" PRIx64, tag, checksum);
    return seal;
}

Seal seal_for(uint64_t tag) {
    return seal_with(tag, 0);
}

/* NULL if there is none. */
static char *find_seal(Bytes file) {
    char *seal = memmem(file.data, file.size, MARK, strlen(MARK));
    return seal && seal + SEAL_SIZE <= (char *)file.data + file.size ? seal : NULL;
}

/* It is of the file with zeros in its place. */
static void put_checksum(Bytes file, char *seal) {
    char *digits = seal + SEAL_SIZE - DIGITS;
    memset(digits, '0', DIGITS);
    memcpy(digits, seal_with(0, hash_add_bytes(0, file.data, file.size)).text + SEAL_SIZE - DIGITS, DIGITS);
}

bool seal_and_write(const char *path, Bytes file, Error *error) {
    char *seal = find_seal(file);
    if (seal) put_checksum(file, seal);
    OutputFile output;
    const bool opened = output_open(&output, path, error);
    if (opened) output_write(&output, file.data, file.size);
    free(file.data);
    return opened && output_commit(&output, error);
}

FileVerdict seal_check(Bytes file, uint64_t tag) {
    char *seal = find_seal(file), written[SEAL_SIZE];
    if (!seal) return FILE_OTHER;
    memcpy(written, seal, SEAL_SIZE);
    put_checksum(file, seal);
    if (memcmp(written, seal, SEAL_SIZE) != 0) return FILE_DAMAGED;
    return memcmp(seal, seal_for(tag).text, SEAL_SIZE - DIGITS) == 0 ? FILE_AS_EXPECTED : FILE_OTHER;
}
