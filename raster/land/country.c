#include "raster/land/country.h"

#include "core/base/abreast.h"
#include "core/base/hash.h"
#include "core/os/memory.h"

#include <stdlib.h>

#define WIDEST_NODES 16000.0 /* in metres: about a mountain and its valleys */
#define WIDEST_HILLS 12000.0
#define HIGHEST_SHORE 10.0
enum { NODES_PER_SIDE = 3, OVERVIEW_CELLS = 128, MOST_HILL_OCTAVES = 8 };

/* The whole terrain at a coarse level, with a vertex of nothing around it. */
typedef struct {
    LevelWindow window;
    float heights[(OVERVIEW_CELLS + 3) * (OVERVIEW_CELLS + 3)];
    uint8_t coverage[(OVERVIEW_CELLS + 3) * (OVERVIEW_CELLS + 3)];
} Overview;

static bool is_on_rim(const Overview *overview, int at) {
    const uint8_t *coverage = &overview->coverage[at];
    const int row = overview->window.columns;
    return *coverage && !(coverage[-1] && coverage[1] && coverage[-row] && coverage[row]);
}

/* Each probe is the vertex of the rim that is first in its square of a lattice, which spreads them evenly. */
static bool probe_rim(Country *country, const Overview *overview, int square) {
    const LevelWindow *window = &overview->window;
    int squares[MOST_RIM_PROBES];
    RimProbes *rim = &country->rim;
    rim->count = 0;
    for (int at = 0; at < window->columns * window->rows; at++) {
        if (!is_on_rim(overview, at)) continue;
        const int x = at % window->columns - 1, y = at / window->columns - 1;
        const int own = y / square * window->columns + x / square;
        int taken = 0;
        while (taken < rim->count && squares[taken] != own)
            taken++;
        if (taken < rim->count) continue;
        if (taken == MOST_RIM_PROBES) return false;
        squares[rim->count++] = own;
        rim->east[taken] = (float)((ldexp(x, window->level) - country->middle_column) * country->per_column);
        rim->south[taken] = (float)((ldexp(y, window->level) - country->middle_row) * country->per_row);
        rim->heights[taken] = overview->heights[at];
    }
    return true;
}

/* Whether many of the rim's probes share one of its lowest heights. It becomes the floor. */
static bool find_level_sea(Country *country, const Terrain *terrain) {
    const int fewest_probes = max_int(country->rim.count / 12, 2);
    const RimProbes *rim = &country->rim;
    int most_alike = 0, at_sea = 0;
    for (int i = 0; i < rim->count; i++) {
        int alike = 0, lower = 0;
        for (int other = 0; other < rim->count; other++) {
            alike += rim->heights[other] == rim->heights[i];
            lower += rim->heights[other] < rim->heights[i];
        }
        if (alike <= most_alike || lower >= fewest_probes) continue;
        most_alike = alike;
        at_sea = i;
    }
    if (most_alike < fewest_probes) return false;
    country->floor = rim->heights[at_sea];
    const double column = country->middle_column + rim->east[at_sea] / country->per_column,
                 row = country->middle_row + rim->south[at_sea] / country->per_row;
    country->sea_column = (int)clamp_double(column, 0, terrain->columns - 1);
    country->sea_row = (int)clamp_double(row, 0, terrain->rows - 1);
    return true;
}

/* Whether the ground comes down to about 0 along most of its voids, and they are long. */
static bool is_sea_void(const Overview *overview, const Terrain *terrain, float highest_coast) {
    const LevelWindow *window = &overview->window;
    if (!terrain->is_surveyed || terrain->min_height > HIGHEST_SHORE * terrain->exaggeration) return false;
    int all = 0, low = 0;
    for (int y = 2; y < window->rows - 2; y++)
        for (int x = 2; x < window->columns - 2; x++) {
            const int at = y * window->columns + x;
            if (!is_on_rim(overview, at)) continue;
            all++;
            low += fabsf(overview->heights[at]) < highest_coast;
        }
    return low > all / 2 && low > min_int(window->columns, window->rows) / 2;
}

/* Where a file stores the sea as one height, or leaves it void, its probes are sunk, so that the coast stays put. */
static void find_sea(Country *country, const Overview *overview, const Terrain *terrain) {
    const float depth_per_rise = 0.5f, least_depth_per_peak = 0.05f, coast_slope = 0.1f;
    const double cell = ldexp(sqrt(terrain->cell_x * terrain->cell_z), overview->window.level);
    const float highest_coast = (float)((HIGHEST_SHORE + coast_slope * cell) * terrain->exaggeration);
    const bool is_level = find_level_sea(country, terrain);
    country->is_sea_void = !is_level && is_sea_void(overview, terrain, highest_coast);
    country->has_coast = is_level || country->is_sea_void;
    if (!country->has_coast) return;
    if (!is_level) country->floor = 0;

    const float level = country->floor, leeway = is_level ? 0 : highest_coast;
    float *const probes = country->rim.heights, *const end = probes + country->rim.count, rises = 0;
    int on_land = 0;
    for (const float *probe = probes; probe < end; probe++) {
        on_land += *probe - level > leeway;
        rises += *probe - level > leeway ? *probe - level : 0;
    }
    country->sea_depth = max_float(depth_per_rise * rises / (float)max_int(on_land, 1),
                                   least_depth_per_peak * (terrain->max_height - level));
    for (float *probe = probes; probe < end; probe++)
        if (fabsf(*probe - level) <= leeway) *probe = level - country->sea_depth;
}

static Donor donor_at(const Overview *overview, int column, int row, int reach) {
    const LevelWindow *window = &overview->window;
    const int level = window->level;
    Donor donor = {column, row, .peak = -FLT_MAX};
    double sum = 0;
    int real = 0, all = 0;
    for (int y = max_int(row - reach, 0) >> level; y <= min_int((row + reach) >> level, window->rows - 3); y++)
        for (int x = max_int(column - reach, 0) >> level; x <= min_int((column + reach) >> level, window->columns - 3);
             x++) {
            const size_t at = grid_index(x + 1, y + 1, window->columns);
            all++;
            if (!overview->coverage[at]) continue;
            const float height = overview->heights[at];
            real++;
            sum += height;
            donor.peak = max_float(height, donor.peak);
        }
    donor.mean = (float)(sum / max_int(real, 1));
    donor.real = (float)real / (float)max_int(all, 1);
    return donor;
}

static int by_flaw(const void *first, const void *second) {
    const Donor *a = first, *b = second;
    if (a->flaw != b->flaw) return a->flaw < b->flaw ? -1 : 1;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static void find_donors(Country *country, const Overview *overview, const Terrain *terrain) {
    const int spacing = 1 << country->node_level, margin = spacing * 5 / 8; /* a loan reaches past half way */
    const float cost_of_voids = country->rim_peak - country->floor;
    for (int i = 0; i < COUNT_OF(country->donors); i++) {
        const int column = i % DONORS_PER_SIDE, row = i / DONORS_PER_SIDE;
        const double across = column / (DONORS_PER_SIDE - 1.0), down = row / (DONORS_PER_SIDE - 1.0);
        Donor *donor = &country->donors[i];
        *donor = donor_at(overview, (int)lerp(margin, terrain->columns - 1 - margin, across),
                          (int)lerp(margin, terrain->rows - 1 - margin, down), spacing / 2);
        donor->flaw = max_float(donor->peak - country->rim_peak, 0) + cost_of_voids * (1 - donor->real);
    }
    qsort(country->donors, COUNT_OF(country->donors), sizeof *country->donors, by_flaw);
}

static void plan_hills(Country *country, const Terrain *terrain, double metre) {
    const float share_of_relief = 0.45f, most_per_width = 0.06f;
    const double narrowest = ldexp(2 * max_double(terrain->cell_x, terrain->cell_z), country->node_level);
    while (country->hill_octaves < MOST_HILL_OCTAVES && ldexp(narrowest, country->hill_octaves) < WIDEST_HILLS * metre)
        country->hill_octaves++;
    country->hill_height = min_float(share_of_relief * (country->rim_peak - country->floor),
                                     most_per_width * (float)ldexp(narrowest, country->hill_octaves - 1));
}

bool country_plan(Country *country, const Sheet *sheet, double metre, Error *error) {
    const Terrain *terrain = sheet->grid;
    *country = (Country){.middle_column = (terrain->columns - 1) / 2.0,
                         .middle_row = (terrain->rows - 1) / 2.0,
                         .floor = terrain->min_height};
    const double widest = min_double((min_int(terrain->columns, terrain->rows) - 1) / (double)NODES_PER_SIDE,
                                     WIDEST_NODES * metre / max_double(terrain->cell_x, terrain->cell_z));
    while (ldexp(2, country->node_level) <= widest)
        country->node_level++;
    country->per_column = ldexp(1, -country->node_level);
    country->per_row = country->per_column * terrain->cell_z / terrain->cell_x;

    Overview *overview = memory_new_bulk(1, sizeof *overview, error);
    if (!overview) return false;
    int level = 0;
    while (max_int(sheet->levels[level].columns, sheet->levels[level].rows) - 1 > OVERVIEW_CELLS)
        level++;
    overview->window = (LevelWindow){level, -1, -1, sheet->levels[level].columns + 2, sheet->levels[level].rows + 2};
    const bool ok = sheet_read(sheet, overview->window, overview->heights, overview->coverage, error);
    if (ok) {
        for (int square = 1; !probe_rim(country, overview, square);)
            square += divide_up(square, 4);
        country->rim_peak = terrain->min_height;
        for (int i = 0; i < country->rim.count; i++)
            country->rim_peak = max_float(country->rim.heights[i], country->rim_peak);
        find_sea(country, overview, terrain);
        find_donors(country, overview, terrain);
        plan_hills(country, terrain, metre);
    }
    free(overview);
    return ok;
}

/* A probe counts by how much farther off it is than the nearest. So however far out, the land is like the side of the
 * terrain that faces it, and a coast runs on. But a ridge that the rim cuts spreads, and sinks. */
float country_broad_height(const Country *country, double column, double row) {
    const RimProbes *rim = &country->rim;
    if (rim->count == 0) return country->floor;
    const float east = (float)((column - country->middle_column) * country->per_column),
                south = (float)((row - country->middle_row) * country->per_row);
    /* Squared distances, less the part that they all share, which would drown the rest. */
    Floats excesses[MOST_RIM_PROBES / ABREAST], least = INFINITY - (Floats){0};
    for (int i = 0; i < rim->count; i += ABREAST) {
        const Floats x = floats_at(rim->east + i), y = floats_at(rim->south + i);
        const Floats excess = floats_choose((Ints){0, 1, 2, 3} + i < rim->count,
                                            x * (x - 2 * east) + y * (y - 2 * south), INFINITY - (Floats){0});
        least = floats_choose(excess < least, excess, least);
        excesses[i / ABREAST] = excess;
    }
    const float nearest = min_float(min_float(least[0], least[1]), min_float(least[2], least[3]));
    const float distance = sqrtf(max_float(nearest + east * east + south * south, 0)), spread = 0.4f;
    const float softness = 1 + distance * (2 + spread * distance);
    Floats sums = {0}, weights = {0};
    for (int i = 0; i < rim->count; i += ABREAST) {
        const Floats closeness = softness / (excesses[i / ABREAST] - nearest + softness);
        const Floats weight = closeness * closeness * closeness;
        sums += weight * floats_at(rim->heights + i);
        weights += weight;
    }
    return (sums[0] + sums[1] + sums[2] + sums[3]) / (weights[0] + weights[1] + weights[2] + weights[3]);
}

Loan country_loan(const Country *country, int node_x, int node_y) {
    enum { CANDIDATES = 5 }; /* more would fit better, and repeat more */
    const float wanted =
        country_broad_height(country, ldexp(node_x, country->node_level), ldexp(node_y, country->node_level));
    uint64_t random = hash_add(0, (uint64_t)(uint32_t)node_y << 32 | (uint32_t)node_x);
    Loan loan = {.across_way = random & 1 ? 1 : -1, .down_way = random & 2 ? 1 : -1};
    float least_cost = INFINITY;
    for (int i = 0; i < CANDIDATES; i++) {
        random = hash_add(random, 0);
        const Donor *donor = &country->donors[random % (uint64_t)(COUNT_OF(country->donors) * 2 / 3)];
        const float cost = fabsf(donor->mean - wanted) + 2 * donor->flaw;
        if (cost >= least_cost) continue;
        least_cost = cost;
        loan.column = donor->column;
        loan.row = donor->row;
    }
    return loan;
}
