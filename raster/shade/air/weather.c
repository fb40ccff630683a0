#include "raster/shade/air/weather.h"

#include "core/os/memory.h"

#include <stdlib.h>

#define SUNLIT_GROUND \
    0.8 /* the daylight is measured above this share of the ground: a low sun lights only the tops \
         */

Weather *weather_new(const WeatherInputs *inputs, Error *error) {
    Weather *weather = memory_new_bulk(1, sizeof *weather, error);
    if (!weather) return NULL;
    const Bakes *bakes = inputs->bakes;
    const Terrain *terrain = bakes->world.terrain;
    const Atmosphere air = atmosphere_over(terrain, inputs->look->haze, 1 / bakes->world.metres_per_unit);
    inputs->fill_sky(&weather->sky, &weather->daylight,
                     &(SkyInputs){.atmosphere = air,
                                  .sun = {inputs->sun[0], inputs->sun[1], inputs->sun[2]},
                                  .ground_height = census_height(&bakes->census, SUNLIT_GROUND, air.floor),
                                  .top_height = terrain->max_height,
                                  .eye_height = inputs->view->eye.y,
                                  .bend = inputs->view->bend});
    weather->haze = haze_for_view(inputs->view, terrain, &air, inputs->look->haze, terrain->max_height);
    return weather;
}

void weather_delete(Weather *weather) {
    free(weather);
}
