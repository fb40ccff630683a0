/* The locale needs no care: it belongs to our C library, msvcrt.dll, which hosts built for the Universal CRT do not
 * share. */
#include "core/os/thread_mode.h"

ThreadMode thread_mode_standard(void) {
    ThreadMode before = {0};
    fegetenv(&before.floating_point);
    fesetenv(FE_DFL_ENV);
    return before;
}

void thread_mode_restore(const ThreadMode *mode) {
    fesetenv(&mode->floating_point);
}
