#include "raster/land/country.h"

#include "core/base/hash.h"
#include "core/os/memory.h"

#include <stdlib.h>

#define WIDEST_NODES 16000.0 /* in metres: about a mountain and its valleys */
enum { NODES_PER_SIDE = 3, OVERVIEW_CELLS = 128 };

/* The whole terrain at a coarse level, with a vertex of nothing around it. */
typedef struct {
    LevelWindow window;
    float heights[(OVERVIEW_CELLS + 3) * (OVERVIEW_CELLS + 3)];
    uint8_t coverage[(OVERVIEW_CELLS + 3) * (OVERVIEW_CELLS + 3)];
} Overview;

static bool is_on_rim(const Overview *overview, int at) {
    const float *height = &overview->heights[at];
    const int row = overview->window.columns;
    return !isnan(*height) && isnan(height[-1] + height[1] + height[-row] + height[row]);
}

/* Each probe is the vertex of the rim that is first in its square of a lattice, which spreads them evenly. */
static bool probe_rim(Country *country, const Overview *overview, int square) {
    const LevelWindow *window = &overview->window;
    int squares[MOST_RIM_PROBES];
    country->probe_count = 0;
    for (int at = 0; at < window->columns * window->rows; at++) {
        if (!is_on_rim(overview, at)) continue;
        const int x = at % window->columns - 1, y = at / window->columns - 1;
        const int own = y / square * window->columns + x / square;
        int taken = 0;
        while (taken < country->probe_count && squares[taken] != own)
            taken++;
        if (taken < country->probe_count) continue;
        if (taken == MOST_RIM_PROBES) return false;
        squares[country->probe_count++] = own;
        country->probes[taken] = (RimProbe){ldexp(x, window->level), ldexp(y, window->level), overview->heights[at]};
    }
    return true;
}

/* Where a file stores the sea as one height, its probes are sunk, so that the coast stays where it is. */
static void find_sea(Country *country) {
    const float depth_per_rise = 0.5f;
    const int fewest_probes = max_int(country->probe_count / 12, 2);
    RimProbe *const probes = country->probes, *const end = probes + country->probe_count;
    int most_alike = 0;
    float level = 0;
    for (const RimProbe *probe = probes; probe < end; probe++) {
        int alike = 0, lower = 0;
        for (const RimProbe *other = probes; other < end; other++) {
            alike += other->height == probe->height;
            lower += other->height < probe->height;
        }
        if (alike <= most_alike || lower >= fewest_probes) continue;
        most_alike = alike;
        level = probe->height;
    }
    country->has_coast = most_alike >= fewest_probes;
    if (!country->has_coast) return;
    country->floor = level;
    float rises = 0;
    for (const RimProbe *probe = probes; probe < end; probe++)
        rises += max_float(probe->height - level, 0);
    for (RimProbe *probe = probes; probe < end; probe++)
        if (probe->height == level)
            probe->height -= depth_per_rise * rises / (float)max_int(country->probe_count - most_alike, 1);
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
            const float height = overview->heights[grid_index(x + 1, y + 1, window->columns)];
            all++;
            if (isnan(height)) continue;
            real++;
            sum += height;
            donor.peak = max_float(height, donor.peak);
        }
    donor.mean = (float)(sum / max_int(real, 1));
    donor.real = (float)real / (float)max_int(all, 1);
    return donor;
}

static void find_donors(Country *country, const Overview *overview, const Terrain *terrain) {
    const int spacing = 1 << country->node_level, margin = spacing * 5 / 8; /* a loan reaches past half way */
    for (int i = 0; i < COUNT_OF(country->donors); i++) {
        const double across = (i % DONORS_PER_SIDE) / (DONORS_PER_SIDE - 1.0),
                     down = (double)(i / DONORS_PER_SIDE) / (DONORS_PER_SIDE - 1);
        country->donors[i] = donor_at(overview, (int)lerp(margin, terrain->columns - 1 - margin, across),
                                      (int)lerp(margin, terrain->rows - 1 - margin, down), spacing / 2);
    }
}

bool country_plan(Country *country, const Sheet *sheet, double metre, Error *error) {
    const Terrain *terrain = sheet->grid;
    *country = (Country){.aspect = terrain->cell_z / terrain->cell_x, .floor = terrain->min_height};
    const double widest = min_double((min_int(terrain->columns, terrain->rows) - 1) / (double)NODES_PER_SIDE,
                                     WIDEST_NODES * metre / max_double(terrain->cell_x, terrain->cell_z));
    while (ldexp(2, country->node_level) <= widest)
        country->node_level++;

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
        for (int i = 0; i < country->probe_count; i++)
            country->rim_peak = max_float(country->probes[i].height, country->rim_peak);
        find_sea(country);
        find_donors(country, overview, terrain);
    }
    free(overview);
    return ok;
}

/* A probe counts by how much farther off it is than the nearest. So however far out, the land is like the side of the
 * terrain that faces it, and a coast runs on. */
float country_broad_height(const Country *country, double column, double row) {
    if (country->probe_count == 0) return country->floor;
    double distances[MOST_RIM_PROBES], nearest = INFINITY;
    for (int i = 0; i < country->probe_count; i++) {
        const double across = column - country->probes[i].column,
                     down = (row - country->probes[i].row) * country->aspect;
        distances[i] = sqrt(across * across + down * down);
        nearest = min_double(distances[i], nearest);
    }
    const double softness = ldexp(1, country->node_level);
    double sum = 0, weights = 0;
    for (int i = 0; i < country->probe_count; i++) {
        const double closeness = softness / (softness + distances[i] - nearest);
        const double weight = (closeness * closeness) * (closeness * closeness);
        sum += weight * country->probes[i].height;
        weights += weight;
    }
    return (float)(sum / weights);
}

Loan country_loan(const Country *country, int node_x, int node_y) {
    enum { CANDIDATES = 5 }; /* more would fit better, and repeat more */
    const float wanted =
        country_broad_height(country, ldexp(node_x, country->node_level), ldexp(node_y, country->node_level));
    const float cost_of_voids = 4 * (country->rim_peak - country->floor);
    uint64_t random = hash_add(0, (uint64_t)(uint32_t)node_y << 32 | (uint32_t)node_x);
    Loan loan = {.across_way = random & 1 ? 1 : -1, .down_way = random & 2 ? 1 : -1};
    float least_cost = INFINITY;
    for (int i = 0; i < CANDIDATES; i++) {
        random = hash_add(random, 0);
        const Donor *donor = &country->donors[random % (uint64_t)COUNT_OF(country->donors)];
        const float cost = fabsf(donor->mean - wanted) + max_float(donor->peak - country->rim_peak, 0) +
                           cost_of_voids * (1 - donor->real);
        if (cost >= least_cost) continue;
        least_cost = cost;
        loan.column = donor->column;
        loan.row = donor->row;
    }
    return loan;
}
