/* For macOS and the BSDs, by POSIX alone. */
#include "core/base/numbers.h"
#include "core/os/native.h"
#include "core/os/posix/kernel.h"
#include "core/os/process.h"
#include "core/os/stream.h"
#include "core/os/system.h"
#include "core/os/thread.h"

#include <fcntl.h>
#include <unistd.h>

int system_core_count(void) {
    return clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, MAX_THREADS);
}

FILE *native_open_scratch(void) {
    FILE *scratch = tmpfile();
    if (scratch) fcntl(fileno(scratch), F_SETFD, FD_CLOEXEC);
    return scratch;
}

FILE *stream_open_reader(Reader reader, Error *error) {
    return stream_open_copy(reader, error);
}

bool program_own_path(Path *path) {
    return false;
}

bool file_read_attached(const char *path, void *bytes, size_t size) {
    return false;
}

void native_attach(int descriptor, const void *bytes, size_t size) {}
void native_forbid_sockets(void) {}

Cores native_keep_to_core(void) {
    return (Cores){0};
}

void native_restore_cores(const Cores *cores) {}
void kernel_widen_pipe(int descriptor) {}
void kernel_use_huge_pages(void *block, size_t bytes) {}

/* A child that outlives us finds its input closed. */
void kernel_tie_to_parent(void) {}
void process_adopt_orphans(void) {}
void native_end_children(void) {}
