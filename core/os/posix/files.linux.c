#include "core/os/native.h"
#include "core/os/posix/kernel.h"
#include "core/os/process.h"
#include "core/os/stream.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ATTACHED_NAME "user.overfly"

void native_attach(int descriptor, const void *bytes, size_t size) {
    fsetxattr(descriptor, ATTACHED_NAME, bytes, size, 0);
}

bool file_read_attached(const char *path, void *bytes, size_t size) {
    return getxattr(path, ATTACHED_NAME, bytes, size) == (ssize_t)size;
}

bool program_own_path(Path *path) {
    *path = (Path){""};
    return readlink("/proc/self/exe", path->text, sizeof path->text - 1) > 0;
}

void kernel_widen_pipe(int descriptor) {
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
}

FILE *native_open_scratch(void) {
    const int descriptor = memfd_create("scratch", MFD_CLOEXEC);
    FILE *scratch = descriptor < 0 ? NULL : fdopen(descriptor, "w+");
    if (!scratch && descriptor >= 0) close(descriptor);
    return scratch;
}

static ssize_t read_cookie(void *cookie, char *bytes, size_t size) {
    const Reader *reader = cookie;
    return (ssize_t)reader->read(reader->context, bytes, size);
}

static int seek_cookie(void *cookie, off64_t *offset, int origin) {
    const Reader *reader = cookie;
    return reader->seek(reader->context, offset, origin) ? 0 : -1;
}

static int close_cookie(void *cookie) {
    const Reader *reader = cookie;
    reader->close(reader->context);
    free(cookie);
    return 0;
}

FILE *stream_open_reader(Reader reader, Error *error) {
    Reader *cookie = malloc(sizeof *cookie);
    if (cookie) *cookie = reader;
    const cookie_io_functions_t functions = {.read = read_cookie, .seek = seek_cookie, .close = close_cookie};
    FILE *stream = cookie ? fopencookie(cookie, "r", functions) : NULL;
    if (stream) return stream;
    free(cookie);
    reader.close(reader.context);
    error_set(error, ERROR_SYSTEM, "out of memory");
    return NULL;
}
