#include "core/os/lock.h"

#include "core/os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

int lock_take(const char *path, bool wait, Error *error) {
    error->kind = ERROR_NONE;
    const int handle = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    while (handle >= 0 && flock(handle, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (signals_stop_requested()) error_set(error, ERROR_STOPPED, "stopped");
        if (!wait || error->kind != ERROR_NONE) {
            close(handle);
            return -1;
        }
        poll(NULL, 0, 100);
    }
    if (handle < 0) error_set(error, ERROR_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    return handle;
}

void lock_release(int handle) {
    if (handle >= 0) close(handle);
}
