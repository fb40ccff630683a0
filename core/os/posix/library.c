#include "core/os/library.h"

#include <dlfcn.h>
#include <string.h>

void *library_open(const char *name, Error *error) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library) error_set(error, ERROR_SYSTEM, "%s", dlerror());
    return library;
}

bool library_find(void *library, const char *name, void *function, Error *error) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address || fail_system(error, "it has no function %s", name);
}
