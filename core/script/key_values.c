#include "core/script/key_values.h"

#include "core/base/hash.h"

#include <math.h>

List key_children(const Key *key, const void *member) {
    switch (key->type) {
    case KEY_GROUP: return (List){member, 1};
    case KEY_OPTION: return (List){*(const void *const *)member, *(const void *const *)member != NULL};
    case KEY_LIST: return *(const List *)member;
    default: return (List){0};
    }
}

static uint64_t hash_numbers(const Key *key, const double *numbers, int count) {
    uint64_t hash = 0;
    for (int i = 0; i < count; i++)
        if (!isnan(numbers[i]) && numbers[i] != key->preset)
            hash += hash_add_bytes((uint64_t)i, &(double){numbers[i] + 0.0}, sizeof(double));
    return hash;
}

static uint64_t hash_text(const char *text) {
    return text ? hash_add_bytes(0, text, strlen(text)) : 0;
}

uint64_t key_hash_value(const Key *key, const void *member) {
    switch (key->type) {
    case KEY_NUMBER: return hash_numbers(key, member, 1);
    case KEY_NUMBERS: return hash_numbers(key, member, key->count);
    case KEY_WHOLE:
    case KEY_COLOR:
    case KEY_CHOICE: return hash_numbers(key, &(double){*(const int *)member}, 1);
    case KEY_BOOLEAN: return hash_numbers(key, &(double){*(const bool *)member}, 1);
    case KEY_TEXT: return hash_text(*(const char *const *)member);
    case KEY_FILE: return *(const char *const *)member != NULL;
    case KEY_FILES: return ((const PathList *)member)->count > 0;
    case KEY_GROUP:
    case KEY_OPTION:
    case KEY_LIST: break;
    }
    return 0;
}

uint64_t key_hash_term(const Key *key, uint64_t value_hash) {
    return value_hash ? hash_add(hash_text(key->name), value_hash) : 0;
}

static PathList files_named(const Key *key, const void *member) {
    if (key->type == KEY_FILES) return *(const PathList *)member;
    return (PathList){member, key->type == KEY_FILE && *(const char *const *)member};
}

static bool visit_group(const KeyGroup *group, const char *values, FileVisitor *visit, void *context, Error *error) {
    for (const Key *key = group->keys; key < group->keys + group->count; key++) {
        const void *member = values + key->offset;
        const PathList files = files_named(key, member);
        for (int i = 0; i < files.count; i++)
            if (!visit(context, files.names[i], error)) return false;
        const List children = key_children(key, member);
        for (int i = 0; i < children.count; i++)
            if (!visit_group(key->group, key_child(key, children, i), visit, context, error)) return false;
    }
    return true;
}

bool script_visit_files(const Script *script, FileVisitor *visit, void *context, Error *error) {
    return visit_group(&SCRIPT_KEYS, (const char *)script, visit, context, error);
}
