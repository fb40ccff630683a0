#include "core/os/system.h"

#include "core/os/native.h"
#include "core/os/posix/kernel.h"

#include <errno.h>
#include <iconv.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

bool system_start(int *count, char ***arguments, Error *error) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

bool system_reader_has_gone(void) {
    return errno == EPIPE;
}

bool native_set_variable(const char *name, const char *value) {
    return setenv(name, value, true) == 0;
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

void system_sleep(double seconds) {
    poll(NULL, 0, (int)(seconds * 1000));
}

int system_terminal_columns(FILE *stream) {
    if (!isatty(fileno(stream))) return 0;
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void *system_allocate_bulk(size_t bytes) {
    enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };
    const bool huge = bytes >= HUGE_PAGE;
    const size_t to_whole_pages = (HUGE_PAGE - bytes % HUGE_PAGE) % HUGE_PAGE;
    if (huge && to_whole_pages < HUGE_PAGE / 8) bytes += to_whole_pages; /* as for a 1080p frame */
    void *block;
    if (posix_memalign(&block, huge ? HUGE_PAGE : CACHE_LINE, bytes) != 0) return NULL;
    if (huge) kernel_use_huge_pages(block, bytes); /* one page fault and one TLB entry in place of 512 */
    return block;
}

int system_process_id(void) {
    return getpid();
}

ptrdiff_t native_utf8_from_utf16(Bytes text, char *utf8, size_t room) {
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)decoder == -1) return -1;
    char *from = (char *)text.data, *to = utf8;
    const bool ok = iconv(decoder, &from, &text.size, &to, &room) == 0;
    iconv_close(decoder);
    return ok ? to - utf8 : -1;
}
