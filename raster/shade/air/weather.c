#include "raster/shade/air/weather.h"

#include "core/os/memory.h"

#include <stdlib.h>

/* The daylight is measured above this share of the ground: a low sun lights only the tops. */
#define SUNLIT_GROUND 0.8
#define GLOOMY_EXPOSURE 1.7

/* How far the eye is shut in under the clouds, 0..1. */
static double gloom_at(const View *view, const CloudLayer *layer, double cover) {
    return smoothstep(0.35, 1, cover) * (1 - smoothstep(0, 0.7, (view->eye.y - layer->base) / layer->thickness));
}

static bool set_clouds(Weather *weather, const WeatherInputs *inputs, const CloudLayer *layer, Color sun_aloft,
                       Error *error) {
    const CloudLook *look = &inputs->look->clouds;
    Clouds *clouds = &weather->clouds;
    *clouds = (Clouds){0};
    if (!(look->cover > 0)) return true;
    const CloudRecipe recipe = clouds_place(clouds, look, layer, inputs->view, inputs->sun);
    clouds_light(clouds, look->cover, &(Daylight){sun_aloft, weather->daylight.ambient}, &weather->daylight);
    clouds->cast_shadows = inputs->look->shadows;
    clouds->field = cloud_store_get(inputs->cloud_store, &recipe, inputs->make_cloud_field, error);
    return clouds->field != NULL;
}

Weather *weather_new(const WeatherInputs *inputs, Error *error) {
    Weather *weather = memory_new_bulk(1, sizeof *weather, error);
    if (!weather) return NULL;
    const Bakes *bakes = inputs->bakes;
    const Look *look = inputs->look;
    const Terrain *terrain = bakes->world.terrain;
    const Atmosphere air = atmosphere_over(terrain, look->haze, 1 / bakes->world.metres_per_unit);
    const CloudLayer layer = cloud_layer_fit(&look->clouds, bakes, &air);
    const double gloom = gloom_at(inputs->view, &layer, look->clouds.cover);
    inputs->fill_sky(&weather->sky, &weather->daylight,
                     &(SkyInputs){.atmosphere = air,
                                  .sun = {inputs->sun[0], inputs->sun[1], inputs->sun[2]},
                                  .ground_height = census_height(&bakes->census, SUNLIT_GROUND, air.floor),
                                  .top_height = terrain->max_height,
                                  .cloud_height = layer.base + layer.thickness / 2,
                                  .eye_height = inputs->view->camera_height,
                                  .bend = inputs->view->bend,
                                  .gloom = (float)gloom});
    weather->under_cloud = daylight_under_cloud(&weather->daylight, inputs->sun[1], look->clouds.cover);
    weather->adaptation = (float)lerp(1, GLOOMY_EXPOSURE, gloom);
    weather->haze = haze_for_view(inputs->view, terrain, &air, look->haze);
    if (set_clouds(weather, inputs, &layer, weather->sky.sun_aloft, error)) return weather;
    weather_delete(weather);
    return NULL;
}

void weather_delete(Weather *weather) {
    if (weather) cloud_field_release(weather->clouds.field);
    free(weather);
}
