/* A DLL's name may carry its version, as OSGeo4W's gdal310.dll does and conda's gdal.dll does not. */
#include "core/os/library.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/native.h"
#include "core/os/system.h"
#include "core/os/windows/wide.h"

#include <pthread.h>
#include <string.h>

typedef struct {
    const char *stem;
    long version; /* of the best so far; -1 if there is none */
    char name[MAX_PATH];
} Choice;

static bool consider(void *context, const char *name) {
    Choice *choice = context;
    if (_strnicmp(name, choice->stem, strlen(choice->stem)) != 0) return true;
    const char *digits = name + strlen(choice->stem);
    const long version = strtol(digits, NULL, 10);
    if (_stricmp(digits + strspn(digits, "0123456789"), ".dll") != 0 || version <= choice->version) return true;
    choice->version = version;
    snprintf(choice->name, sizeof choice->name, "%s", name);
    return true;
}

/* The newest in the first of a list of folders that has one. */
static bool find_within(const char *folders, const char *below, const char *stem, Path *path) {
    Path folder;
    Error too_long;
    while (folders && *folders) {
        const int length = (int)strcspn(folders, PATH_LIST_SEPARATOR);
        Choice choice = {.stem = stem, .version = -1};
        if (path_format(&folder, &too_long, "%.*s%s", length, folders, below) && path_is_absolute(folder.text) &&
            native_list(folder.text, consider, &choice) && choice.version >= 0)
            return path_join(path, folder.text, choice.name, &too_long);
        folders += length + (folders[length] != '\0');
    }
    return false;
}

static HMODULE load(const char *stem, Error *error) {
    static const char *const places[][2] = {{"CONDA_PREFIX", "/Library/bin"}, {"OSGEO4W_ROOT", "/bin"}, {"PATH", ""}};
    Path path;
    for (int i = 0; i < COUNT_OF(places); i++) {
        if (!find_within(system_setting(places[i][0]), places[i][1], stem, &path)) continue;
        /* The DLLs that it needs are beside it. */
        HMODULE library = LoadLibraryExW(wide_path(path.text).text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
        if (!library) error_set(error, ERROR_SYSTEM, "%s: Windows error %lu", path.text, GetLastError());
        return library;
    }
    error_set(error, ERROR_SYSTEM, "there is no %s*.dll on the PATH", stem);
    return NULL;
}

/* It is asked for often, and searching is slow, so the last is remembered. */
void *library_open(const char *name, Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static const char *last_name;
    static HMODULE last;
    pthread_mutex_lock(&lock);
    if (!last || !text_equal(name, last_name)) last = load(last_name = name, error);
    HMODULE library = last;
    pthread_mutex_unlock(&lock);
    return library;
}

bool library_find(void *library, const char *name, void *function, Error *error) {
    const FARPROC address = GetProcAddress(library, name);
    memcpy(function, &address, sizeof address);
    return address || fail_system(error, "it has no function %s", name);
}
