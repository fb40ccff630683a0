#include "core/os/file_set.h"

#include "core/os/native.h"

#include <search.h>

typedef struct {
    uint64_t device, number;
    FileSetEntry entry;
} Member;

static int by_identity(const void *first, const void *second) {
    const Member *a = first, *b = second;
    if (a->device != b->device) return a->device < b->device ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static bool identify(const char *path, Member *member) {
    FileFacts facts;
    if (!native_facts(path, &facts) || facts.kind == FILE_SPECIAL) return false;
    *member = (Member){.device = facts.device, .number = facts.number};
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

void file_set_free(FileSet *set) {
    while (set->tree)
        tdelete(*(Member **)set->tree, &set->tree, by_identity);
    arena_free(&set->arena);
}
