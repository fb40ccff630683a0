/* The trees of one pane, from front to back. Each shell of distance is gathered, sorted and laid before the next is
 * looked at, so whatever it covers is culled from all behind it. */
#include "raster/shade/trees/tree_cards.lanes.h"

/* A plot that crosses the pane. Its stand is fetched only when the shells reach it. */
typedef struct {
    const PlotInView *plot;
    const Stand *stand;
} Crossing;

INLINE Box plot_within(Box box, const PlotInView *plot) {
    return (Box){max_int(plot->left, box.left), min_int(plot->right, box.right), max_int(plot->top, box.top),
                 min_int(plot->bottom, box.bottom)};
}

INLINE float farthest_in_block(const DepthPlane *planes, int plane_count, int index) {
    vfloat least = vf_splat(INFINITY);
#pragma GCC unroll 4
    for (int i = 0; i < plane_count; i++)
#pragma GCC unroll 4
        for (int lane = 0; lane < BLOCK_SAMPLES; lane += LANES)
            least = vf_min(vf_load(planes[i].q + index * BLOCK_SAMPLES + lane), least);
    return least_of(least);
}

/* To begin with, a block's limit is its farthest ground. */
static void collage_set_ground(Collage *collage, const ShadeJob *job) {
    const DepthPlane *planes = collage->planes = job->planes;
    const int plane_count = collage->plane_count = job->plane_count;
    float *restrict limits = collage->limits;
    const int blocks = collage_blocks(collage);
    for (int index = 0; index < blocks; index++)
        limits[index] = plane_count == USUAL_SAMPLES ? farthest_in_block(planes, USUAL_SAMPLES, index)
                                                     : farthest_in_block(planes, plane_count, index);
}

static bool list_stand(Easel *easel, const PlotInView *plot, const Stand *stand) {
    const View *view = easel->job->view;
    const int groups = divide_up(stand->count, GROUP_TREES);
    for (int first = 0; first < groups; first += LANES) {
        vvec3 middle = group_middles(stand, first, vvec3_of(plot->east, 0, plot->north));
        vfloat radius = vf_load(stand->radius + first);
        /* A hollow presses their feet down, but not their crowns. */
        radius = vf_select(vf_less(vf_splat(easel->hollow.ceiling), middle.y + radius), 1.5f * radius, radius);
        middle.y = drawn_height(easel, middle);
        const vfloat nearest = vvec3_length(middle) - radius;
        const vmask is_tall =
            vf_less(footprint(view, nearest, STOREYS[plot->key.storey].fewest_pixels), vf_load(stand->tallest + first));
        const unsigned seen = balls_in_sight(easel, middle, radius, vm_and(vm_first(groups - first), is_tall));
        for (unsigned lanes = seen; lanes;)
            tile_prefetch(&stand->groups[first + take_lane(&lanes)], sizeof(TreeGroup));
        for (unsigned lanes = seen; lanes;)
            if (!list_group(easel, plot, stand, first + take_lane(&lanes))) return false;
    }
    return true;
}

static bool list_crossing(Easel *easel, const Woods *woods, Crossing *crossing, Error *error) {
    const PlotInView *plot = crossing->plot;
    if (plot->nearest >= easel->farthest || plot->farthest < easel->nearest) return true;
    const Collage *collage = &easel->collage;
    if (!may_show(collage, plot_within(collage->box, plot), plot->most_q)) return true;
    if (!crossing->stand) crossing->stand = stand_acquire(woods->style, plot->key, error);
    return crossing->stand && list_stand(easel, plot, crossing->stand);
}

INLINE int32_t shell_of(float distance) {
    return ((vint)vf_splat(distance))[0] >> SHELL_SHIFT;
}

INLINE float shell_start(int32_t shell) {
    return ((vfloat)vi_splat(shell << SHELL_SHIFT))[0];
}

static bool lay_shells(Easel *easel, const Woods *woods, Crossing *crossings, int count, Error *error) {
    float nearest = FLT_MAX, farthest = 0;
    for (int i = 0; i < count; i++) {
        nearest = min_float(crossings[i].plot->nearest, nearest);
        farthest = max_float(crossings[i].plot->farthest, farthest);
    }
    nearest = max_float(nearest, woods->style->ground.metre / 16); /* all that is nearer has faded */
    for (int32_t shell = shell_of(nearest); shell <= shell_of(farthest); shell++) {
        easel->nearest = shell_start(shell);
        easel->farthest = shell_start(shell + 1);
        for (int i = 0; i < count; i++)
            if (!list_crossing(easel, woods, &crossings[i], error)) return false;
        cards_lay(easel->collage, &easel->list, easel->mode);
    }
    return true;
}

bool OF_TIER(draw_trees)(const Woods *woods, ShadeJob *job, TreeMode mode, float *scratch, Error *error) {
    if (woods->plot_count == 0) return true;
    const DepthPlane *plane = job->planes;
    const Box pane = {plane->left / BLOCK_SIDE, (plane->left + plane->width) / BLOCK_SIDE, plane->top / BLOCK_SIDE,
                      (plane->top + plane->rows) / BLOCK_SIDE};
    Crossing *crossings = memory_new((size_t)woods->plot_count, sizeof *crossings, error);
    int count = 0;
    for (const PlotInView *plot = woods->plots; crossings && plot < woods->plots + woods->plot_count; plot++)
        if (plot->top < pane.bottom && plot->bottom > pane.top && plot->left < pane.right && plot->right > pane.left &&
            (mode == TREES_LIT || STOREYS[plot->key.storey].kind == OF_TREES))
            crossings[count++].plot = plot;
    bool ok = crossings != NULL;
    if (count > 0) {
        Easel easel = {job, mode, collage_in(scratch, pane),
                       .wardrobe = {woods->style->tiles, woods->models, .error = error}, .hollow = woods->hollow};
        collage_set_ground(&easel.collage, job);
        ok = lay_shells(&easel, woods, crossings, count, error);
        ok = sward_close(easel.sward) && ok;
        job->trees = easel.collage.layer;
        card_list_free(&easel.list);
        wardrobe_close(&easel.wardrobe);
    }
    for (int i = 0; i < count; i++)
        if (crossings[i].stand) tile_release(crossings[i].stand);
    free(crossings);
    return ok;
}
