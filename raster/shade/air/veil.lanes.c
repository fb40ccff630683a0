/* Following the rays through a row of blocks' corners. A lane is a corner. */
#include "raster/shade/air/veil.lanes.h"

#include "raster/shade/air/cloud_ray.lanes.h"
#include "raster/shade/air/haze.lanes.h"
#include "raster/shade/air/sky.lanes.h"
#include "raster/view/view.lanes.h"

_Static_assert((int)VEIL_STRETCHES >= (int)MOST_CLOUD_STEPS, "every step may need a stretch");

#define FARTHEST_DEPTH 1e30f

/* Outside the band, and beside the blocks, there is nothing to follow a ray for. */
static void find_farthest(float farthest[VEIL_ROOM + 1], const VeilPlace *place, int row) {
    memset(farthest, 0, (VEIL_ROOM + 1) * sizeof *farthest);
    if (row * BLOCK_SIDE >= place->planes->rows) return;
    const size_t start = depth_index(place->planes, place->left, row * BLOCK_SIDE);
    for (int block = 0; block < place->blocks; block++) {
        vfloat least = vf_splat(INFINITY);
        for (int i = 0; i < place->plane_count; i++)
            for (int first = 0; first < BLOCK_SAMPLES; first += LANES)
                least = vf_min(vf_load(place->planes[i].q + start + block * BLOCK_SAMPLES + first), least);
        for (int apart = LANES / 2; apart > 0; apart /= 2)
            least = vf_min((vfloat)vi_permute((vint)least, vi_lane_numbers() ^ apart), least);
        farthest[block + 1] = least[0] > 0 ? min_float(depth_of(least)[0], FARTHEST_DEPTH) : FARTHEST_DEPTH;
    }
}

/* A vector of rays, and all that they have met. */
typedef struct {
    vvec3 ray;
    CloudRay it;
    CloudStep step;
    vfloat sum[VEIL_CHANNELS];
    vfloat nearest, last;
    vfloat length, silver; /* these and the glow are set with the first stretch */
    vvec3 glow;
    int first, count; /* its first corner, and how many stretches it has */
} Bundle;

INLINE void store_stretch(VeilStretch *stretch, const Bundle *bundle, vfloat from, vfloat to) {
    vf_store(stretch->from + bundle->first, from);
    vf_store(stretch->to + bundle->first, to);
#pragma GCC unroll 8
    for (int i = 0; i < VEIL_CHANNELS; i++)
        vf_store(stretch->sum[i] + bundle->first, bundle->sum[i]);
}

INLINE void add_stretch(VeilRow *row, Bundle *bundle, const Weather *weather) {
    const CloudStep *step = &bundle->step;
    const vmask meets = vf_less(vf_splat(0), step->opacity);
    if (!vm_any(meets)) return;
    if (!bundle->count) {
        bundle->length = vvec3_length(bundle->ray);
        bundle->glow = sky_along(&weather->sky, bundle->ray).glow;
        bundle->silver = silver_along(&weather->clouds, vvec3_scale(bundle->ray, 1.0f / bundle->length));
    }
    const vfloat w = bundle->it.w,
                 clearness = haze_clearness(&weather->haze, vvec3_scale(bundle->ray, w), bundle->length * w);
    const vvec3 color = behind_haze(cloud_color(&weather->clouds, step, bundle->silver), bundle->glow, clearness);
    const vfloat values[VEIL_CHANNELS] = {color.x, color.y, color.z, vf_splat(1), w};
#pragma GCC unroll 8
    for (int i = 0; i < VEIL_CHANNELS; i++)
        bundle->sum[i] = vf_select(meets, bundle->sum[i] + values[i] * step->opacity, bundle->sum[i]);
    const vfloat from = vf_select(meets, step->from, vf_splat(INFINITY));
    bundle->nearest = vf_min(from, bundle->nearest);
    bundle->last = vf_select(meets, w, bundle->last);
    store_stretch(&row->stretches[bundle->count++], bundle, from, w);
}

/* A stage at a time: each step of a ray waits on memory several times over, and the other bundles fill the waits. */
static void follow_bundles(VeilRow *row, const Weather *weather, Bundle **going, int count) {
    const Clouds *clouds = &weather->clouds;
    for (int number = 0; number < MOST_CLOUD_STEPS && count; number++) {
        for (int i = 0; i < count; i++)
            cloud_step_begin(&going[i]->step, &going[i]->it, clouds, number);
        for (int scale = 0; scale < BILLOW_SCALES; scale++)
            for (int i = 0; i < count; i++)
                cloud_step_roughen(&going[i]->step, &going[i]->it, clouds, scale);
        for (int i = 0; i < count; i++)
            cloud_step_end(&going[i]->step, &going[i]->it);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            add_stretch(row, going[i], weather);
            going[kept] = going[i];
            kept += vm_any(going[i]->it.is_going);
        }
        count = kept;
    }
}

/* The corners between two rows of blocks. Each ray is followed as far as any of its four blocks sees. */
static void follow_row(VeilRow *row, const Weather *weather, const VeilPlace *place, int y, const float *above,
                       const float *below) {
    Bundle bundles[VEIL_ROOM / LANES], *going[VEIL_ROOM / LANES];
    const int count = place->blocks / LANES + 1;
    int going_count = 0;
    for (int i = 0; i < count; i++) {
        const int first = i * LANES;
        const vfloat farthest = vf_max(vf_max(vf_load(above + first), vf_load(above + first + 1)),
                                       vf_max(vf_load(below + first), vf_load(below + first + 1)));
        const vint x = place->left + (first + vi_lane_numbers()) * BLOCK_SIDE;
        Bundle *bundle = &bundles[i];
        bundle->ray = rays_of(place->view, vf_from_int(x), vf_splat((float)y));
        bundle->it = cloud_ray_start(&weather->clouds, bundle->ray, farthest, BLOCK_SIDE);
        memset(bundle->sum, 0, sizeof bundle->sum);
        bundle->nearest = vf_splat(INFINITY);
        bundle->last = vf_splat(0);
        bundle->first = first;
        bundle->count = 0;
        if (vm_any(bundle->it.is_going)) going[going_count++] = bundle;
    }
    follow_bundles(row, weather, going, going_count);
    for (const Bundle *bundle = bundles; bundle < bundles + count; bundle++) {
        store_stretch(&row->whole, bundle, bundle->nearest, bundle->last);
        vi_store(row->counts + bundle->first, vi_splat(bundle->count));
    }
}

void OF_TIER(draw_veil)(Veil *veil, const Weather *weather, const VeilPlace *place) {
    const int now = place->row % 2, next = 1 - now, top = place->planes->top + place->row * BLOCK_SIDE;
    if (place->row == 0) {
        find_farthest(veil->farthest[now], place, 0);
        follow_row(&veil->rows[now], weather, place, top, veil->farthest[now], veil->farthest[now]);
    }
    find_farthest(veil->farthest[next], place, place->row + 1);
    follow_row(&veil->rows[next], weather, place, top + BLOCK_SIDE, veil->farthest[now], veil->farthest[next]);
    veil->clouds = &weather->clouds;
    veil->upper = &veil->rows[now];
    veil->lower = &veil->rows[next];
    veil->own_farthest = veil->farthest[now] + 1;
}

vmask OF_TIER(clouds_hide)(const Clouds *clouds, vvec3 ray, vfloat w) {
    CloudRay it = cloud_ray_start(clouds, ray, w, 1);
    const vfloat length = vvec3_length(ray);
    vfloat opacity = vf_splat(0);
    for (int number = 0; number < MOST_CLOUD_STEPS && vm_any(it.is_going); number++) {
        CloudStep step;
        cloud_step_begin(&step, &it, clouds, number);
        for (int scale = 0; scale < BILLOW_SCALES; scale++)
            cloud_step_roughen(&step, &it, clouds, scale);
        cloud_step_end(&step, &it);
        const vfloat in_front = vf_saturate((w - step.from) / (it.w - step.from + 1e-20f));
        opacity += step.opacity * in_front * clouds_presence(clouds, it.w * length);
    }
    return vf_less(vf_splat(0.5f), opacity);
}
