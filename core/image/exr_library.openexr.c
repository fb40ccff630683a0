#include "core/image/exr_library_openexr.h"

#include "core/os/library.h"

bool exr_library_load(ExrLibrary *library, Error *error) {
    void *loaded = library_open(OVERFLY_OPENEXR, error);
#define FIND(name) &&library_find(loaded, #name, &library->name, error) // NOLINT(bugprone-macro-parentheses)
    return loaded EXR_FUNCTIONS(FIND);
}

void exr_ignore_message(exr_const_context_t context, exr_result_t code, const char *message) {}
