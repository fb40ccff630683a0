/* All that is in the air in one frame. */
#pragma once

#include "raster/bake/bakes.h"
#include "raster/shade/air/haze.h"
#include "raster/shade/air/sky.h"

typedef struct Weather {
    Daylight daylight;
    Haze haze;
    Sky sky;
} Weather;

typedef struct {
    const Bakes *bakes; /* with its census */
    const View *view;
    const Look *look;
    const float *sun;
    FillSky *fill_sky;
} WeatherInputs;

/* NULL on failure. */
Weather *weather_new(const WeatherInputs *inputs, Error *error);
void weather_delete(Weather *weather);
