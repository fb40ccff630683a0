/* The Earth's air, fitted over a terrain. Its own lengths are kilometres, and its heights are above its floor. */
#pragma once

#include "core/terrain/terrain.h"

#define PLANET_RADIUS 6371.0f
#define AIR_TOP 80.0f

/* Each kind of air thins by e over its scale height. */
#define GAS_HEIGHT 8.0f
#define DUST_HEIGHT 1.5f

/* Per kilometre, for sRGB's primaries: what gas scatters at sea level (Rayleigh), and what dust and droplets do in the
 * usual haze (Mie). */
#define GAS_SCATTERING 0.0058f, 0.0123f, 0.0294f
#define GREEN_GAS_SCATTERING 0.0123
#define USUAL_DUST 0.016

typedef struct {
    double floor;        /* the world's height at which it begins */
    double kilometre;    /* a level one, in the terrain's unit */
    double kilometre_up; /* and an upright one: over ground higher than the Earth's, the air is stretched to match */
    float gas;           /* its density at the floor, as a share of that at sea level */
    float dust;          /* what it scatters at the floor, per kilometre */
    float fog;           /* haze beyond what `dust` stands for: 0 for none, 1 for as much again as all the air */
} Atmosphere;

/* `haze` is the look's, and `metre` a metre in the terrain's unit. */
Atmosphere atmosphere_over(const Terrain *terrain, double haze, double metre);

/* Of a height in the world. Below the floor, the air is as it is there. */
static inline double atmosphere_height(const Atmosphere *atmosphere, double world_height) {
    return max_double(world_height - atmosphere->floor, 0) / atmosphere->kilometre_up;
}
