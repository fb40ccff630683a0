#include "raster/shade/air/cloud_store.h"

#include "core/base/hash.h"
#include "core/os/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct SharedField {
    CloudField field; /* first, so that a pointer to it is one to the whole */
    uint64_t recipe;
    atomic_int users;
} SharedField;

void cloud_store_init(CloudStore *store) {
    store->latest = NULL;
    monitor_init(&store->monitor);
}

void cloud_store_free(CloudStore *store) {
    cloud_field_release((CloudField *)store->latest);
    monitor_destroy(&store->monitor);
}

void cloud_field_release(const CloudField *field) {
    SharedField *shared = (SharedField *)field;
    if (shared && --shared->users == 0) free(shared);
}

const CloudField *cloud_store_get(CloudStore *store, const CloudRecipe *recipe, MakeCloudField *make, Error *error) {
    const uint64_t hash = hash_add_bytes(0, recipe, sizeof *recipe);
    monitor_enter(&store->monitor);
    SharedField *shared = store->latest && store->latest->recipe == hash ? store->latest : NULL;
    if (shared) shared->users++;
    monitor_leave(&store->monitor);
    if (shared) return &shared->field;

    /* Outside the lock, so that frames with different suns are lit side by side. */
    shared = memory_new_bulk(1, sizeof *shared, error);
    if (!shared || !make(&shared->field, recipe, error)) {
        free(shared);
        return NULL;
    }
    shared->recipe = hash;
    atomic_init(&shared->users, 2); /* the caller and the store */
    monitor_enter(&store->monitor);
    SharedField *former = store->latest;
    store->latest = shared;
    monitor_leave(&store->monitor);
    cloud_field_release((CloudField *)former);
    return &shared->field;
}
