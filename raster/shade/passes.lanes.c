/* The passes beside colour, from one sample at the centre of each pixel. */
#include "raster/shade/shade_job.h"
#include "raster/shade/solids.lanes.h"

INLINE void store_depths(Target image, const View *view, int x, int y, vfloat depths) {
    float values[LANES];
    vf_store(values, depths);
    for (int dy = 0; dy < min_int(VECTOR_ROWS, view->height - y); dy++)
        memcpy((float *)target_row(image, y + dy) + x, values + dy * BLOCK_SIDE,
               (size_t)min_int(BLOCK_SIDE, view->width - x) * sizeof(float));
}

INLINE vvec3 ground_normal(const ShadeJob *job, vvec3 ray, Sight sight) {
    const vfloat w = depth_of(sight.q);
    vvec3 normal = vvec3_of(0, 1, 0);
    if (job->normals) {
        const Facet facet = facet_at(job->terrain, locate(job->view, job->terrain, point_at(job->view, ray, w)));
        normal = facet_normal(job->normals, &facet);
    }
    if (has_land_normals(job)) {
        const LandPlace place = place_of_land_normals(job, ray, w, sees(sight, SEES_GROUND));
        const LandTriangle triangle = land_triangle(job->land, LAND_NORMALS, &place);
        normal = vvec3_select(place.wanted, sum_normals(triangle.words, triangle.weights), normal);
    }
    return vvec3_normalize(normal);
}

INLINE vvec3 tree_normal(const TreeLayer *trees, size_t at) {
    const TreeBlock *block = &trees->blocks[at / BLOCK_SAMPLES];
    const size_t lane = at % BLOCK_SAMPLES;
    return vvec3_normalize(
        (vvec3){vf_load(block->color[0] + lane), vf_load(block->color[1] + lane), vf_load(block->color[2] + lane)});
}

/* It is 0 for sky. */
INLINE vvec3 normal_seen(const ShadeJob *job, size_t at, vvec3 ray, Sight sight) {
    vvec3 normal =
        vvec3_select(sees(sight, SEES_GROUND), ground_normal(job, ray, sight), solid_normal(job->view, sight, ray));
    if (vm_any(sees(sight, SEES_TREES)))
        normal = vvec3_select(sees(sight, SEES_TREES), tree_normal(&job->trees, at), normal);
    return normal;
}

static void store_vectors(Target image, const View *view, int x, int y, vvec3 vectors) {
    for (int dy = 0; dy < min_int(VECTOR_ROWS, view->height - y); dy++)
        for (int dx = 0; dx < min_int(BLOCK_SIDE, view->width - x); dx++) {
            const int lane = dy * BLOCK_SIDE + dx;
            const float vector[3] = {vectors.x[lane], vectors.y[lane], vectors.z[lane]};
            memcpy((float *)target_row(image, y + dy) + 3 * (x + dx), vector, sizeof vector);
        }
}

INLINE vint normal_pixels(vvec3 normal, Sight sight) {
    const vint rgb = vi_from_float(vf_min(normal.x * 127.5f + 128.0f, vf_splat(255))) |
                     vi_from_float(vf_min(normal.y * 127.5f + 128.0f, vf_splat(255))) << 8 |
                     vi_from_float(vf_min(normal.z * 127.5f + 128.0f, vf_splat(255))) << 16;
    return vi_select(sees(sight, SEES_SKY), vi_splat(0), rgb);
}

void OF_TIER(shade_passes)(const ShadeJob *job, const Target targets[PASS_COUNT]) {
    const Target depth = targets[PASS_DEPTH], normal = targets[PASS_NORMAL], vectors = targets[PASS_NORMAL_VECTOR];
    const Target classes = job->natural ? (Target){0} : targets[PASS_CLASS];
    const View *view = job->view;
    const DepthPlane *plane = job->planes;
    for (int y = plane->top; y < min_int(plane->top + plane->rows, view->height); y += VECTOR_ROWS)
        for (int x = plane->left; x < plane->left + plane->width; x += BLOCK_SIDE) {
            const vvec3 ray = rays_at(view, x, y, plane->offset);
            const size_t at = depth_index(plane, x - plane->left, y - plane->top);
            const Sight sight = with_trees(job, at, look_along(job, ray, vf_load(plane->q + at)));
            if (depth.pixels) store_depths(depth, view, x, y, depth_of(sight.q) - view->camera_w);
            if (normal.pixels || vectors.pixels) {
                const vvec3 seen = normal_seen(job, at, ray, sight);
                if (normal.pixels) store_pixels(normal, view, x, y, normal_pixels(seen, sight));
                if (vectors.pixels) store_vectors(vectors, view, x, y, seen);
            }
            if (classes.pixels)
                store_bytes(classes, view, x, y,
                            vi_select(sees(sight, SEES_SKY), vi_splat(CLASS_SKY), vi_splat(CLASS_GROUND)));
        }
}
