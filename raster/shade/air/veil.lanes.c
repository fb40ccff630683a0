/* Following the rays through a row of blocks' corners. A lane is a corner. */
#include "raster/shade/air/veil.h"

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

INLINE void store_stretch(VeilStretch *stretch, int first, vfloat from, vfloat to, vvec3 color, vfloat opacity) {
    vf_store(stretch->from + first, from);
    vf_store(stretch->to + first, to);
    vf_store(stretch->sum[0] + first, color.x);
    vf_store(stretch->sum[1] + first, color.y);
    vf_store(stretch->sum[2] + first, color.z);
    vf_store(stretch->sum[VEIL_OPACITY] + first, opacity);
}

static void follow_rays(VeilRow *row, int first, const Weather *weather, vvec3 ray, vfloat farthest) {
    const Clouds *clouds = &weather->clouds;
    CloudRay it = cloud_ray_start(clouds, ray, farthest, BLOCK_SIDE);
    vvec3 color = vvec3_of(0, 0, 0), glow = color;
    vfloat opacity = vf_splat(0), nearest = vf_splat(INFINITY), last = opacity, length = opacity, silver = opacity;
    int count = 0;
    for (int number = 0; number < MOST_CLOUD_STEPS && vm_any(it.is_going); number++) {
        const CloudStep step = cloud_ray_step(&it, clouds, number);
        const vmask meets = vf_less(vf_splat(0), step.opacity);
        if (!vm_any(meets)) continue;
        if (!count) {
            length = vvec3_length(ray);
            glow = sky_along(&weather->sky, ray).glow;
            silver = silver_along(clouds, vvec3_scale(ray, 1.0f / length));
        }
        const vfloat clearness = haze_clearness(&weather->haze, vvec3_scale(ray, it.w), length * it.w);
        const vvec3 lit = behind_haze(cloud_color(clouds, &step, silver), glow, clearness);
        color = vvec3_select(meets, vvec3_add(color, vvec3_scale(lit, step.opacity)), color);
        opacity = vf_select(meets, opacity + step.opacity, opacity);
        const vfloat from = vf_select(meets, step.from, vf_splat(INFINITY));
        nearest = vf_min(from, nearest);
        last = vf_select(meets, it.w, last);
        store_stretch(&row->stretches[count++], first, from, it.w, color, opacity);
    }
    store_stretch(&row->whole, first, nearest, last, color, opacity);
    vi_store(row->counts + first, vi_splat(count));
}

/* The corners between two rows of blocks. Each ray is followed as far as any of its four blocks sees. */
static void follow_row(VeilRow *row, const Weather *weather, const VeilPlace *place, int y, const float *above,
                       const float *below) {
    for (int first = 0; first <= place->blocks; first += LANES) {
        const vfloat farthest = vf_max(vf_max(vf_load(above + first), vf_load(above + first + 1)),
                                       vf_max(vf_load(below + first), vf_load(below + first + 1)));
        const vint x = place->left + (first + vi_lane_numbers()) * BLOCK_SIDE;
        follow_rays(row, first, weather, rays_of(place->view, vf_from_int(x), vf_splat((float)y)), farthest);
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
    veil->upper = &veil->rows[now];
    veil->lower = &veil->rows[next];
    veil->own_farthest = veil->farthest[now] + 1;
}
