#include "raster/shade/air/clouds.h"

#include "core/base/cglm.h"
#include "core/base/hash.h"

/* In kilometres. */
#define USUAL_THICKNESS 1.2
#define USUAL_BREADTH 25.0  /* of a terrain that has it */
#define LEAST_THICKNESS 0.5 /* over a small one, where one shadow must not cover everything */
#define MOST_THICKNESS 2.6  /* over a large one, where they must not be specks */
#define USUAL_CLEARANCE 1.2 /* of the base, over the middling ground */

#define BELOW_BASE 0.97 /* at least this share of the ground; summits may stand in the clouds */

#define LEVEL_RANGE 700.0  /* in voxels: how far they are seen from within the layer */
#define SMALLEST_VOXEL 2.5 /* voxels a pixel, past which they are too small to draw */

#define LOWEST_SUN 0.07f /* the sine of its elevation, as the field's light takes it */

CloudLayer cloud_layer_fit(const CloudLook *look, const Bakes *bakes, const Atmosphere *air) {
    const Terrain *terrain = bakes->world.terrain;
    const double breadth = min_double(terrain_width(terrain), terrain_length(terrain)) / air->kilometre_up;
    const double fitted =
        clamp_double(USUAL_THICKNESS * sqrt(breadth / USUAL_BREADTH), LEAST_THICKNESS, MOST_THICKNESS) *
        air->kilometre_up;
    const double middling = max_double(census_height(&bakes->census, 0.5, air->floor), air->floor);
    const double high = census_height(&bakes->census, BELOW_BASE, air->floor) +
                        min_double(fitted, USUAL_THICKNESS * air->kilometre_up) / 4;
    const double up = terrain->exaggeration > 0 ? terrain->exaggeration : 1;
    const double thickness = value_or(look->thickness * up, fitted), layers = FIELD_TOP - FIELD_BASE;
    /* A thinner layer has smaller clouds, and flatter ones. */
    const double breadth_per_height = 1.8;
    return (CloudLayer){.base =
                            value_or(look->base * up, max_double(middling + USUAL_CLEARANCE * air->kilometre_up, high)),
                        .thickness = thickness,
                        .voxel = breadth_per_height * sqrt(thickness * fitted) / layers,
                        .voxel_up = thickness / layers};
}

static float wrapped(double value, int period) {
    return (float)(value - period * floor(value / period));
}

/* Of unit length, and at right angles. */
static const Vec3 ASKEW[3] = {{0.80, 0.36, 0.48}, {-0.60, 0.48, 0.64}, {0, -0.80, 0.60}};

static void place_billows(BillowScale *billows, double magnification, Vec3 eye) {
    const double lump = 8; /* in the billows' own voxels */
    for (int i = 0; i < 3; i++) {
        const Vec3 axis = vec3_scale(ASKEW[i], magnification);
        vec3_to_floats(axis, billows->axes[i]);
        billows->at_eye[i] = wrapped(vec3_dot(axis, eye), BILLOW_SIDE);
    }
    billows->size = (float)(lump / magnification);
}

CloudRecipe clouds_place(Clouds *clouds, const CloudLook *look, const CloudLayer *layer, const View *view,
                         const float sun[3]) {
    static const double MAGNIFICATIONS[BILLOW_SCALES] = {4.3, 14.1, 43.7};
    const double whole_from = 0.02; /* of the cover */
    const Vec3 eye = {(view->eye.x - look->drift[0]) / layer->voxel,
                      (view->eye.y - layer->base) / layer->voxel_up + FIELD_BASE,
                      (view->eye.z - look->drift[1]) / layer->voxel};
    const Vec3 toward = vec3_normalize((Vec3){sun[0] / layer->voxel, sun[1] / layer->voxel_up, sun[2] / layer->voxel});
    const Vec3 lit_from = vec3_normalize((Vec3){toward.x, max_double(toward.y, LOWEST_SUN), toward.z});
    *clouds = (Clouds){.per_length = (float)(1 / layer->voxel),
                       .per_height = (float)(1 / layer->voxel_up),
                       .eye = {wrapped(eye.x, FIELD_SIDE), (float)eye.y, wrapped(eye.z, FIELD_SIDE)},
                       .bend = (float)(view->bend / layer->voxel_up),
                       .pixel = (float)(view_footprint(view, 1, 1) / layer->voxel),
                       .sun = {sun[0], sun[1], sun[2]},
                       .shadow_run = {(float)(lit_from.x / lit_from.y), (float)(lit_from.z / lit_from.y)},
                       .presence = (float)smoothstep(0, whole_from, look->cover)};
    const double off_layer = fabs(view->eye.y - layer->base);
    clouds->range = (float)min_double(LEVEL_RANGE * layer->voxel + 8 * off_layer, SMALLEST_VOXEL / clouds->pixel);
    clouds->per_range = 1 / clouds->range;
    for (int i = 0; i < BILLOW_SCALES; i++)
        place_billows(&clouds->billows[i], MAGNIFICATIONS[i], eye);

    /* Seen from the side, clouds hide more of the sky than they do of the ground from above. */
    CloudRecipe recipe = {.cover = look->cover * lerp(0.33, 1, smoothstep(0, 0.8, look->cover)),
                          .seed = hash_add(0, (uint64_t)look->seed)};
    vec3_to_floats(lit_from, recipe.sun);
    for (int i = 0; i < 3; i++)
        recipe.billow_sun[i] = (float)vec3_dot(ASKEW[i], lit_from);
    return recipe;
}

void clouds_light(Clouds *clouds, double cover, const Daylight *aloft, const Daylight *on_ground) {
    const Color ground_albedo = {0.08f, 0.1f, 0.08f}, grey_sky = {0.88f, 1, 1.15f};
    const double rise = max_double(clouds->sun[1], 0);
    /* The other clouds take the place of some of the blue. */
    const Color ambient = color_mix(aloft->ambient, color_scale(grey_sky, aloft->ambient.g), lerp(0.15, 0.8, cover));
    const float least_green = 0.22f; /* against red: the bright sky around a setting sun lights them too */
    const Color sun = {aloft->sun.r, max_float(aloft->sun.g, least_green * aloft->sun.r), aloft->sun.b};
    clouds->light = (Daylight){sun, ambient};
    clouds->per_sun = 2.5f * sun.g / ((sun.g + ambient.g) * (sun.g + 4 * ambient.g));
    /* A base is lit by the ground, by what seeps through a closed layer, and by a setting sun. */
    const Color from_ground = color_scale(color_multiply(on_ground->sun, ground_albedo), rise * (1 - 0.7 * cover));
    const double seeping = 0.4 * rise * cover * cover, setting = 0.2 * (1 - smoothstep(0, 0.1, rise)) * (1 - cover);
    clouds->from_below = color_add(from_ground, color_scale(sun, seeping + setting));
}
