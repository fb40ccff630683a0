/* All that is in the air in one frame. */
#pragma once

#include "raster/shade/air/cloud_store.h"
#include "raster/shade/air/clouds.h"
#include "raster/shade/air/haze.h"
#include "raster/shade/air/sky.h"

typedef struct Weather {
    Daylight daylight, under_cloud; /* on the ground */
    float adaptation;               /* the camera opens up under a dull sky */
    Haze haze;
    Clouds clouds;
    Sky sky;
} Weather;

typedef struct {
    const Bakes *bakes; /* with its census */
    const View *view;
    const Look *look;
    const float *sun;
    CloudStore *cloud_store;
    FillSky *fill_sky;
    MakeCloudField *make_cloud_field;
} WeatherInputs;

/* NULL on failure. */
Weather *weather_new(const WeatherInputs *inputs, Error *error);
void weather_delete(Weather *weather);
