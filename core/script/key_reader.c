#include "core/script/key_reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/file.h"
#include "core/os/path.h"
#include "core/script/key_errors.h"
#include "core/script/script.h"

#include <assert.h>
#include <stdio.h>

typedef struct {
    const char *script_path;
    Arena *arena;
    Error *error;
} Reader;

static bool read_group(const Reader *reader, const KeyGroup *group, const cJSON *json, const KeyPlace *place,
                       char *target);

static void set_defaults(const KeyGroup *group, char *target) {
    for (const Key *key = group->keys; key < group->keys + group->count; key++) {
        void *member = target + key->offset;
        switch (key->type) {
        case KEY_NUMBER: *(double *)member = key->preset; break;
        case KEY_WHOLE:
        case KEY_COLOR:
        case KEY_CHOICE: *(int *)member = (int)key->preset; break;
        case KEY_BOOLEAN: *(bool *)member = key->preset != 0; break;
        case KEY_NUMBERS:
            for (int i = 0; i < key->count; i++)
                ((double *)member)[i] = key->preset;
            break;
        case KEY_GROUP: set_defaults(key->group, member); break;
        default: break; /* pointers and lists start zeroed */
        }
    }
}

static int find_choice(const Key *key, const char *word) {
    for (int i = 0; key->choices[i]; i++)
        if (text_equal(key->choices[i], word)) return i;
    return NOT_GIVEN;
}

static bool read_number(const Key *key, const cJSON *json, const KeyPlace *place, double *number, Error *error) {
    const bool is_switch = key->or_boolean && cJSON_IsBool(json);
    if (!cJSON_IsNumber(json) && !is_switch) return key_fail_type(key, json, place, error);
    const double value = is_switch ? cJSON_IsTrue(json) : json->valuedouble;
    const KeyRange range = key->range;
    if (key->choices && find_choice(key, text_of_number(value).text) == NOT_GIVEN)
        return key_fail_choice(key, text_of_number(value).text, place, error);
    if (value < range.low || value > range.high || (range.above_low && value == range.low))
        return key_fail_range(key, value, place, error);
    if (key->type == KEY_WHOLE && value != floor(value)) return key_fail_type(key, json, place, error);
    *number = value;
    return true;
}

static bool read_numbers(const Key *key, const cJSON *json, const KeyPlace *place, double *numbers, Error *error) {
    const bool is_array = cJSON_IsArray(json);
    if (is_array ? cJSON_GetArraySize(json) != key->count : !key->one_for_all)
        return key_fail_type(key, json, place, error);
    const Key element = {.type = KEY_NUMBER, .range = key->range};
    for (int i = 0; i < key->count; i++) {
        const bool ok = is_array ? read_number(&element, cJSON_GetArrayItem(json, i), &(KeyPlace){place, .index = i},
                                               &numbers[i], error)
                                 : read_number(key, json, place, &numbers[i], error);
        if (!ok) return false;
    }
    return true;
}

static bool read_color(const Key *key, const cJSON *json, const KeyPlace *place, int *color, Error *error) {
    const int choice = key->choices && cJSON_IsString(json) ? find_choice(key, json->valuestring) : NOT_GIVEN;
    if (choice != NOT_GIVEN) {
        *color = -1 - choice;
        return true;
    }
    const char *text = cJSON_IsString(json) && json->valuestring[0] == '#' ? json->valuestring + 1 : "";
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 3)) return key_fail_type(key, json, place, error);
    const int value = (int)strtol(text, NULL, 16);
    *color = digits == 6 ? value : ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    return true;
}

static bool read_text(const Reader *reader, const Key *key, const cJSON *json, const KeyPlace *place,
                      const char **text) {
    if (key->or_whole && !cJSON_IsString(json)) {
        double number = 0;
        return read_number(&(Key){.type = KEY_WHOLE, .range = key->range}, json, place, &number, reader->error) &&
               (*text = arena_copy_text(reader->arena, text_of_number(number).text, reader->error));
    }
    if (!cJSON_IsString(json)) return key_fail_type(key, json, place, reader->error);
    if (!*json->valuestring) return key_fail(place, reader->error, "must not be empty");
    Path path;
    if (key->type == KEY_FILE && !path_beside(&path, reader->script_path, json->valuestring, reader->error))
        return fail_within(reader->error, "%s", key_path(place).text);
    if (key->type == KEY_FILE && file_kind(path.text) == FILE_MISSING && file_kind(json->valuestring) == FILE_REGULAR)
        return key_fail(place, reader->error,
                        "there is no %s; a path is relative to the script, not to the working folder", path.text);
    *text = arena_copy_text(reader->arena, key->type == KEY_FILE ? path.text : json->valuestring, reader->error);
    return *text != NULL;
}

static bool read_files(const Reader *reader, const Key *key, const cJSON *json, const KeyPlace *place, PathList *list) {
    const Key file = {.type = KEY_FILE};
    const bool is_list = cJSON_IsArray(json);
    if (!is_list && !cJSON_IsString(json)) return key_fail_type(key, json, place, reader->error);
    const int count = is_list ? cJSON_GetArraySize(json) : 1;
    if (count == 0) return key_fail(place, reader->error, "the list names no file");
    const char **names = arena_new(reader->arena, (size_t)count, sizeof *names, reader->error);
    if (!names) return false;
    *list = (PathList){names, count};
    if (!is_list) return read_text(reader, &file, json, place, names);
    int index = 0;
    for (const cJSON *item = json->child; item; item = item->next, index++)
        if (!read_text(reader, &file, item, &(KeyPlace){place, .index = index}, &names[index])) return false;
    return true;
}

static bool read_list(const Reader *reader, const Key *key, const cJSON *json, const KeyPlace *place, List *list) {
    if (!cJSON_IsArray(json)) return key_fail_type(key, json, place, reader->error);
    const int count = cJSON_GetArraySize(json);
    if (count < key->count) return key_fail(place, reader->error, "needs at least %d of them", key->count);
    if (count > MAX_STEPS) return key_fail(place, reader->error, "has %d entries; the limit is 1,000,000", count);

    char *items = arena_new(reader->arena, (size_t)count, key->group->size, reader->error);
    if (!items) return false;
    *list = (List){items, count};
    int index = 0;
    for (const cJSON *item = json->child; item; item = item->next, items += key->group->size)
        if (!read_group(reader, key->group, item, &(KeyPlace){place, .index = index++}, items)) return false;
    return true;
}

static bool read_option(const Reader *reader, const Key *key, const cJSON *json, const KeyPlace *place, void **option) {
    static const cJSON no_keys = {.type = cJSON_Object};
    if (key->or_boolean && cJSON_IsFalse(json)) return true;
    if (key->or_boolean && cJSON_IsTrue(json)) json = &no_keys;
    if (key->or_boolean && !key->group->short_form && !cJSON_IsObject(json))
        return key_fail(place, reader->error, "expected true, false or an object, such as %s", key->group->example);
    *option = arena_new(reader->arena, 1, key->group->size, reader->error);
    return *option && read_group(reader, key->group, json, place, *option);
}

static bool read_key(const Reader *reader, const Key *key, const cJSON *json, const KeyPlace *place, char *target) {
    void *member = target + key->offset;
    Error *error = reader->error;
    switch (key->type) {
    case KEY_NUMBER: return read_number(key, json, place, member, error);
    case KEY_NUMBERS: return read_numbers(key, json, place, member, error);
    case KEY_WHOLE: {
        double number = 0;
        if (!read_number(key, json, place, &number, error)) return false;
        *(int *)member = (int)number;
        return true;
    }
    case KEY_BOOLEAN:
        *(bool *)member = cJSON_IsTrue(json);
        return cJSON_IsBool(json) || key_fail_type(key, json, place, error);
    case KEY_CHOICE:
        if (!cJSON_IsString(json)) return key_fail_type(key, json, place, error);
        *(int *)member = find_choice(key, json->valuestring);
        return *(int *)member != NOT_GIVEN || key_fail_choice(key, json->valuestring, place, error);
    case KEY_COLOR: return read_color(key, json, place, member, error);
    case KEY_TEXT:
    case KEY_FILE: return read_text(reader, key, json, place, member);
    case KEY_FILES: return read_files(reader, key, json, place, member);
    case KEY_GROUP: return read_group(reader, key->group, json, place, member);
    case KEY_OPTION: return read_option(reader, key, json, place, member);
    case KEY_LIST: return read_list(reader, key, json, place, member);
    }
    return false;
}

/* [1, 2, 3] for {"x": 1, "y": 2, "z": 3}, or a bare value for an object with one main key. */
static bool read_short_form(const Reader *reader, const KeyGroup *group, const cJSON *json, const KeyPlace *place,
                            char *target) {
    if (!group->short_form) return key_fail_group(group, json, place, reader->error);
    const char *form = group->list_form && cJSON_IsArray(json) ? group->list_form : group->short_form;
    if (group->color_form && cJSON_IsString(json) && json->valuestring[0] == '#') form = group->color_form;
    const bool spread = strchr(form, ' ');
    int wanted = 0;
    for (int i = 0; i < group->count; i++)
        wanted += key_list_has(form, group->keys[i].name);
    if (spread && (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != wanted))
        return key_fail_group(group, json, place, reader->error);

    int index = 0;
    for (const Key *key = group->keys; key < group->keys + group->count; key++) {
        if (!key_list_has(form, key->name)) continue;
        if (!spread) return read_key(reader, key, json, place, target);
        if (!read_key(reader, key, cJSON_GetArrayItem(json, index), &(KeyPlace){place, .index = index}, target))
            return false;
        index++;
    }
    return true;
}

/* `given` has one bit for each key of the group. */
static bool check_companions(const KeyGroup *group, uint64_t given, const KeyPlace *place, Error *error) {
    for (int i = 0; i < group->count; i++) {
        const Key *key = &group->keys[i];
        if (!(given >> i & 1)) {
            if (key->required) return key_fail(place, error, "\"%s\" is missing", key->name);
            continue;
        }
        bool has_need = !key->needs;
        for (int j = 0; j < group->count; j++) {
            if (!(given >> j & 1)) continue;
            const char *other = group->keys[j].name;
            has_need = has_need || key_list_has(key->needs, other);
            if (key_contradicts(key, &group->keys[j]))
                return key_fail(place, error, "\"%s\" and \"%s\" cannot be used together", key->name, other);
        }
        if (!has_need) return key_fail_need(key, place, error);
    }
    return true;
}

static bool read_group(const Reader *reader, const KeyGroup *group, const cJSON *json, const KeyPlace *place,
                       char *target) {
    assert(group->count <= 64);
    set_defaults(group, target);
    if (!cJSON_IsObject(json)) return read_short_form(reader, group, json, place, target);

    uint64_t seen = 0, given = 0;
    for (const cJSON *item = json->child; item; item = item->next) {
        const KeyPlace item_place = {place, .name = item->string};
        int i = 0;
        while (i < group->count && !text_equal(group->keys[i].name, item->string))
            i++;
        if (i == group->count) return key_fail_unknown(group, &item_place, reader->error);
        if (seen >> i & 1) return key_fail(&item_place, reader->error, "this key is repeated");
        seen |= UINT64_C(1) << i;
        if (cJSON_IsNull(item)) continue;
        given |= UINT64_C(1) << i;
        if (!read_key(reader, &group->keys[i], item, &item_place, target)) return false;
    }
    return check_companions(group, given, place, reader->error);
}

bool keys_read(const KeyGroup *group, const cJSON *json, const KeyPlace *place, const char *script_path, void *target,
               Arena *arena, Error *error) {
    return read_group(&(Reader){script_path, arena, error}, group, json, place, target);
}
