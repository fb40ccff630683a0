#include "core/script/override.h"

#include "core/base/text.h"
#include "core/script/keys.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char name[64];
    int index; /* or -1 if the name is not a number */
} Segment;

static bool key_is_list(const Key *key) {
    return key && key->type == KEY_LIST;
}

/* An object that true or false may stand for. */
static bool key_is_switch(const Key *key) {
    return key && key->type == KEY_OPTION && key->or_boolean;
}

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

/* The keys of what stands at `segment` in a value whose own are `group`; a list and its entries share theirs. */
static const KeyGroup *group_at(const KeyGroup *group, const cJSON *parent, const Segment *segment) {
    if (!group || cJSON_IsArray(parent)) return group;
    const Key *key = key_find(group, segment->name);
    return key ? key->group : NULL;
}

/* The keys that a bare value or an array stands for, or NULL if it is not a short form. */
static const char *short_form_of(const KeyGroup *group, const cJSON *value) {
    if (!group || !group->short_form || cJSON_IsObject(value)) return NULL;
    if (group->list_form && cJSON_IsArray(value)) return group->list_form;
    if (group->color_form && cJSON_IsString(value) && value->valuestring[0] == '#') return group->color_form;
    int names = 0;
    for (int i = 0; i < group->count; i++)
        names += key_list_has(group->short_form, group->keys[i].name);
    const bool fits = names == 1 ? !cJSON_IsArray(value) : cJSON_IsArray(value) && cJSON_GetArraySize(value) == names;
    return fits ? group->short_form : NULL;
}

/* NULL if memory runs out. */
static cJSON *spell_out(const KeyGroup *group, const char *form, const cJSON *value) {
    const cJSON *item = strchr(form, ' ') ? value->child : value;
    cJSON *object = cJSON_CreateObject();
    for (const Key *key = group->keys; object && key < group->keys + group->count; key++) {
        if (!key_list_has(form, key->name)) continue;
        cJSON *copy = cJSON_Duplicate(item, true);
        if (!cJSON_AddItemToObject(object, key->name, copy)) {
            cJSON_Delete(copy);
            cJSON_Delete(object);
            return NULL;
        }
        item = item->next;
    }
    return object;
}

static bool apply(cJSON *parent, const char *cursor, Error *error) {
    const KeyGroup *group = &SCRIPT_KEYS;
    Segment segment, next;
    if (!take_segment(&cursor, &segment, error)) return false;
    for (;; segment = next) {
        cJSON *child;
        if (!find_child(parent, &segment, &child, error)) return false;
        if (*cursor == '=') return put_child(parent, &segment, child, parse_value(cursor + 1), error);
        if (!take_segment(&cursor, &next, error)) return false;
        const bool is_list = cJSON_IsObject(parent) && group && key_is_list(key_find(group, segment.name));
        const bool is_switch = cJSON_IsBool(child) && group && key_is_switch(key_find(group, segment.name));
        group = group_at(group, parent, &segment);
        const bool is_missing = !child || cJSON_IsNull(child) || is_switch;
        const char *form = is_missing || is_list || next.index >= 0 ? NULL : short_form_of(group, child);
        if (is_missing || form) {
            cJSON *made = form             ? spell_out(group, form, child)
                          : next.index < 0 ? cJSON_CreateObject()
                                           : cJSON_CreateArray();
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

bool override_touches(const char *assignment, const char *path) {
    Segment set, wanted;
    Error malformed; /* applying it says so */
    while (*assignment != '=' && *path)
        if (!take_segment(&assignment, &set, &malformed) || !take_segment(&path, &wanted, &malformed) ||
            !text_equal(set.name, wanted.name))
            return false;
    return true;
}

void override_withdraw_advice(cJSON *advice, const char *assignment) {
    Segment segment;
    Error malformed; /* applying it says so */
    for (cJSON *child; take_segment(&assignment, &segment, &malformed); advice = child) {
        if (!find_child(advice, &segment, &child, &malformed) || !child) return;
        if (*assignment != '=') continue;
        if (cJSON_IsObject(advice)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(advice, child));
        } else { /* an entry is emptied, so that the others keep their places */
            cJSON_Delete(child->child);
            child->child = NULL;
        }
        return;
    }
}

static bool is_contradicted(const KeyGroup *group, const Key *key, const cJSON *object) {
    for (const cJSON *item = object->child; item; item = item->next) {
        const Key *other = cJSON_IsNull(item) ? NULL : key_find(group, item->string);
        if (other && (key_contradicts(key, other) || key_contradicts(other, key))) return true;
    }
    return false;
}

static void displace(const KeyGroup *group, cJSON *value, const cJSON *advice) {
    if (cJSON_IsArray(value) && cJSON_IsArray(advice)) {
        const cJSON *advised = advice->child;
        for (cJSON *entry = value->child; entry && advised; entry = entry->next, advised = advised->next)
            displace(group, entry, advised);
    }
    if (!cJSON_IsObject(value) || !cJSON_IsObject(advice)) return;
    for (const cJSON *advised = advice->child; advised; advised = advised->next) {
        const Key *key = key_find(group, advised->string);
        if (is_contradicted(group, key, value))
            cJSON_DeleteItemFromObjectCaseSensitive(value, key->name);
        else if (key->group)
            displace(key->group, cJSON_GetObjectItemCaseSensitive(value, key->name), advised);
    }
}

void override_displace_advice(cJSON *script, const cJSON *advice) {
    displace(&SCRIPT_KEYS, script, advice);
}
