#include "raster/shade/natural/daylight.h"

// clang-format off
static const struct {
    double elevation;
    Daylight light;
} HOURS[] = {
    /*      sun                    ambient                 overhead                away                    toward */
    {-14, {{0, 0, 0},             {0.03f, 0.04f, 0.08f},  {0.03f, 0.04f, 0.08f},  {0.02f, 0.03f, 0.05f},  {0.03f, 0.04f, 0.06f}}},
    {-4,  {{0, 0, 0},             {0.17f, 0.18f, 0.32f},  {0.24f, 0.24f, 0.42f},  {0.15f, 0.15f, 0.27f},  {0.80f, 0.27f, 0.12f}}},
    {0,   {{2.6f, 0.80f, 0.28f},  {0.30f, 0.31f, 0.50f},  {0.50f, 0.50f, 0.72f},  {0.44f, 0.36f, 0.50f},  {1.60f, 0.56f, 0.18f}}},
    {3,   {{4.2f, 1.90f, 0.75f},  {0.33f, 0.37f, 0.58f},  {0.60f, 0.64f, 0.88f},  {0.62f, 0.52f, 0.62f},  {1.75f, 0.84f, 0.33f}}},
    {10,  {{4.2f, 3.00f, 1.80f},  {0.30f, 0.39f, 0.62f},  {0.64f, 0.76f, 1.18f},  {0.70f, 0.78f, 0.96f},  {1.45f, 1.10f, 0.76f}}},
    {25,  {{3.3f, 2.90f, 2.35f},  {0.28f, 0.39f, 0.62f},  {0.72f, 0.88f, 1.35f},  {0.70f, 0.88f, 1.15f},  {1.12f, 1.12f, 1.12f}}},
    {60,  {{2.5f, 2.38f, 2.15f},  {0.26f, 0.36f, 0.56f},  {0.76f, 0.92f, 1.40f},  {0.74f, 0.92f, 1.20f},  {0.95f, 1.02f, 1.14f}}},
};
// clang-format on

Daylight daylight_at(double sun_elevation) {
    int i = 1;
    while (i < COUNT_OF(HOURS) - 1 && HOURS[i].elevation < sun_elevation)
        i++;
    const Daylight *a = &HOURS[i - 1].light, *b = &HOURS[i].light;
    const double t =
        clamp_double((sun_elevation - HOURS[i - 1].elevation) / (HOURS[i].elevation - HOURS[i - 1].elevation), 0, 1);
    return (Daylight){color_mix(a->sun, b->sun, t), color_mix(a->ambient, b->ambient, t),
                      color_mix(a->overhead, b->overhead, t), color_mix(a->away, b->away, t),
                      color_mix(a->toward, b->toward, t)};
}
