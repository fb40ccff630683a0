#include "core/terrain/curvature.h"

#include "core/base/limits.h"
#include "core/geo/crs.h"

/* The mean radius, in metres, and the surveyor's usual coefficient for the air near the ground. */
static const CurvatureSpec EARTH = {.radius = 6371000, .refraction = 0.13};

/* In radians: the curve matters if it lowers one side by this much, as seen from the other. It is some three pixels of
 * the default picture, and on the Earth it takes 44 km. */
#define ANGLE_THAT_SHOWS 0.003

static bool is_off_earth(const Terrain *terrain) {
    return terrain->geo.crs && crs_facts(terrain->geo.crs)->is_off_earth;
}

/* Other bodies that have been mapped have too little air to bend a ray, or too much to see through. */
static CurvatureSpec own_body(const Terrain *terrain) {
    return is_off_earth(terrain) ? (CurvatureSpec){.radius = crs_facts(terrain->geo.crs)->radius} : EARTH;
}

static double bend_of(CurvatureSpec body) {
    return (1 - body.refraction) / (2 * body.radius);
}

static void suggest_curvature(const Terrain *terrain, double width, Notes *notes) {
    const double bend = bend_of(own_body(terrain));
    if (bend * width >= ANGLE_THAT_SHOWS)
        notes_add(notes, NOTE_ASSUMED,
                  "a flat world, though %s curve lowers the ground by %.0f m over these %.0f km; set terrain.curvature "
                  "to true to draw it",
                  is_off_earth(terrain) ? "this body's" : "the Earth's", bend * width * width, width / 1000);
}

bool terrain_set_bend(Terrain *terrain, const TerrainSpec *spec, Notes *notes, Error *error) {
    const double width = max_double(terrain_width(terrain), terrain_length(terrain));
    if (!spec->curvature) {
        if (terrain->geo.known || !isnan(spec->cell_size[0])) suggest_curvature(terrain, width, notes);
        return true;
    }
    const CurvatureSpec own = own_body(terrain), body = {value_or(spec->curvature->radius, own.radius),
                                                         value_or(spec->curvature->refraction, own.refraction)};
    if (is_off_earth(terrain))
        notes_add(notes, NOTE_FOUND,
                  "another body than the Earth, so it curves with a radius of %.0f, and refraction %g", body.radius,
                  body.refraction);
    terrain->bend = bend_of(body);
    return terrain->bend * width * width <= MAX_LENGTH ||
           fail_input(error,
                      "terrain.curvature: a radius of %g would lower one side of this terrain by %g, past the limit of "
                      "%g; the radius is in the terrain's units",
                      body.radius, terrain->bend * width * width, MAX_LENGTH);
}
