#include "raster/shade/air/atmosphere.h"

#include "core/base/portable_math.h"

/* In kilometres. */
#define GREATEST_RELIEF 6.0 /* that the air is not stretched for */
#define HIGHEST_FLOOR 3.0

/* Of the usual dust. The sky keeps some with no haze, and the sun still shines through the thickest. */
#define LEAST_DUST 0.3
#define MOST_DUST 12.0

Atmosphere atmosphere_over(const Terrain *terrain, double haze, double metre) {
    const double kilometre = 1000 * metre;
    const bool has_sea_bed = terrain->min_height < 0 && terrain->max_height > -terrain->min_height / 8;
    const double floor = has_sea_bed ? 0 : terrain->min_height;
    const double kilometre_up = max_double(kilometre, (terrain->max_height - floor) / GREATEST_RELIEF);
    const double altitude = clamp_double(floor / kilometre_up, 0, HIGHEST_FLOOR);
    const double above_least = (1 - LEAST_DUST) * haze, room = MOST_DUST - LEAST_DUST;
    const double dust = LEAST_DUST + above_least * room / (room + max_double(above_least - (1 - LEAST_DUST), 0));
    return (Atmosphere){.floor = floor,
                        .kilometre = kilometre,
                        .kilometre_up = kilometre_up,
                        .gas = (float)portable_exp(-altitude / GAS_HEIGHT),
                        .dust = (float)(USUAL_DUST * dust),
                        .fog = (float)max_double(haze / MOST_DUST - 1, 0)};
}
