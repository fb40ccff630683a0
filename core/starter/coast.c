/* A file stores its sea in one of three ways: as its bed, as zeros, or as voids. */
#include "core/starter/coast.h"

#include "core/starter/regions.h"

/* In metres. */
#define LOWEST_LAND_ANYWHERE (-450.0)
#define HIGHEST_SHORE 30.0

/* Shares of the probes. */
typedef struct {
    double zero, below, deep, land; /* `deep` is below any land that could be there */
    double rim_zero, rim_below;
    double shore; /* of the land that lies by a void, the share that is near sea level */
    double lowest_land;
} Tally;

static bool lies_by_void(const Overview *overview, int east, int north) {
    return !overview_is_rim(east, north) &&
           isnan(overview->heights[north - 1][east] + overview->heights[north + 1][east] +
                 overview->heights[north][east - 1] + overview->heights[north][east + 1]);
}

/* A probe may be a whole step inland, so the higher the land, the higher its shore may seem. */
static double highest_shore(const Overview *overview) {
    const double share_of_summit = 0.08;
    return max_double(HIGHEST_SHORE, share_of_summit * overview_altitude(overview, overview->terrain->max_height));
}

static Tally take_tally(const Overview *overview) {
    const double share = 1.0 / (OVERVIEW_SIDE * OVERVIEW_SIDE), rim_share = 1.0 / (4 * (OVERVIEW_SIDE - 1));
    const double floor = overview->is_on_earth ? region_lowest_land(overview->lon_lat) : LOWEST_LAND_ANYWHERE;
    Tally tally = {.lowest_land = INFINITY};
    int by_void = 0, low_by_void = 0;
    for (int north = 0; north < OVERVIEW_SIDE; north++)
        for (int east = 0; east < OVERVIEW_SIDE; east++) {
            const double altitude = overview_altitude(overview, overview->heights[north][east]);
            const bool is_rim = overview_is_rim(east, north) ||
                                (overview->terrain->has_curved_rim && lies_by_void(overview, east, north));
            tally.zero += share * (altitude == 0);
            tally.below += share * (altitude < 0);
            tally.deep += share * (altitude < floor);
            tally.rim_zero += rim_share * (is_rim && altitude == 0);
            tally.rim_below += rim_share * (is_rim && altitude < 0);
            if (!(altitude > 0)) continue;
            tally.land += share;
            tally.lowest_land = min_double(altitude, tally.lowest_land);
            if (!lies_by_void(overview, east, north)) continue;
            by_void++;
            low_by_void += altitude < highest_shore(overview);
        }
    tally.shore = (double)low_by_void / max_int(by_void, 1);
    return tally;
}

const char *coast_find(const Overview *overview) {
    const double some = 0.01, most_drowned = 0.02, most_of_outline = 0.6;
    /* With no place to go by, zeros are as likely a plain, unless they lie all round. */
    const double enough_rim = overview->is_on_earth ? 0.02 : 0.4;
    if (overview->is_off_earth) return NULL;
    const Tally tally = take_tally(overview);
    if (tally.land == 0) return NULL;
    if (tally.deep > some && tally.rim_below > 0) return "the ground falls below any dry land";
    /* A polder or a desert basin would drown. And land that starts far above 0 has a collar, not a coast. */
    if (tally.below > most_drowned || tally.lowest_land > highest_shore(overview)) return NULL;
    if (tally.zero > some && tally.rim_zero > enough_rim) return "level ground at 0 reaches the edge";
    if (overview->is_on_earth && overview->void_share > some && tally.shore > most_of_outline)
        return "the ground ends at about that level";
    return NULL;
}
