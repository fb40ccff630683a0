/* Filling the sky. A lane is a row. Rays are followed at only a few bearings, since little but the phase changes with
 * bearing, and that is applied afterwards. */
#include "raster/shade/air/sky.h"

#include "raster/shade/air/afterglow.lanes.h"

enum { BEARINGS = 7 }; /* even in their cosine, from the sun's round to the opposite one */

#define STARLIGHT 0.000006f, 0.000007f, 0.00001f /* far more than there is, so that night is not black */

/* A camera makes up for only some of the light that the day loses: a scene lit by E comes out as KEY * E^CONTRAST. */
#define KEY 2.75
#define CONTRAST 0.42

/* Its white is a high sun's, and it prints the sky and the shade lighter than a meter would have them. */
#define WHITE_BALANCE 0.97f, 1.0f, 1.1f
#define SKY_LIFT 1.3f
#define HAZE_LIFT 0.85f /* over the ground */
#define SHADE_LIFT 1.55f

#define HORIZON_TINT 0.84f, 0.97f, 1.04f /* by day, or the thickest air would print as pink */

/* And like a graduated filter, this holds back the glare toward a low sun: light above it grows as its square root. */
#define GLARE 1.1f

/* In kilometres. */
#define HIGHEST_OVER_FLAT 40.0 /* a flat world's horizon keeps its band of blue from any height */
#define HIGHEST_OVER_CURVED 40000.0
#define AIR_UNDER_FLOOR 0.25f /* so that from the floor too, the glow below the horizon leads up to that above */
#define LONGEST_UNDER_FLOOR 300.0f
#define NEAR_AIR 30.0f
#define CLOUD_LIFT 1.5f /* at sunset clouds take the light from this far above, to keep their colour longer */

typedef struct {
    const Atmosphere *air;
    float sun_rise, sun_level; /* the sine and cosine of its elevation */
    float hills;               /* their height */
    float gloom;
    Color gloomy_glow;
    Afterglow afterglow;
} Day;

/* The light that reaches the eye along a ray, before any phase function. */
typedef struct {
    vvec3 gas, dust, again;
} Scattered;

typedef struct {
    Scattered bearings[BEARINGS];
    vvec3 opacity;
} Rays;

/* For `reach` kilometres at most. `valley_sun` is the share of the sun that reaches the air between the hills. */
static void rays_follow(Rays *rays, const Day *day, float height, vfloat rise, float reach, vfloat valley_sun) {
    enum { STEPS = 20 };
    AirPath path = air_path(height, rise);
    path.exit +=
        vf_select(path.lands, vf_min(AIR_UNDER_FLOOR / vf_max(-rise, vf_splat(1e-9f)), vf_splat(LONGEST_UNDER_FLOOR)),
                  vf_splat(0));
    path.exit = vf_min(path.exit, path.enter + reach);
    const vfloat lean = vf_sqrt(vf_positive(1.0f - rise * rise)) * (day->sun_level / PLANET_RADIUS);
    *rays = (Rays){0};
    vvec3 seen = vvec3_of(1, 1, 1);
    for (int i = 0; i < STEPS; i++) {
        const AirStep step = air_step(day->air, &path, i, STEPS, &seen);
        const vfloat unshaded = vf_mix(valley_sun, vf_splat(1), vf_ramp(step.height, day->hills / 2, day->hills));
        const vvec3 gas = vvec3_mul(step.medium.gas, step.weight), dust = vvec3_mul(step.medium.dust, step.weight);
        for (int bearing = 0; bearing < BEARINGS; bearing++) {
            const vfloat sun = day->sun_rise + step.along * lean * (1 - (float)bearing * (2.0f / (BEARINGS - 1)));
            const vvec3 sunlight = vvec3_scale(sunlight_at(day->air, step.height, sun), unshaded),
                        again = vvec3_add(afterglow_at(&day->afterglow, step.height, sun), vvec3_of(STARLIGHT));
            Scattered *sum = &rays->bearings[bearing];
            *sum = (Scattered){vvec3_add(sum->gas, vvec3_mul(gas, sunlight)),
                               vvec3_add(sum->dust, vvec3_mul(dust, sunlight)),
                               vvec3_add(sum->again, vvec3_mul(vvec3_add(gas, dust), again))};
        }
        rays->opacity = vvec3_add(rays->opacity, vvec3_mul(step.medium.extinction, step.weight));
    }
}

/* `sunward` is the cosine of the bearing from the sun. */
static vvec3 rays_radiance(const Rays *rays, const Day *day, vfloat rise, float sunward) {
    const float place = (1 - sunward) * ((BEARINGS - 1) / 2.0f);
    const int before = min_int((int)place, BEARINGS - 2);
    const Scattered *a = &rays->bearings[before], *b = a + 1;
    const vfloat between = vf_splat(place - (float)before);
    const vfloat cosine = rise * day->sun_rise + vf_sqrt(vf_positive(1.0f - rise * rise)) * (day->sun_level * sunward);
    return vvec3_add(vvec3_add(vvec3_scale(vvec3_mix(a->gas, b->gas, between), gas_phase(cosine)),
                               vvec3_scale(vvec3_mix(a->dust, b->dust, between), dust_phase(cosine))),
                     vvec3_mix(a->again, b->again, between));
}

static Color first_lane(vvec3 color) {
    return (Color){color.x[0], color.y[0], color.z[0]};
}

/* Of the sky, on level ground. The rings are even in the square of the sine, so each counts the same. */
static Color skylight_at(const Day *day, float height) {
    enum { RINGS = 16, SECTORS = 12 };
    Color sum = {0};
    for (int first = 0; first < RINGS; first += LANES) {
        const vfloat rise = vf_sqrt((vf_from_int(first + vi_lane_numbers()) + 0.5f) * (1.0f / RINGS));
        Rays rays;
        rays_follow(&rays, day, height, rise, INFINITY, vf_splat(1));
        vvec3 ring = vvec3_of(0, 0, 0);
        for (int i = 0; i < SECTORS; i++)
            ring = vvec3_add(ring, rays_radiance(&rays, day, rise, (float)cos_degrees((i + 0.5) * 180 / SECTORS)));
        for (int lane = 0; lane < LANES; lane++)
            sum = (Color){sum.r + ring.x[lane], sum.g + ring.y[lane], sum.b + ring.z[lane]};
    }
    return color_scale(sum, 1.0 / (RINGS * SECTORS));
}

static float adaptation_to(const Daylight *light, float sun_rise) {
    const float on_slopes = 0.25f; /* some ground faces even a setting sun */
    const vfloat share = vf_splat(on_slopes + (1 - on_slopes) * max_float(sun_rise, 0));
    const float lit = luminance(vvec3_add(color_lanes(light->ambient), vvec3_scale(color_lanes(light->sun), share)))[0];
    return (float)(KEY * portable_pow(lit, CONTRAST - 1));
}

static float slant_of_dip(double tangent) {
    return (float)(-tangent / (1 + tangent));
}

/* The sine of the elevation of rows, under a horizon at this slant. */
INLINE vfloat rise_of_rows(vint rows, float horizon) {
    const vfloat from_horizon = vf_from_int(rows - SKY_HORIZON_ROW);
    const float above = SKY_ROWS - 1 - SKY_HORIZON_ROW, below = SKY_HORIZON_ROW;
    const vfloat slant = horizon + vf_square(from_horizon) * vf_select(vf_less(from_horizon, vf_splat(0)),
                                                                       vf_splat(-(1 + horizon) / (below * below)),
                                                                       vf_splat((1 - horizon) / (above * above)));
    return slant / vf_sqrt(slant * slant + vf_square(1.0f - vf_abs(slant)));
}

INLINE void store_rows(float channels[3][SKY_COLUMNS][SKY_ROWS], int column, int first, vvec3 color) {
    vf_store(&channels[0][column][first], color.x);
    vf_store(&channels[1][column][first], color.y);
    vf_store(&channels[2][column][first], color.z);
}

INLINE vvec3 held_back(vvec3 color) {
    return vvec3_scale(color, vf_rough_inverse_sqrt(vf_sqrt(1.0f + vf_square(luminance(color) * (1 / GLARE)))));
}

/* What the air along rays would look like if there were no end to it. */
INLINE vvec3 glow_of(vvec3 radiance, vvec3 opacity) {
    const float least = 1e-9f;
    return (vvec3){radiance.x / (opacity.x + least), radiance.y / (opacity.y + least),
                   radiance.z / (opacity.z + least)};
}

/* The world may be flat, or curve as another planet does. So the rays are followed over the Earth, and its horizon is
 * laid on the world's. At dusk the glow is that of the near air, where that is darker, or the sunset would show through
 * the hills. */
static void fill_rows(Sky *sky, const Day *day, float height, Color camera_gain, int first) {
    const vint rows = first + vi_lane_numbers();
    const float dip = slant_of_dip(sqrt((double)height * (height + 2 * PLANET_RADIUS)) / PLANET_RADIUS);
    const float among_hills = (float)(1 - smoothstep(GAS_HEIGHT, 2 * GAS_HEIGHT, height));
    const float dusk = among_hills * (float)(1 - smoothstep(0, 0.12, day->sun_rise)),
                high_sun = (float)smoothstep(0.1, 0.35, day->sun_rise);
    const vfloat downward = vf_ramp(vf_from_int(rows), SKY_HORIZON_ROW, SKY_HORIZON_ROW / 2.0f);
    const vfloat valley_sun =
        vf_mix(vf_splat(1), vf_splat((float)lerp(0.15, 1, smoothstep(0, 0.5, day->sun_rise))), downward);
    Rays rays, near;
    rays_follow(&rays, day, height, rise_of_rows(rows, dip), INFINITY, valley_sun);
    if (dusk > 0) rays_follow(&near, day, height, rise_of_rows(rows, dip), NEAR_AIR, valley_sun);
    const vvec3 tint = vvec3_mix(vvec3_of(1, 1, 1), vvec3_of(HORIZON_TINT), vf_square(rays.opacity.x) * high_sun);
    const vvec3 gain = vvec3_scale(vvec3_mul(color_lanes(camera_gain), tint),
                                   vf_mix(vf_splat(SKY_LIFT), vf_splat(HAZE_LIFT), downward));
    const vfloat rise = rise_of_rows(rows, sky->horizon);
    const vfloat fogged = 1.0f - vf_exp(-day->air->fog * rays.opacity.y);
    const vfloat closed = vf_select(vi_less(vi_splat(SKY_HORIZON_ROW), rows), fogged, vf_splat(1));
    const vfloat low =
        vf_ramp(vf_from_int(rows), SKY_HORIZON_ROW * 1.7f, SKY_HORIZON_ROW); /* gaps overhead stay blue */
    const vvec3 gloomy = color_lanes(day->gloomy_glow);
    for (int column = 0; column < SKY_COLUMNS; column++) {
        const float half_sine = (float)column / (SKY_COLUMNS - 1), sunward = 1 - 2 * half_sine * half_sine;
        const vvec3 radiance = vvec3_mul(rays_radiance(&rays, day, rise, sunward), gain);
        vvec3 glow = glow_of(radiance, rays.opacity);
        const vvec3 whole = vvec3_mix(radiance, glow, closed);
        if (dusk > 0) {
            const vvec3 nearby = glow_of(vvec3_mul(rays_radiance(&near, day, rise, sunward), gain), near.opacity);
            glow = vvec3_mix(glow, nearby, dusk * vf_ramp(luminance(nearby) / (luminance(glow) + 1e-9f), 1.2f, 0.6f));
        }
        store_rows(sky->glow, column, first, vvec3_mix(held_back(glow), gloomy, vf_splat(day->gloom)));
        store_rows(sky->whole, column, first, vvec3_mix(held_back(whole), gloomy, low * day->gloom));
    }
}

static void set_bearings(Sky *sky, const SkyInputs *inputs, float sun_level) {
    const double eye = max_double(inputs->eye_height - inputs->atmosphere.floor, 0);
    const float above = SKY_ROWS - 1 - SKY_HORIZON_ROW, below = SKY_HORIZON_ROW;
    memcpy(sky->sun, inputs->sun, sizeof sky->sun);
    sky->sun_bearing[0] = sun_level > 0 ? inputs->sun[0] / sun_level : 0;
    sky->sun_bearing[1] = sun_level > 0 ? inputs->sun[2] / sun_level : 1;
    sky->horizon = slant_of_dip(min_double(2 * sqrt(eye * inputs->bend), 1e3));
    sky->per_slant_above = above * above / (1 - sky->horizon);
    sky->per_slant_below = below * below / (1 + sky->horizon);
}

void OF_TIER(fill_sky)(Sky *sky, Daylight *daylight, const SkyInputs *inputs) {
    const Atmosphere *air = &inputs->atmosphere;
    const float *sun = inputs->sun;
    Day day = {.air = air, .sun_rise = sun[1], .sun_level = sqrtf(sun[0] * sun[0] + sun[2] * sun[2])};
    day.hills = max_float((float)atmosphere_height(air, inputs->top_height), 1e-3f);
    afterglow_fill(&day.afterglow, air, day.sun_rise);

    const float ground = (float)atmosphere_height(air, inputs->ground_height);
    const Daylight light = {first_lane(sunlight_at(air, vf_splat(ground), vf_splat(day.sun_rise))),
                            skylight_at(&day, ground)};
    const Color gain = color_scale((Color){WHITE_BALANCE}, adaptation_to(&light, day.sun_rise));
    *daylight =
        (Daylight){color_multiply(light.sun, gain), color_scale(color_multiply(light.ambient, gain), SHADE_LIFT)};

    day.gloom = inputs->gloom;
    day.gloomy_glow = color_scale(daylight_under_cloud(daylight, day.sun_rise, 1).ambient, 0.65);

    const float eye = (float)min_double(atmosphere_height(air, inputs->eye_height),
                                        inputs->bend > 0 ? HIGHEST_OVER_CURVED : HIGHEST_OVER_FLAT);
    set_bearings(sky, inputs, day.sun_level);
    const vvec3 disc = sunlight_at(air, vf_splat(min_float(eye, AIR_TOP)), vf_splat(day.sun_rise));
    sky->disc = color_scale(color_multiply(first_lane(disc), gain), 1 / (1 + air->fog * air->fog));
    const float lift = CLOUD_LIFT * (float)(1 - smoothstep(-0.03, 0.08, day.sun_rise));
    const float aloft = min_float((float)atmosphere_height(air, inputs->cloud_height) + lift, AIR_TOP);
    sky->sun_aloft = color_multiply(first_lane(sunlight_at(air, vf_splat(aloft), vf_splat(day.sun_rise))), gain);
    for (int first = 0; first < SKY_ROWS; first += LANES)
        fill_rows(sky, &day, eye, gain, first);
}
