/* An is_cancelled for overfly_sequence. One written in Python would wait for the GIL at every band of every frame. */
#include <stdatomic.h>
#include <stdbool.h>

void overfly_python_set_flag(atomic_bool *flag);
bool overfly_python_is_flag_set(void *flag);

void overfly_python_set_flag(atomic_bool *flag) {
    atomic_store(flag, true);
}

bool overfly_python_is_flag_set(void *flag) {
    return atomic_load((atomic_bool *)flag);
}
