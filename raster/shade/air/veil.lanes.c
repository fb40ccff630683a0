/* Following the rays through a row of blocks' corners. A lane is a corner. */
#include "raster/shade/air/veil.h"

#include "raster/shade/air/cloud_ray.lanes.h"
#include "raster/shade/air/haze.lanes.h"
#include "raster/shade/air/sky.lanes.h"
#include "raster/view/view.lanes.h"

_Static_assert((int)VEIL_STRETCHES >= (int)MOST_CLOUD_STEPS, "every step may need a stretch");

#define FARTHEST_DEPTH 1e15f

/* Outside the pane, and beside the blocks, there is nothing to follow a ray for. */
static void find_depths(BlockDepths *depths, const VeilPlace *place, int row) {
    *depths = (BlockDepths){0};
    if (row * BLOCK_SIDE >= place->planes->rows) return;
    const size_t start = depth_index(place->planes, place->left - place->planes->left, row * BLOCK_SIDE);
    for (int block = 0; block < place->blocks; block++) {
        vfloat least = vf_splat(INFINITY), most = vf_splat(1 / FARTHEST_DEPTH);
        for (int i = 0; i < place->plane_count; i++) {
#pragma GCC unroll 4
            for (int first = 0; first < BLOCK_SAMPLES; first += LANES) {
                const vfloat q = vf_load(place->planes[i].q + start + block * BLOCK_SAMPLES + first);
                least = vf_min(q, least);
                most = vf_max(q, most);
            }
        }
        depths->farthest[block + 1] = 1 / max_float(least_of(least), 1 / FARTHEST_DEPTH);
        depths->nearest[block + 1] = -1 / least_of(-most);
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
        for (int scale = 0; scale < MARCHED_SCALES; scale++)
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
    for (int i = 0; i < count; i++) {
        const Bundle *bundle = &bundles[i];
        store_stretch(&row->whole, bundle, bundle->nearest, bundle->last);
        const vfloat presence = clouds_presence(&weather->clouds, bundle->last * vvec3_length(bundle->ray));
        const vmask closes = vm_and(vf_at_most(bundle->it.seen, vf_splat(0)), vf_at_most(vf_splat(1), presence));
        vf_store(row->closed + bundle->first, vf_select(closes, bundle->last, vf_splat(INFINITY)));
        vi_store(row->counts + bundle->first, vi_splat(bundle->count));
    }
}

INLINE vmask are_veiled(const Veil *veil, int first) {
    const float *upper = veil->upper->whole.from + first, *lower = veil->lower->whole.from + first;
    const vfloat nearest =
        vf_min(vf_min(vf_load(upper), vf_load(upper + 1)), vf_min(vf_load(lower), vf_load(lower + 1)));
    return vf_less(nearest, vf_load(veil->own_farthest + first));
}

INLINE vfloat hidden_q_of(const Veil *veil, int first) {
    const float *upper = veil->upper->closed + first, *lower = veil->lower->closed + first;
    return 1.0f / vf_max(vf_max(vf_load(upper), vf_load(upper + 1)), vf_max(vf_load(lower), vf_load(lower + 1)));
}

/* Whether all of the ground in blocks is under the field, and clear of its shadows. `ray` is through their middles. */
INLINE vmask are_sunny(const View *view, const Clouds *clouds, vvec3 ray, vfloat nearest, vfloat farthest) {
    const float half_diagonal = 0.71f * BLOCK_SIDE, blend = 1; /* a place is read from voxels this far off */
    const float slant = 1 + 2 * max_float(fabsf(clouds->shadow_run[0]), fabsf(clouds->shadow_run[1]));
    const vvec3 near = way_to_sun(clouds, point_at(view, ray, nearest)),
                far = way_to_sun(clouds, point_at(view, ray, farthest));
    const vfloat spread = spread_at(view, farthest) * (clouds->pixel * half_diagonal * slant);
    const vfloat extent = 0.5f * vf_max(vf_abs(far.x - near.x), vf_abs(far.z - near.z)) + spread;
    const vint x = vi_round(0.5f * (near.x + far.x) + clouds->eye[0]) & (FIELD_SIDE - 1),
               z = vi_round(0.5f * (near.z + far.z) + clouds->eye[2]) & (FIELD_SIDE - 1);
    const vfloat reach = vf_from_int(vi_gather(clouds->field->sunny_reach, z * FIELD_SIDE + x));
    return vm_and(vf_less(extent + blend, reach), vf_less(vf_max(near.y, far.y) + spread, vf_splat(-clouds->eye[1])));
}

static void sort_blocks(Veil *veil, const VeilPlace *place, const BlockDepths *depths, int top) {
    veil->veiled = veil->closed = veil->sunny = 0;
    for (int first = 0; first < place->blocks; first += LANES) {
        const vvec3 rays = block_rays(place->view, place->left + first * BLOCK_SIDE, top);
        const vmask sunny = are_sunny(place->view, veil->clouds, rays, vf_load(depths->nearest + 1 + first),
                                      vf_load(depths->farthest + 1 + first));
        veil->sunny |= (uint64_t)vm_bits(sunny) << first;
        veil->veiled |= (uint64_t)vm_bits(are_veiled(veil, first)) << first;
        const vfloat hidden_q = hidden_q_of(veil, first);
        vf_store(veil->hidden_q + first, hidden_q);
        veil->closed |= (uint64_t)vm_bits(vf_less(vf_splat(1), hidden_q * vf_load(depths->nearest + 1 + first)))
                        << first;
    }
}

void OF_TIER(draw_veil)(Veil *veil, const Weather *weather, const VeilPlace *place) {
    const int now = place->row % 2, next = 1 - now, top = place->planes->top + place->row * BLOCK_SIDE;
    BlockDepths *own = &veil->depths[now], *below = &veil->depths[next];
    if (place->row == 0) {
        find_depths(own, place, 0);
        follow_row(&veil->rows[now], weather, place, top, own->farthest, own->farthest);
    }
    find_depths(below, place, place->row + 1);
    follow_row(&veil->rows[next], weather, place, top + BLOCK_SIDE, own->farthest, below->farthest);
    veil->clouds = &weather->clouds;
    veil->upper = &veil->rows[now];
    veil->lower = &veil->rows[next];
    veil->own_farthest = own->farthest + 1;
    sort_blocks(veil, place, own, top);
}
