#include "core/os/process.h"

#include "core/os/native.h"
#include "core/os/stream.h"
#include "core/os/system.h"

#include <string.h>

bool program_find(const char *name, Path *path) {
    Error too_long;
    if (path_name(name) != name) return path_format(path, &too_long, "%s", name) && native_is_program(name);
    for (const char *folder = system_setting("PATH"); folder && *folder;) {
        const int length = (int)strcspn(folder, PATH_LIST_SEPARATOR);
        if (length && path_format(path, &too_long, "%.*s/%s" PROGRAM_EXTENSION, length, folder, name) &&
            native_is_program(path->text))
            return true;
        folder += length + (folder[length] != '\0');
    }
    return false;
}

void process_last_words(const Process *process, char *text, size_t size) {
    stream_last_words(process->log, text, size);
}

void process_free(Process *process) {
    if (!process->started) return;
    process_finish(process, 0);
    fclose(process->log);
    *process = (Process){0};
}
