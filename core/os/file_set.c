#include "core/os/file_set.h"

#include <search.h>
#include <sys/stat.h>

typedef struct {
    dev_t device;
    ino_t inode;
    FileSetEntry entry;
} Member;

static int by_identity(const void *first, const void *second) {
    const Member *a = first, *b = second;
    if (a->device != b->device) return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

static bool identify(const char *path, Member *member) {
    struct stat status;
    if (stat(path, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) return false;
    *member = (Member){.device = status.st_dev, .inode = status.st_ino};
    return true;
}

static FileSetEntry *entry_of(const FileSet *set, const Member *wanted) {
    Member *const *found = tfind(wanted, &set->tree, by_identity);
    return found ? &(*found)->entry : NULL;
}

bool file_set_add(FileSet *set, const char *path, Error *error) {
    Member wanted;
    if (!identify(path, &wanted)) return true;
    FileSetEntry *known = entry_of(set, &wanted);
    if (known) {
        known->times_added++;
        return true;
    }
    wanted.entry = (FileSetEntry){arena_copy_text(&set->arena, path, error), 1};
    Member *member = wanted.entry.path ? arena_new(&set->arena, 1, sizeof *member, error) : NULL;
    if (!member) return false;
    *member = wanted;
    return tsearch(member, &set->tree, by_identity) || fail_system(error, "out of memory");
}

const FileSetEntry *file_set_find(const FileSet *set, const char *path) {
    Member wanted;
    return identify(path, &wanted) ? entry_of(set, &wanted) : NULL;
}

static void leave_to_arena(void *member) {}

void file_set_free(FileSet *set) {
    tdestroy(set->tree, leave_to_arena);
    set->tree = NULL;
    arena_free(&set->arena);
}
