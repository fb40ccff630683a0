#include "raster/shade/trees/woods.h"

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/os/memory.h"
#include "raster/view/view_sides.h"

/* The walk down a tree of squares of plots, for one storey. */
typedef struct {
    Woods *woods;
    const View *view;
    ViewSides sides;
    LandCursor *land;
    int storey;
    double tallest, reach;
    Error *error;
} Search;

static double gap(double low, double high, double at) {
    return max_double(max_double(low - at, at - high), 0);
}

static int block_before(double pixel, int end) {
    return (int)clamp_double(pixel, 0, end) / BLOCK_SIDE;
}

/* Whether anything within the box could show, and if so, where. */
static bool sight_box(const Search *search, Vec3 low, Vec3 high, PlotInView *seen) {
    const View *view = search->view;
    const Vec3 eye = view->eye;
    const double east = max_double(eye.x - low.x, high.x - eye.x), north = max_double(eye.z - low.z, high.z - eye.z);
    /* The curve lowers the box's middle less than its corners. */
    const double sag = view->bend * (east * east + north * north);
    const double nearest =
        vec3_length((Vec3){gap(low.x, high.x, eye.x), gap(low.y - sag, high.y, eye.y), gap(low.z, high.z, eye.z)});
    if (!(nearest < search->reach)) return false;
    if (view_sides_exclude(&search->sides, vec3_sub((Vec3){low.x, low.y - sag, low.z}, eye), vec3_sub(high, eye)))
        return false;
    seen->nearest = (float)nearest;
    seen->farthest = (float)vec3_length((Vec3){east, max_double(eye.y - low.y + sag, high.y - eye.y), north});
    high.y += view->bend * ((high.x - low.x) * (high.x - low.x) + (high.z - low.z) * (high.z - low.z));

    Vec3 least = {INFINITY, INFINITY, INFINITY}, most = {-INFINITY, -INFINITY, 0};
    int behind = 0;
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        const Vec3 at = view_project(view, corner);
        behind += !(at.z > 0);
        least = (Vec3){min_double(at.x, least.x), min_double(at.y, least.y), min_double(at.z, least.z)};
        most = (Vec3){max_double(at.x, most.x), max_double(at.y, most.y), 0};
    }
    if (behind == 8) return false;
    if (behind) least = (Vec3){0, 0, 1 / FLT_MAX}, most = (Vec3){view->width, view->height, 0};
    seen->most_q = (float)min_double(1 / least.z, FLT_MAX);
    seen->left = block_before(least.x, view->width), seen->right = block_before(most.x, view->width) + 1;
    seen->top = block_before(least.y, view->height), seen->bottom = block_before(most.y, view->height) + 1;
    return most.x > 0 && least.x < view->width && most.y > 0 && least.y < view->height;
}

/* Of the plots from (x, y) on, `side` each way. */
static bool search_square(const Search *search, int64_t x, int64_t y, int64_t side) {
    Woods *woods = search->woods;
    const GroundStyle *ground = &woods->style->ground;
    PlotInView seen = {.key = {search->storey, x, y}};
    const PlotPlace plot = plot_of(ground, seen.key);
    const LandArea area = plots_area(ground, seen.key, side);
    const double spread = TREE_REACH * search->tallest;
    Vec3 low = {plot.corner.x - spread, 0, plot.corner.z - (double)side * plot.length - spread},
         high = {plot.corner.x + (double)side * plot.width + spread, 0, plot.corner.z + spread};
    const Vec3 eye = search->view->eye;
    const double level_distance = vec3_length((Vec3){gap(low.x, high.x, eye.x), 0, gap(low.z, high.z, eye.z)});
    if (!(level_distance < search->reach) || !area_may_have_trees(ground->land, area)) return true;

    const Footing footing = footing_in(search->land, area);
    low.y = min_float(footing.low, woods->hollow.ceiling) - spread;
    high.y = footing.high + 2 * spread;
    if (footing.high < woods->style->lighting.lowest_tree || !sight_box(search, low, high, &seen)) return true;
    if (side > 1) {
        for (int i = 0; i < 4; i++)
            if (!search_square(search, x + i % 2 * side / 2, y + i / 2 * side / 2, side / 2)) return false;
        return true;
    }
    seen.reach = search->view->is_parallel ? (float)MAX_LENGTH : (float)breed_of(ground, search->storey).farthest;
    seen.east = (float)(plot.corner.x - search->view->eye.x);
    seen.north = (float)(plot.corner.z - search->view->eye.z);
    PlotInView *plots = memory_grow(woods->plots, (size_t)woods->plot_count, sizeof *plots, search->error);
    if (!plots) return false;
    woods->plots = plots;
    plots[woods->plot_count++] = seen;
    return true;
}

/* From the squares around the eye that are as large as its reach. */
static bool search_storey(Woods *woods, const View *view, LandCursor *land, int storey, Error *error) {
    const double most_plots = 0x1p30;
    const GroundStyle *ground = &woods->style->ground;
    const Breed breed = breed_of(ground, storey);
    if (!(breed.density > 0) || (STOREYS[storey].kind == OF_GRASS && !woods->style->levels.is_in_reach)) return true;
    const double tallest = breed.height * STOREYS[storey].tallest * BEST_GROWTH;
    const double shows_within = tallest / view_footprint(view, 1, STOREYS[storey].fewest_pixels);
    if (view->is_parallel && shows_within < view->middle_w) return true;
    const double reach = view->is_parallel ? view->back_w : min_double(shows_within, breed.farthest);
    const PlotPlace first = plot_of(ground, (PlotKey){.storey = storey});
    const double x = (view->eye.x - first.corner.x) / first.width, y = (first.corner.z - view->eye.z) / first.length;
    const double plots = (reach + tallest) / min_double(first.width, first.length);
    if (!(fabs(x) + fabs(y) + plots < most_plots)) return true;
    int64_t side = 1;
    while ((double)side < plots)
        side *= 2;
    const Search search = {woods, view, view_sides_of(view), land, storey, tallest, reach, error};
    const int64_t column = (int64_t)floor(x / (double)side), row = (int64_t)floor(y / (double)side);
    for (int i = 0; i < 3 * 3; i++)
        if (!search_square(&search, (column + i % 3 - 1) * side, (row + i / 3 - 1) * side, side)) return false;
    return true;
}

bool woods_find(Woods *woods, const NaturalStyle *style, const View *view, Hollow hollow, Error *error) {
    *woods = (Woods){.style = style, .hollow = hollow};
    LandCursor land = {.source = style->ground.land, .error = error};
    bool ok = true;
    for (int storey = 0; ok && storey < STOREY_COUNT; storey++)
        ok = search_storey(woods, view, &land, storey, error);
    return land_cursor_close(&land) && ok &&
           (woods->plot_count == 0 || (woods->models = models_acquire(style->tiles, error)));
}

void woods_free(Woods *woods) {
    if (woods->models) tile_release(woods->models);
    free(woods->plots);
    *woods = (Woods){0};
}

static bool make_models(const void *context, const TileKey *key, void *models, Error *error) {
    models_grow(models);
    return true;
}

const Models *models_acquire(TileCache *cache, Error *error) {
    const TileKey key = {.content = hash_add_bytes(0, "models", sizeof "models")};
    return tile_acquire(cache, &key, sizeof(Models), make_models, NULL, error);
}

/* The blocks, their limits with room to read a vector past the last, and their covers. */
size_t tree_scratch_size(size_t pixels) {
    return (pixels / BLOCK_SAMPLES + 1) * (sizeof(TreeBlock) / sizeof(float) + 2);
}
