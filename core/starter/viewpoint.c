#include "core/starter/viewpoint.h"

#include "core/base/portable_math.h"

#define SKY_SHARE 0.24 /* of the picture's height */

/* Fields of view, in degrees. The first gives way to the two others. */
#define USUAL_FOV_Y 38.0
#define LEAST_FOV_X 36.0
#define MOST_FOV_X 80.0
#define MOST_FOV_Y 70.0

/* What the orbit's radius would best be. */
#define RELIEFS_AWAY 6.5   /* from any farther, mountains look flat */
#define MOST_RELIEF 3000.0 /* metres: more is seldom in one view */
#define LEAST_CELLS 220.0  /* from any nearer, cells show */

/* Its limits, by the side of a square as large as the land. */
#define LEAST_OF_SIZE 0.1
#define MOST_OF_SIZE 0.42
#define WHOLE_OF_SIZE 1.1 /* to take in all of an island or an inset */

/* A mountain that is as large as its terrain is seen from beyond the edge. */
#define LEAST_RELIEFS_AWAY 3.0
#define MOUNTAIN_OF_SIZE 0.7

/* From a wider orbit the camera is above the air, under a black sky. Only the coarsest grids are seen so. */
#define WIDEST_ORBIT 90000.0 /* metres */
#define FEWEST_CELLS 80.0

enum { LAST = OVERVIEW_SIDE - 1, PROBES = OVERVIEW_SIDE * OVERVIEW_SIDE };

/* The terrain as it is seen: a sea hides its bed. */
typedef struct {
    const Overview *overview;
    double floor; /* the sea's level, or -infinity */
} Surface;

static bool has_sea(Surface surface) {
    return surface.floor == 0;
}

static double lowest_seen(Surface surface) {
    return max_double(surface.overview->terrain->min_height, surface.floor);
}

static double relief_seen(Surface surface) {
    return surface.overview->terrain->max_height - lowest_seen(surface);
}

static double height_at(Surface surface, Pair place) {
    return max_double(overview_ground(surface.overview, place), lowest_seen(surface));
}

static bool is_land(Surface surface, int east, int north) {
    return surface.overview->heights[north][east] > surface.floor;
}

static Pair place_toward(Pair from, double heading, double distance) {
    return (Pair){from.x + distance * sin_degrees(heading), from.y + distance * cos_degrees(heading)};
}

double round_for_scale(double value, double scale) {
    double step = 1, parts = 1; /* one of them stays 1, so that the result is the nearest double to a short decimal */
    while (step * 1000 <= scale)
        step *= 10;
    while (scale * parts < 100)
        parts *= 10;
    return floor(value * parts / step + 0.5) * step / parts;
}

static double inset_size(const Terrain *terrain) {
    const Terrain *grid = &terrain->insets[terrain->inset_count - 1].grid;
    return sqrt(terrain_width(grid) * terrain_length(grid));
}

static double choose_radius(Surface surface) {
    const double longest_strip = 1.4; /* what is longer is out of the picture for half of the orbit */
    const Overview *overview = surface.overview;
    const Terrain *terrain = overview->terrain;
    int land = 1, rim_land = 0;
    for (int north = 0; north <= LAST; north++)
        for (int east = 0; east <= LAST; east++) {
            land += is_land(surface, east, north);
            rim_land += is_land(surface, east, north) && overview_is_rim(east, north);
        }
    const double width = terrain_width(terrain), length = terrain_length(terrain);
    const double land_size = sqrt(width * length * land / PROBES);
    const double size = min_double(land_size, longest_strip * min_double(width, length));
    const double cell = sqrt(terrain->cell_x * terrain->cell_z);
    const double relief = min_double(relief_seen(surface), MOST_RELIEF * overview->metre * terrain->exaggeration);
    const double wanted = max_double(RELIEFS_AWAY * relief, LEAST_CELLS * cell);
    const bool is_island = has_sea(surface) && rim_land == 0;
    const double for_mountain = min_double(LEAST_RELIEFS_AWAY * relief, MOUNTAIN_OF_SIZE * land_size);
    double radius = is_island
                        ? WHOLE_OF_SIZE * size
                        : max_double(clamp_double(wanted, LEAST_OF_SIZE * size, MOST_OF_SIZE * size), for_mountain);
    if (terrain->inset_count) radius = min_double(radius, WHOLE_OF_SIZE * inset_size(terrain));
    return min_double(radius, max_double(WIDEST_ORBIT * overview->metre, FEWEST_CELLS * cell));
}

/* How much there is to see at a probe: any land counts, and steep or high land counts more. */
static double interest_at(Surface surface, int east, int north) {
    const double for_land = 0.03, for_height = 0.3; /* beside a drop of the whole relief to the next probe */
    if (!is_land(surface, east, north)) return 0;
    const double here = surface.overview->heights[north][east], relief = relief_seen(surface);
    double drop = 0;
    for (int j = max_int(north - 1, 0); j <= min_int(north + 1, LAST); j++)
        for (int i = max_int(east - 1, 0); i <= min_int(east + 1, LAST); i++)
            if (is_land(surface, i, j)) drop = max_double(fabs(here - surface.overview->heights[j][i]), drop);
    if (!(relief > 0)) return for_land;
    const double height = (here - lowest_seen(surface)) / relief;
    return for_land + drop / relief + for_height * height * height;
}

/* Where the highest probe is. */
static Pair find_summit(Surface surface) {
    Pair summit = overview_place(surface.overview, LAST / 2, LAST / 2);
    double highest = lowest_seen(surface);
    for (int north = 0; north <= LAST; north++)
        for (int east = 0; east <= LAST; east++) {
            if (!(surface.overview->heights[north][east] > highest)) continue;
            highest = surface.overview->heights[north][east];
            summit = overview_place(surface.overview, east, north);
        }
    return summit;
}

typedef struct {
    double at[OVERVIEW_SIDE][OVERVIEW_SIDE];
} Interest;

/* Replaces each entry with a weighted sum along its row, and swaps rows with columns: twice makes a blur. */
static void blur_and_swap(const Interest *from, double reach, Interest *to) {
    for (int row = 0; row <= LAST; row++)
        for (int column = 0; column <= LAST; column++) {
            double sum = 0;
            for (int i = 0; i <= LAST; i++)
                sum += from->at[row][i] * max_double(1 - fabs((double)(i - column)) / reach, 0);
            to->at[column][row] = sum;
        }
}

/* The place with the most to see around it. There is nothing beyond the edge, which keeps the place away from it. */
static Pair find_subject(Surface surface, double radius) {
    const double seen_radii = 1.5, pull_to_middle = 0.3;
    const Terrain *terrain = surface.overview->terrain;
    if (terrain->inset_count) {
        const Inset *finest = &terrain->insets[terrain->inset_count - 1];
        return (Pair){finest->column * terrain->cell_x + terrain_width(&finest->grid) / 2,
                      (terrain->rows - 1 - finest->row) * terrain->cell_z - terrain_length(&finest->grid) / 2};
    }
    Interest interest, swapped;
    for (int north = 0; north <= LAST; north++)
        for (int east = 0; east <= LAST; east++)
            interest.at[north][east] = interest_at(surface, east, north);
    const Pair step = overview_place(surface.overview, 1, 1);
    blur_and_swap(&interest, 1 + seen_radii * radius / step.x, &swapped);
    blur_and_swap(&swapped, 1 + seen_radii * radius / step.y, &interest);

    Pair best = overview_place(surface.overview, LAST / 2, LAST / 2);
    double best_score = 0;
    for (int north = 0; north <= LAST; north++)
        for (int east = 0; east <= LAST; east++) {
            const Pair place = overview_place(surface.overview, east, north);
            const double to_edge_x = min_double(east, LAST - east) * step.x / radius;
            const double to_edge_z = min_double(north, LAST - north) * step.y / radius;
            const double room = min_double(to_edge_x / seen_radii, 1) * min_double(to_edge_z / seen_radii, 1);
            const double off_middle = pair_length((Pair){east - LAST / 2.0, north - LAST / 2.0}) / LAST;
            const double score = interest.at[north][east] * sqrt(room) * (1 - pull_to_middle * off_middle);
            if (score <= best_score) continue;
            best_score = score;
            best = place;
        }
    return best;
}

typedef struct {
    double mean, highest;
} Ring;

static Ring measure_ring(Surface surface, Pair centre, double radius, int probes) {
    Ring ring = {0, -INFINITY};
    for (int i = 0; i < probes; i++) {
        const double height = height_at(surface, place_toward(centre, 360.0 * i / probes, radius));
        ring.mean += height / probes;
        ring.highest = max_double(height, ring.highest);
    }
    return ring;
}

/* Of the ground within the orbit. */
static Ring measure_disc(Surface surface, Pair centre, double radius) {
    enum { RINGS = 16, PROBES_ROUND = 60 };
    Ring disc = {0, -INFINITY};
    for (int i = 0; i < RINGS; i++) {
        const Ring ring = measure_ring(surface, centre, radius * i / RINGS, PROBES_ROUND);
        disc.mean += ring.mean / RINGS;
        disc.highest = max_double(ring.highest, disc.highest);
    }
    return disc;
}

/* The ground that the camera passes over. Paged terrain is known only in places, so its summit is taken. */
static double highest_under_orbit(Surface surface, Pair centre, double radius) {
    enum { PROBES_ROUND = 1440 };
    const Terrain *terrain = surface.overview->terrain;
    return terrain->pages ? terrain->max_height : measure_ring(surface, centre, radius, PROBES_ROUND).highest;
}

static bool is_on_terrain(Surface surface, Pair place) {
    const Terrain *terrain = surface.overview->terrain;
    return place.x >= 0 && place.y >= 0 && place.x <= terrain_width(terrain) && place.y <= terrain_length(terrain) &&
           (has_sea(surface) || !isnan(overview_ground(surface.overview, place)));
}

static bool is_well_in_view(Pair place, Pair eye, double yaw) {
    const double most_aside = 16; /* in degrees: within a portrait picture too */
    const Pair to = {place.x - eye.x, place.y - eye.y};
    return to.x * sin_degrees(yaw) + to.y * cos_degrees(yaw) > pair_length(to) * cos_degrees(most_aside);
}

/* The best view has real ground all the way, rises from low in front to high behind, and shows the summit if that
 * stands out. North wins a near tie. */
static double best_yaw(Surface surface, Pair centre, double radius) {
    enum { HEADINGS = 8, STEPS = 12 };
    static const double ASIDE[] = {-20, 0, 20};
    const double nearest = 0.5, farthest = 2.5; /* in radii from the eye */
    const double for_north = 1.05, for_prominence = 2;
    const double relief = max_double(relief_seen(surface), radius / 1000);
    const Pair summit = find_summit(surface);
    const double prominence =
        (height_at(surface, summit) - measure_ring(surface, summit, radius / 4, 16).mean) / relief;
    double best = 0, best_score = 0;
    for (int heading = 0; heading < HEADINGS; heading++) {
        const double yaw = 360.0 * heading / HEADINGS;
        const Pair eye = place_toward(centre, yaw, -radius);
        double score = 0;
        for (int ray = 0; ray < COUNT_OF(ASIDE); ray++)
            for (int step = 0; step < STEPS; step++) {
                const double away = lerp(nearest, farthest, step / (STEPS - 1.0));
                const Pair place = place_toward(eye, yaw + ASIDE[ray], away * radius);
                const double rise = (height_at(surface, place) - height_at(surface, centre)) / relief;
                if (is_on_terrain(surface, place)) score += (1 + (away < 1 ? -rise : rise)) / away;
            }
        if (heading == 0) score *= for_north;
        if (is_well_in_view(summit, eye, yaw)) score *= 1 + for_prominence * prominence;
        if (score <= best_score) continue;
        best_score = score;
        best = yaw;
    }
    return best;
}

static double fov_y_for(double aspect) {
    const double least = 2 * atan2_degrees(tan_degrees(LEAST_FOV_X / 2), aspect);
    const double most = 2 * atan2_degrees(tan_degrees(MOST_FOV_X / 2), aspect);
    return ceil(min_double(clamp_double(USUAL_FOV_Y, least, most), MOST_FOV_Y));
}

/* In degrees, for an eye so high over the ground. */
static double horizon_dip(const Terrain *terrain, double height) {
    return atan2_degrees(2 * sqrt(terrain->bend * max_double(height, 0)), 1);
}

Viewpoint viewpoint_choose(const Overview *overview, bool is_by_sea, double aspect, double yaw) {
    enum { ROUNDS = 4 };                /* the horizon's dip and the eye's height depend on each other */
    const double clearance = 0.07;      /* over the ground beneath, in radii */
    const double summit_in_sky = 0.4;   /* the most of the sky's height that a summit may take */
    const double steepest_relief = 1.2; /* in radii: a spire needs room, whatever lies around it */
    const Surface surface = {overview, is_by_sea ? 0 : -INFINITY};
    const Terrain *terrain = overview->terrain;
    Viewpoint view = {.fov_y = fov_y_for(aspect), .radius = choose_radius(surface)};
    const Pair centre = find_subject(surface, view.radius);
    const Ring disc = measure_disc(surface, centre, view.radius);
    const double radius = view.radius = max_double(view.radius, (disc.highest - disc.mean) / steepest_relief);
    view.ground = disc.mean;
    view.yaw = isnan(yaw) ? best_yaw(surface, centre, radius) : yaw;

    const double below_horizon = atan2_degrees((1 - 2 * SKY_SHARE) * tan_degrees(view.fov_y / 2), 1);
    const double lowest =
        max_double(highest_under_orbit(surface, centre, radius) + clearance * radius,
                   disc.highest - radius * tan_degrees(summit_in_sky * (view.fov_y / 2 - below_horizon)));
    double height = disc.mean, slope = 0;
    for (int round = 0; round < ROUNDS; round++) {
        slope = tan_degrees(below_horizon + horizon_dip(terrain, height - disc.mean));
        height = max_double(disc.mean + radius * slope - curve_sag(terrain->bend, radius, 0), lowest);
    }
    const Pair eye = place_toward(centre, view.yaw, -radius);
    const double fine = radius / 10;
    view.eye = (Vec3){round_for_scale(eye.x, fine), round_for_scale(height, fine), round_for_scale(eye.y, fine)};
    view.centre = (Vec3){round_for_scale(centre.x, fine), round_for_scale(height - radius * slope, fine),
                         round_for_scale(centre.y, fine)};
    view.pitch = round_for_scale(-atan2_degrees(slope, 1), 1);
    return view;
}
