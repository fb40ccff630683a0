#include "core/fingerprint.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/os/parallel.h"
#include "core/script/keys.h"

#include <stdatomic.h>

static uint64_t hash_group(const KeyGroup *group, const char *values);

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

static uint64_t hash_list(const KeyGroup *group, const List *list) {
    uint64_t hash = 0;
    for (int i = 0; i < list->count; i++)
        hash = hash_add(hash, hash_group(group, (const char *)list->items + (size_t)i * group->size));
    return hash;
}

/* 0 for a key at its default. */
static uint64_t hash_key(const Key *key, const void *member) {
    switch (key->type) {
    case KEY_NUMBER: return hash_numbers(key, member, 1);
    case KEY_NUMBERS: return hash_numbers(key, member, key->count);
    case KEY_WHOLE:
    case KEY_COLOR:
    case KEY_CHOICE: return hash_numbers(key, &(double){*(const int *)member}, 1);
    case KEY_BOOLEAN: return hash_numbers(key, &(double){*(const bool *)member}, 1);
    case KEY_TEXT: return text_equal(key->name, "$schema") ? 0 : hash_text(*(const char *const *)member);
    case KEY_FILE: return *(const char *const *)member != NULL;
    case KEY_GROUP: return hash_group(key->group, member);
    case KEY_OPTION:
        return *(const void *const *)member ? hash_list(key->group, &(List){*(const void *const *)member, 1}) : 0;
    case KEY_LIST: return hash_list(key->group, member);
    }
    return 0;
}

/* A sum, so that neither the order of the table nor a key added to it later makes a difference. */
static uint64_t hash_group(const KeyGroup *group, const char *values) {
    uint64_t sum = 0;
    for (const Key *key = group->keys; key < group->keys + group->count; key++) {
        const uint64_t hash = hash_key(key, values + key->offset);
        if (hash) sum += hash_add(hash_text(key->name), hash);
    }
    return sum;
}

typedef struct {
    const Terrain *terrain;
    _Atomic uint64_t sum;
} HeightHashing;

static void hash_rows(void *context, int first, int end) {
    HeightHashing *job = context;
    const int columns = job->terrain->columns;
    job->sum += hash_add_bytes((uint64_t)first, job->terrain->heights + grid_index(0, first, columns),
                               grid_size(columns, end - first) * sizeof(float));
}

bool scene_fingerprint(const Scene *scene, int threads, uint64_t *fingerprint, Error *error) {
    enum { ROWS_AT_ONCE = 64 };
    const Terrain *terrain = &scene->terrain;
    HeightHashing heights = {.terrain = terrain};
    if (!parallel_for(threads, terrain->rows, ROWS_AT_ONCE, hash_rows, &heights, error)) return false;
    const double shape[] = {terrain->columns, terrain->rows, terrain->cell_x, terrain->cell_z};
    *fingerprint =
        hash_add(hash_add_bytes(heights.sum + scene->flight.file_hash + scenery_hash(&scene->scenery, &scene->script),
                                shape, sizeof shape),
                 hash_group(&SCRIPT_KEYS, (const char *)&scene->script));
    return true;
}
