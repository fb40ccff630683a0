/* What each half does for the rest of this folder. Paths are UTF-8. A failure sets errno. No file that these open is
 * passed on to a child by chance. */
#pragma once

#include "core/os/file.h"
#include "core/os/path.h"

typedef struct {
    FileKind kind;
    uint64_t size;
    uint64_t device, number; /* together, which file it is */
} FileFacts;

/* Follows links. */
bool native_facts(const char *path, FileFacts *facts);

FILE *native_open_to_read(const char *path);
FILE *native_open_device(const char *path); /* to write */
FILE *native_open_scratch(void);

/* Calls `take` with each name, in any order, until it returns false. */
bool native_list(const char *folder, bool (*take)(void *context, const char *name), void *context);

bool native_make_folder(const char *path);
bool native_remove(const char *path);
bool native_replace(const char *from, const char *to);

/* Whether the system forbids following a link, such as a stranger's in /tmp, that it allows us to read. */
bool native_is_forbidden(const char *path);

/* A descriptor for writing that can be locked, or -1. It follows no link. Others may open, rename or remove the file.
 */
int native_open_lockable(const char *path, bool may_create);
bool native_descriptor_facts(int descriptor, FileFacts *facts);
int native_duplicate(int descriptor);

/* False only if another holds it: a file system without locks is still worth writing to. Closing releases it. */
bool native_lock(int descriptor, bool wait);

void native_attach(int descriptor, const void *bytes, size_t size);

bool native_is_program(const char *path);

/* Runs a program on these three files as its standard streams. ETIMEDOUT if it had to be ended. */
enum { STREAM_COUNT = 3 };
bool native_run(const char *const *arguments, FILE *streams[STREAM_COUNT], double patience, bool *has_failed);

bool native_set_variable(const char *name, const char *value);

/* For this thread and those that it starts, if the system can. */
void native_forbid_sockets(void);

/* Those that a thread may run on. */
typedef struct {
    bool is_known;
    uint64_t bits[16];
} Cores;

/* Keeps this thread, and those that it starts, to the core that it is on, if the system can. Returns what each of them
 * is to restore. */
Cores native_keep_to_core(void);
void native_restore_cores(const Cores *cores);

/* When a request to stop comes, `note` is called at once, perhaps as a signal handler, and then `act` on another
 * thread. */
bool native_watch_signals(void (*note)(int number), void (*act)(void));
void native_end_children(void);
void native_silence_errors(void);
_Noreturn void native_end_by_signal(int number);

/* Writes at most `room` bytes, and returns how many; or -1 if it is not UTF-16. It starts with its byte-order mark. */
ptrdiff_t native_utf8_from_utf16(Bytes text, char *utf8, size_t room);
