#include "raster/shade/air/cloud_shapes.h"

#include "core/base/hash.h"
#include "core/base/noise.h"
#include "core/base/numbers.h"

#define PLAN_REACH 26.0f /* from a cloud, beyond which the plan does not tell how far it is */

static float next_random(uint64_t *state) {
    *state = hash_add(*state, 1);
    return (float)(*state >> 40) * 0x1p-24f;
}

static void draw_disc(CloudPlan *plan, float x, float z, float radius, float reach) {
    const int around = (int)(radius + reach) + 1;
    for (int row = (int)z - around; row <= (int)z + around; row++)
        for (int column = (int)x - around; column <= (int)x + around; column++) {
            const float east = (float)column - x, north = (float)row - z;
            float *distance = &plan->distance[row & (FIELD_SIDE - 1)][column & (FIELD_SIDE - 1)];
            *distance = min_float(sqrtf(east * east + north * north) - radius, *distance);
        }
}

/* A cloud is a tower with lesser ones about its foot. */
static void draw_cloud(CloudPlan *plan, float x, float z, float radius, uint64_t *random) {
    draw_disc(plan, x, z, radius, PLAN_REACH);
    for (int i = 0; i < (int)radius; i++) {
        const float east = 2 * next_random(random) - 1, north = 2 * next_random(random) - 1;
        draw_disc(plan, x + 1.5f * radius * east, z + radius * north, radius * (0.3f + 0.45f * next_random(random)),
                  PLAN_REACH / 3);
    }
}

/* The distance that a share of the plan is within. */
static float distance_covering(const CloudPlan *plan, double cover) {
    enum { BINS = 2048, PER_VOXEL = 32 };
    int counts[BINS] = {0};
    for (int z = 0; z < FIELD_SIDE; z++)
        for (int x = 0; x < FIELD_SIDE; x++)
            counts[clamp_int((int)(plan->distance[z][x] * PER_VOXEL + BINS / 2.0f), 0, BINS - 1)]++;
    double wanted = cover * (FIELD_SIDE * FIELD_SIDE);
    int bin = 0;
    for (; bin < BINS - 1 && (counts[bin] < wanted || !counts[bin]); bin++)
        wanted -= counts[bin];
    return (float)((bin - BINS / 2.0 + wanted / max_int(counts[bin], 1)) / PER_VOXEL);
}

void cloud_plan_draw(CloudPlan *plan, double cover, uint64_t seed) {
    /* As in the sky, there are many small ones for each that is large, and they keep company. */
    static const struct {
        int spacing;
        float least, most; /* radii */
    } SIZES[] = {{64, 5, 11}, {32, 2, 7}, {16, -1, 4.5f}};
    enum { FLOCKS = 3 }; /* along a side */
    const float flocking = 5, closing = 2.5f;
    for (int z = 0; z < FIELD_SIDE; z++)
        for (int x = 0; x < FIELD_SIDE; x++)
            plan->distance[z][x] = PLAN_REACH;
    uint64_t random = seed;
    for (int i = 0; i < COUNT_OF(SIZES); i++)
        for (int top = 0; top < FIELD_SIDE; top += SIZES[i].spacing)
            for (int left = 0; left < FIELD_SIDE; left += SIZES[i].spacing) {
                const float x = (float)left + (float)SIZES[i].spacing * next_random(&random);
                const float z = (float)top + (float)SIZES[i].spacing * next_random(&random);
                const float flock = noise_gradient(seed, x * FLOCKS / FIELD_SIDE, z * FLOCKS / FIELD_SIDE, FLOCKS);
                const float radius = (float)lerp(SIZES[i].least, SIZES[i].most, next_random(&random));
                draw_cloud(plan, x, z, radius + flocking * flock, &random);
            }
    /* More cover swells every cloud, so it can change without a jump. The last gaps need a push to close. */
    const float swelling = distance_covering(plan, cover) + closing * (float)smoothstep(0.85, 1, cover);
    for (int z = 0; z < FIELD_SIDE; z++)
        for (int x = 0; x < FIELD_SIDE; x++)
            plan->distance[z][x] -= swelling;
}

/* Lowers the depths to the square of the distance from a point, in units of `reach`. */
static void add_lump(Billows *lumps, const float centre[3], int reach) {
    for (int y = (int)centre[1] - reach + 1; y <= (int)centre[1] + reach; y++)
        for (int z = (int)centre[2] - reach + 1; z <= (int)centre[2] + reach; z++)
            for (int x = (int)centre[0] - reach + 1; x <= (int)centre[0] + reach; x++) {
                const float east = (float)x - centre[0], up = (float)y - centre[1], north = (float)z - centre[2];
                float *depth = &lumps->depth[y & (BILLOW_SIDE - 1)][z & (BILLOW_SIDE - 1)][x & (BILLOW_SIDE - 1)];
                *depth = min_float((east * east + up * up + north * north) * (1 / (float)(reach * reach)), *depth);
            }
}

/* Worley's noise: a point in each cube of so many voxels. */
static void heap_lumps(Billows *lumps, int cube, uint64_t *random) {
    const int side = BILLOW_SIDE / cube;
    for (int i = 0; i < BILLOW_SIDE * BILLOW_SIDE * BILLOW_SIDE; i++)
        lumps->depth[i / (BILLOW_SIDE * BILLOW_SIDE)][i / BILLOW_SIDE % BILLOW_SIDE][i % BILLOW_SIDE] = 1;
    for (int i = 0; i < side * side * side; i++) {
        const int corner[3] = {i % side, i / side % side, i / (side * side)};
        float centre[3];
        for (int axis = 0; axis < 3; axis++)
            centre[axis] = ((float)corner[axis] + next_random(random)) * (float)cube;
        add_lump(lumps, centre, cube * 7 / 8);
    }
}

void billows_heap(Billows *billows, uint64_t seed) {
    const float small_share = 0.33f;
    Billows small;
    heap_lumps(billows, 8, &seed);
    heap_lumps(&small, 4, &seed);
    for (int y = 0; y < BILLOW_SIDE; y++)
        for (int z = 0; z < BILLOW_SIDE; z++)
            for (int x = 0; x < BILLOW_SIDE; x++)
                billows->depth[y][z][x] += small_share * (small.depth[y][z][x] - billows->depth[y][z][x]);
}

static float billow_at(const Billows *billows, int x, int y, int z) {
    return billows->depth[y & (BILLOW_SIDE - 1)][z & (BILLOW_SIDE - 1)][x & (BILLOW_SIDE - 1)];
}

static uint32_t byte_of(float share) {
    return (uint32_t)(min_float(max_float(share, 0), 1) * 255 + 0.5f);
}

static uint32_t billow_bytes(const Billows *billows, const float sun[3], int x, int y, int z) {
    const float rise = sun[0] * (billow_at(billows, x + 1, y, z) - billow_at(billows, x - 1, y, z)) +
                       sun[1] * (billow_at(billows, x, y + 1, z) - billow_at(billows, x, y - 1, z)) +
                       sun[2] * (billow_at(billows, x, y, z + 1) - billow_at(billows, x, y, z - 1));
    return byte_of(billow_at(billows, x, y, z)) | byte_of(0.5f - rise) << 8;
}

void billows_pack(const Billows *billows, const float sun[3], CloudField *field) {
    for (int z = 0; z <= BILLOW_SIDE; z++)
        for (int x = 0; x <= BILLOW_SIDE; x++) {
            uint32_t word = billow_bytes(billows, sun, x, 0, z) << 16;
            for (int y = 0; y < BILLOW_SIDE; y++)
                field->billows[y][z][x] = word = word >> 16 | billow_bytes(billows, sun, x, y + 1, z) << 16;
        }
}
