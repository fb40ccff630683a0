#include "core/os/thread_mode.h"

#include <locale.h>

ThreadMode thread_mode_standard(void) {
    /* The C locale is built in, so asking for it allocates nothing. */
    ThreadMode before = {.locale = uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0))};
    fegetenv(&before.floating_point);
    fesetenv(FE_DFL_ENV);
    return before;
}

void thread_mode_restore(const ThreadMode *mode) {
    freelocale(uselocale(mode->locale));
    fesetenv(&mode->floating_point);
}
