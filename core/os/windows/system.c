#include "core/os/system.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/native.h"
#include "core/os/process.h"
#include "core/os/thread.h"
#include "core/os/windows/wide.h"

int system_core_count(void) {
    DWORD_PTR allowed = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    const int cores =
        allowed == all ? (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS) : __builtin_popcountll(allowed);
    return clamp_int(cores, 1, MAX_THREADS);
}

/* A variable, as UTF-8. Each is converted once. */
typedef struct Setting {
    const char *name, *value;
    struct Setting *next;
} Setting;

const char *system_setting(const char *name) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Setting *settings;
    wchar_t wide_name[64];
    const wchar_t *wide =
        MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, COUNT_OF(wide_name)) ? _wgetenv(wide_name) : NULL;
    if (!wide || !*wide) return NULL;
    pthread_mutex_lock(&lock);
    Setting *setting = settings;
    while (setting && !text_equal(setting->name, name))
        setting = setting->next;
    if (!setting && (setting = malloc(sizeof *setting))) {
        *setting = (Setting){name, text_of_wide(wide), settings};
        settings = setting;
    }
    pthread_mutex_unlock(&lock);
    return setting ? setting->value : NULL;
}

bool native_set_variable(const char *name, const char *value) {
    return SetEnvironmentVariableA(name, value) || fail_as_windows_did();
}

/* Windows cannot take them from one thread. */
void native_forbid_sockets(void) {}

Cores native_keep_to_core(void) {
    return (Cores){0};
}

void native_restore_cores(const Cores *cores) {}

bool program_own_path(Path *path) {
    WidePath wide;
    return GetModuleFileNameW(NULL, wide.text, WIDE_PATH_LENGTH) > 0 && path_of_wide(wide.text, path);
}

double system_seconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

void system_sleep(double seconds) {
    Sleep((DWORD)(seconds * 1000));
}

/* free() cannot release a block that is aligned further. This build makes every wide move an unaligned one in any
 * case: see system.mk. */
void *system_allocate_bulk(size_t bytes) {
    return malloc(bytes);
}

int system_process_id(void) {
    return (int)GetCurrentProcessId();
}
