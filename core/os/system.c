#include "core/os/system.h"

#include "core/base/numbers.h"
#include "core/os/thread.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* A container's cpu.max holds "QUOTA PERIOD", or "max PERIOD" for no limit. */
static int cores_in_quota(void) {
    char line[64] = "", *rest;
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file) return MAX_THREADS;
    const bool read = fgets(line, sizeof line, file);
    fclose(file);
    const double quota = strtod(line, &rest), period = strtod(rest, NULL);
    return read && quota > 0 && period > 0 ? (int)min_double(ceil(quota / period), MAX_THREADS) : MAX_THREADS;
}

int system_core_count(void) {
    cpu_set_t allowed;
    const int cores =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : (int)sysconf(_SC_NPROCESSORS_ONLN);
    return clamp_int(cores, 1, cores_in_quota());
}

const char *system_setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int system_terminal_columns(FILE *stream) {
    if (!isatty(fileno(stream))) return 0;
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void *system_allocate_bulk(size_t bytes) {
    enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };
    const bool huge = bytes >= HUGE_PAGE;
    void *block;
    if (posix_memalign(&block, huge ? HUGE_PAGE : CACHE_LINE, bytes) != 0) return NULL;
    /* One page fault and one TLB entry in place of 512. Only advice, so a refusal is no failure. */
    if (huge) madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

int system_process_id(void) {
    return getpid();
}
