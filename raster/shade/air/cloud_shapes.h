/* What the field of clouds is built from. Both repeat. */
#pragma once

#include "raster/shade/air/cloud_field.h"

/* The clouds from above: the signed distance to their outlines, in voxels, by [z][x]. */
typedef struct {
    float distance[FIELD_SIDE][FIELD_SIDE];
} CloudPlan;

void cloud_plan_draw(CloudPlan *plan, double cover, uint64_t seed);

/* 0 on the crown of a lump, and up to 1 in the creases between them, by [y][z][x]. */
typedef struct {
    float depth[BILLOW_SIDE][BILLOW_SIDE][BILLOW_SIDE];
} Billows;

void billows_heap(Billows *billows, uint64_t seed);

/* Fills the field's billows. */
void billows_pack(const Billows *billows, const float sun[3], CloudField *field);
