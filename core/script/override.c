#include "core/script/override.h"

#include "core/base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char name[64];
    int index; /* or -1 if the name is not a number */
} Segment;

static bool out_of_memory(Error *error) {
    return fail_system(error, "out of memory");
}

/* Takes the next part of a path off the front of `cursor`, which ends at the '='. */
static bool take_segment(const char **cursor, Segment *segment, Error *error) {
    const size_t length = strcspn(*cursor, ".[]=");
    if (length == 0 || length >= sizeof segment->name)
        return fail_input(error, "expected a key's path and a value, such as camera.fov_y=60");
    snprintf(segment->name, sizeof segment->name, "%.*s", (int)length, *cursor);
    const bool is_index = length <= 7 && strspn(segment->name, "0123456789") == length;
    segment->index = is_index ? (int)strtol(segment->name, NULL, 10) : -1;
    *cursor += length;
    *cursor += **cursor == ']';
    *cursor += (**cursor == '.' || **cursor == '[') && (*cursor)[1] != '=';
    return true;
}

static bool find_child(const cJSON *parent, const Segment *segment, cJSON **child, Error *error) {
    if (cJSON_IsObject(parent)) {
        *child = cJSON_GetObjectItemCaseSensitive(parent, segment->name);
        return true;
    }
    if (!cJSON_IsArray(parent))
        return fail_input(error, "\"%s\" cannot be set: what comes before it is a plain value", segment->name);
    const int count = cJSON_GetArraySize(parent);
    if (segment->index < 0 || segment->index > count)
        return fail_input(error, "\"%s\" is no place in a list of %d; count from 0", segment->name, count);
    *child = cJSON_GetArrayItem(parent, segment->index);
    return true;
}

/* Puts `value` in the place of `old`, which may be NULL. Takes ownership of `value`, on failure too. */
static bool put_child(cJSON *parent, const Segment *segment, cJSON *old, cJSON *value, Error *error) {
    bool ok = value != NULL;
    if (ok && cJSON_IsArray(parent)) {
        ok = old ? cJSON_ReplaceItemViaPointer(parent, old, value) : cJSON_AddItemToArray(parent, value);
    } else if (ok) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, old));
        ok = cJSON_AddItemToObject(parent, segment->name, value);
    }
    if (!ok) cJSON_Delete(value);
    return ok || out_of_memory(error);
}

static cJSON *parse_value(const char *text) {
    errno = 0;
    cJSON *value = cJSON_ParseWithOpts(text, NULL, true);
    return value || errno == ENOMEM ? value : cJSON_CreateString(text);
}

static bool apply(cJSON *parent, const char *cursor, Error *error) {
    Segment segment, next;
    if (!take_segment(&cursor, &segment, error)) return false;
    for (;; segment = next) {
        cJSON *child;
        if (!find_child(parent, &segment, &child, error)) return false;
        if (*cursor == '=') return put_child(parent, &segment, child, parse_value(cursor + 1), error);
        if (!take_segment(&cursor, &next, error)) return false;
        if (!child || cJSON_IsNull(child)) {
            cJSON *made = next.index < 0 ? cJSON_CreateObject() : cJSON_CreateArray();
            if (!put_child(parent, &segment, child, made, error)) return false;
            child = made;
        }
        parent = child;
    }
}

bool override_apply(cJSON *script, const char *assignment, Error *error) {
    enum { DEEPEST = 256 }; /* cJSON frees a tree by recursion */
    if (strcspn(assignment, "=") > DEEPEST) return fail_input(error, "--set: the key's path is too long");
    return apply(script, assignment, error) || fail_within(error, "--set %s", assignment);
}
