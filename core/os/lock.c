#include "core/os/lock.h"

#include "core/os/native.h"
#include "core/os/signals.h"
#include "core/os/system.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

int lock_take(const char *path, bool wait, Error *error) {
    error->kind = ERROR_NONE;
    const int handle = native_open_lockable(path, true);
    while (handle >= 0 && !native_lock(handle, false)) {
        if (signals_stop_requested()) error_set(error, ERROR_STOPPED, "stopped");
        if (!wait || error->kind != ERROR_NONE) {
            close(handle);
            return -1;
        }
        system_sleep(0.1);
    }
    if (handle < 0) error_set(error, ERROR_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    return handle;
}

void lock_release(int handle) {
    if (handle >= 0) close(handle);
}
