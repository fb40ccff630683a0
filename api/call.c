#include "api/call.h"

#include "core/os/memory.h"

#include <string.h>

struct overfly_log {
    Error error;
    Note *warnings;
    int warning_count;
};

overfly_log *overfly_log_new(void) {
    Error ignored;
    return memory_new(1, sizeof(overfly_log), &ignored);
}

void overfly_log_free(overfly_log *log) {
    if (log) free(log->warnings);
    free(log);
}

const char *overfly_log_error(const overfly_log *log) {
    return log ? log->error.message : "";
}

int overfly_log_warning_count(const overfly_log *log) {
    return log ? log->warning_count : 0;
}

const char *overfly_log_warning(const overfly_log *log, int index) {
    return index >= 0 && index < overfly_log_warning_count(log) ? log->warnings[index].text : NULL;
}

void call_begin(Call *call) {
    *call = (Call){.callers_mode = thread_mode_standard(), .callers_watch = watched_get()};
    watched_set((Watched){0});
}

static bool report(void *context, const WatchReport *now) {
    const Onlooker *onlooker = context;
    return onlooker->on_progress(onlooker->progress_context, &(overfly_progress){now->stage, now->share, now->seconds});
}

static bool is_cancelled(void *context) {
    const Onlooker *onlooker = context;
    return onlooker->is_cancelled(onlooker->cancel_context);
}

bool call_watch(Call *call, Onlooker onlooker) {
    call->onlooker = onlooker;
    call->watch = (Watch){onlooker.on_progress ? report : NULL, onlooker.is_cancelled ? is_cancelled : NULL,
                          .context = &call->onlooker};
    return call->is_watched = watch_start(&call->watch, &call->error);
}

static overfly_status status_of(ErrorKind kind) {
    switch (kind) {
    case ERROR_NONE: return OVERFLY_OK;
    case ERROR_STOPPED: return OVERFLY_CANCELLED;
    case ERROR_INPUT: return OVERFLY_BAD_INPUT;
    default: return OVERFLY_SYSTEM_FAILED;
    }
}

bool call_add_warnings(Call *call, const Notes *notes) {
    for (int i = 0; i < notes->count; i++) {
        if (notes->items[i].kind != NOTE_WARNING) continue;
        Note *warnings = memory_grow(call->warnings, (size_t)call->warning_count, sizeof *warnings, &call->error);
        if (!warnings) return false;
        call->warnings = warnings;
        warnings[call->warning_count++] = notes->items[i];
    }
    return !notes->out_of_memory || fail_system(&call->error, "out of memory");
}

overfly_status call_end(Call *call, bool ok, overfly_log *log) {
    if (call->is_watched) watch_stop(&call->watch);
    watched_set(call->callers_watch);
    if (call_add_warnings(call, &call->notes) && ok) call->error = (Error){0};
    notes_free(&call->notes);
    free(log ? log->warnings : call->warnings);
    if (log) *log = (overfly_log){call->error, call->warnings, call->warning_count};
    thread_mode_restore(&call->callers_mode);
    return status_of(call->error.kind);
}

bool call_take_struct(void *own, size_t own_size, const void *given, const char *name, Error *error) {
    enum { LARGEST_STRUCT = 4096 };
    memset(own, 0, own_size);
    if (!given) return true;
    const size_t size = *(const size_t *)given;
    if (size < sizeof size || size > LARGEST_STRUCT)
        return fail_input(error, "%s: struct_size is %zu; set it to sizeof(%s)", name, size, name);
    for (size_t at = own_size; at < size; at++)
        if (((const char *)given)[at])
            return fail_input(error, "%s: it sets a member that is newer than this library, which is version %s", name,
                              overfly_version());
    memcpy(own, given, size < own_size ? size : own_size);
    return true;
}
