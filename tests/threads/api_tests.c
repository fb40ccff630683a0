/* The unit tests of overfly.h alone: the rest would be slow under ThreadSanitizer. */
#include "tests/unit/support.h"

int main(void) {
    return run_api_tests() != 0;
}
