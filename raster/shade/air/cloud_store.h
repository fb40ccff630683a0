/* Keeps the latest field of clouds for the frames that follow. */
#pragma once

#include "core/os/thread.h"
#include "raster/shade/air/cloud_field.h"

typedef struct {
    Monitor monitor; /* guards `latest` */
    struct SharedField *latest;
} CloudStore;

void cloud_store_init(CloudStore *store);
void cloud_store_free(CloudStore *store);

/* Any thread may call it. Release the result with cloud_field_release, which takes NULL too. NULL on failure. */
const CloudField *cloud_store_get(CloudStore *store, const CloudRecipe *recipe, MakeCloudField *make, Error *error);
void cloud_field_release(const CloudField *field);
