#include "core/os/parts.h"

#include "core/os/native.h"
#include "core/os/system.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

struct Part {
    Path path;
    atomic_int descriptor; /* -1 until it is ours */
    Part *next;
};

static Part *parts;
static pthread_mutex_t parts_lock = PTHREAD_MUTEX_INITIALIZER;

static bool name_part(const char *target, Path *path) {
    Error too_long;
    const char *name = path_name(target);
    errno = ENAMETOOLONG;
    return path_format(path, &too_long, "%.*s.%s" PART_EXTENSION, (int)(name - target), target, name);
}

/* A part's name depends only on the file's, so writing the file again clears what a killed run left.
 * The price is that two live processes can meet in it; the second waits, then starts a new one. */
static int open_in_turn(const char *path) {
    for (;;) {
        const int descriptor = native_open_lockable(path, true);
        if (descriptor < 0) return -1;
        native_lock(descriptor, true);
        FileFacts held, named;
        const bool is_ours =
            native_descriptor_facts(descriptor, &held) && native_facts(path, &named) && held.number == named.number;
        /* ext4 flushes a file to disk on close once it has been truncated, so only when needed. */
        if (is_ours && (held.size == 0 || ftruncate(descriptor, 0) == 0)) return descriptor;
        close(descriptor);
        if (is_ours) return -1;
    }
}

/* Keeps errno. */
static void release(Part *part) {
    const int reason = errno;
    pthread_mutex_lock(&parts_lock);
    Part **link = &parts;
    while (*link != part)
        link = &(*link)->next;
    *link = part->next;
    pthread_mutex_unlock(&parts_lock);
    if (part->descriptor >= 0) close(part->descriptor);
    free(part);
    errno = reason;
}

Part *part_claim(const char *target) {
    Path path;
    Part *part = name_part(target, &path) ? malloc(sizeof *part) : NULL;
    if (!part) return NULL;
    pthread_mutex_lock(&parts_lock);
    *part = (Part){path, -1, parts};
    parts = part;
    pthread_mutex_unlock(&parts_lock);
    part->descriptor = open_in_turn(path.text);
    if (part->descriptor >= 0) return part;
    release(part);
    return NULL;
}

const char *part_path(const Part *part) {
    return part->path.text;
}

int part_descriptor(const Part *part) {
    return part->descriptor;
}

bool part_rename(Part *part, const char *target) {
    const bool ok = native_replace(part->path.text, target);
    if (ok)
        release(part);
    else
        part_remove(part);
    return ok;
}

void part_remove(Part *part) {
    const int reason = errno;
    native_remove(part->path.text);
    errno = reason;
    release(part);
}

bool part_remove_abandoned(const char *target) {
    Path path;
    const int descriptor = name_part(target, &path) ? native_open_lockable(path.text, false) : -1;
    if (descriptor < 0) return true;
    const bool ok = !native_lock(descriptor, false) || native_remove(path.text) || errno == ENOENT;
    close(descriptor);
    return ok;
}

void parts_remove_all(void) {
    const double time_to_claim =
        0.02; /* for a thread that has just begun to; any longer, and it is another process's */
    pthread_mutex_lock(&parts_lock);
    system_sleep(time_to_claim);
    for (const Part *part = parts; part; part = part->next)
        if (part->descriptor >= 0) native_remove(part->path.text);
}
