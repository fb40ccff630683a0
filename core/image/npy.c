#include "core/image/npy.h"

#include <assert.h>
#include <string.h>

#define SIGNATURE "\x93NUMPY"

NpyHeader npy_header(int width, int height, const char *comment) {
    enum { PREAMBLE = 10 }; /* the signature, the version (1.0), and the length of the rest in two bytes */
    NpyHeader header;
    const int size = (int)sizeof header.bytes;
    const int used = snprintf(header.bytes, sizeof header.bytes,
                              SIGNATURE "%c%c%c%c{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), } # %s", 1,
                              0, size - PREAMBLE, 0, height, width, comment);
    assert(used < size);
    memset(header.bytes + used, ' ', (size_t)(size - used));
    header.bytes[size - 1] = '\n';
    header.comment_end = (size_t)used;
    return header;
}

bool npy_has_signature(Bytes file) {
    return file.size >= strlen(SIGNATURE) && memcmp(file.data, SIGNATURE, strlen(SIGNATURE)) == 0;
}
