/* Going through a script's values by the table of keys. */
#pragma once

#include "core/base/error.h"
#include "core/script/keys.h"
#include "core/script/script.h"

/* The structs of `key->group` that a member holds: none for a plain value, or for an option that is left out. */
List key_children(const Key *key, const void *member);

static inline const char *key_child(const Key *key, List children, int index) {
    return (const char *)children.items + (size_t)index * key->group->size;
}

/* Of a plain value, and 0 at its default. A file counts only as being named. Frames on users' disks carry
 * these hashes, so they never change. */
uint64_t key_hash_value(const Key *key, const void *member);

/* What a key adds to the hash of its group. That is a sum, so that neither the order of the table nor a key
 * added to it later makes a difference. */
uint64_t key_hash_term(const Key *key, uint64_t value_hash);

/* Returning false ends the visit with that failure. */
typedef bool FileVisitor(void *context, const char *path, Error *error);

/* Visits each file that the script names, as often as it does. */
bool script_visit_files(const Script *script, FileVisitor *visit, void *context, Error *error);
