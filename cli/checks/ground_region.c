#include "cli/checks/ground_region.h"

#include "cli/common/frames.h"
#include "core/base/text.h"
#include "core/camera/optics.h"
#include "core/os/thread.h"

void ground_region_add(GroundRegion *region, Pair grid, double difference) {
    if (region->count++ == 0) *region = (GroundRegion){1, grid, grid, grid, .largest = difference};
    region->first = (Pair){min_double(grid.x, region->first.x), min_double(grid.y, region->first.y)};
    region->last = (Pair){max_double(grid.x, region->last.x), max_double(grid.y, region->last.y)};
    if (difference <= region->largest) return;
    region->largest = difference;
    region->worst = grid;
}

void ground_region_place(GroundRegion *region, const Terrain *terrain) {
    static pthread_mutex_t converting = PTHREAD_MUTEX_INITIALIZER; /* a CRS serves one thread at a time */
    region->worst_place =
        (Pair){region->worst.x * terrain->cell_x, (terrain->rows - 1 - region->worst.y) * terrain->cell_z};
    pthread_mutex_lock(&converting);
    if (!georeference_to_lon_lat(&terrain->geo, region->worst, &region->worst_lon_lat))
        region->worst_lon_lat = (Pair){NAN, NAN};
    pthread_mutex_unlock(&converting);
}

void ground_region_widen(GroundRegion *region, const GroundRegion *box, const Terrain *terrain) {
    if (region->count == 0) {
        ground_region_add(region,
                          (Pair){floor((box->first.x + box->last.x) / 2), floor((box->first.y + box->last.y) / 2)}, 0);
        ground_region_place(region, terrain);
    }
    region->first = box->first;
    region->last = box->last;
}

typedef struct {
    GroundRegion *region;
    const GroundRegion *box;
    const Scene *scene;
    const ImagePair *pair;
    double tolerance;
} Search;

static bool search_depths(void *context, const overfly_frame *frame, Error *error) {
    const Search *search = context;
    const Terrain *terrain = &search->scene->terrain;
    const Pose pose = flight_pose(&search->scene->flight, frame->number);
    const Optics optics = optics_of(&search->scene->flight.lens, &pose, terrain->bend);
    const float *depths = frame->images->depth.pixels;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            const size_t pixel = grid_index(x, y, frame->width);
            const double difference = pair_pixel_difference(search->pair, pixel);
            Sightline line;
            if (difference <= search->tolerance || !isfinite(depths[pixel]) ||
                !optics_sightline(&optics, (Pair){x, y}, &line))
                continue;
            const Vec3 place = optics_place(&optics, &line, depths[pixel]);
            const Pair grid = {floor(place.x / terrain->cell_x + 0.5),
                               floor(terrain->rows - 1 - place.z / terrain->cell_z + 0.5)};
            const GroundRegion *box = search->box;
            if (grid.x >= box->first.x && grid.x <= box->last.x && grid.y >= box->first.y && grid.y <= box->last.y)
                ground_region_add(search->region, grid, difference);
        }
    ground_region_place(search->region, terrain);
    return true;
}

bool ground_region_find(GroundRegion *region, const GroundRegion *box, overfly_scene *scene, int frame,
                        const ImagePair *pair, double tolerance, Error *error) {
    static const bool passes[PASS_COUNT] = {[PASS_DEPTH] = true};
    Search search = {region, box, scene_contents(scene), pair, tolerance};
    const FrameWork work = {.scene = scene, .passes = passes, .deliver = search_depths, .context = &search};
    return frames_draw(&work, &frame, 1, error);
}

RegionWords ground_region_in_words(const GroundRegion *region) {
    RegionWords words = {""};
    if (region->count == 0) return words;
    text_append(words.text, sizeof words.text,
                " within columns %.0f to %.0f and rows %.0f to %.0f, most at column %.0f, row %.0f", region->first.x,
                region->last.x, region->first.y, region->last.y, region->worst.x, region->worst.y);
    if (isnan(region->worst_lon_lat.x))
        text_append(words.text, sizeof words.text, " (x %g, z %g)", region->worst_place.x, region->worst_place.y);
    else
        text_append(words.text, sizeof words.text, " (lat %.5f, lon %.5f)", region->worst_lon_lat.y,
                    region->worst_lon_lat.x);
    return words;
}

void ground_region_to_json(const GroundRegion *region, Json parent) {
    if (region->count == 0) return;
    const Json where = json_object(parent, "where");
    json_numbers(where, "columns", (const double[]){region->first.x, region->last.x}, 2);
    json_numbers(where, "rows", (const double[]){region->first.y, region->last.y}, 2);
    const Json most = json_object(where, "most");
    json_number(most, "column", region->worst.x);
    json_number(most, "row", region->worst.y);
    json_number(most, "x", region->worst_place.x);
    json_number(most, "z", region->worst_place.y);
    json_number(most, "lat", region->worst_lon_lat.y);
    json_number(most, "lon", region->worst_lon_lat.x);
}
