/* The state of a thread that could change a result: its locale, and how it rounds. A program that has loaded us may
 * have set either. */
#pragma once

#include <fenv.h>

typedef struct {
    void *locale;
    fenv_t floating_point;
} ThreadMode;

/* Puts this thread alone in the C locale and IEEE 754's defaults, and returns what it had. */
ThreadMode thread_mode_standard(void);
void thread_mode_restore(const ThreadMode *mode);
