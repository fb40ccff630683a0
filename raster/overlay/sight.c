#include "raster/overlay/sight.h"

double hidden_by(const Board *board, Vec3 place, double shoulder, double enough) {
    const Terrain *terrain = board->terrain;
    const Solids *solids = board->solids;
    const Optics *optics = &board->optics;
    Vec3 back = vec3_sub(optics->eye, place);
    if (optics->projection == ORTHOGRAPHIC) back = vec3_scale(optics->axes.look, vec3_dot(back, optics->axes.look));
    const double distance = vec3_length(back), step = min_double(terrain->cell_x, terrain->cell_z),
                 longest = min_double(distance, terrain_width(terrain) + terrain_length(terrain));
    const double first = max_double(3 * step, 0.015 * longest), stride = max_double(step, longest / 8192);
    const double sag = curve_sag(optics->bend, back.x, back.z);
    const bool has_sea = solids->has_water && !solids->spares_terrain;
    const double sunk_by = has_sea ? curve_sunk_by(optics->bend, optics->eye, solids->water_level, place) : 0;
    double highest = max_double(sunk_by / optics_footprint(optics, distance), 0);
    for (int i = 0; first + i * stride < longest && highest < enough; i++) {
        const double gone = first + i * stride, share = gone / distance;
        Vec3 at = vec3_advance(place, back, share);
        at.y -= sag * share * (1 - share); /* a straight line, over curved ground */
        if (at.y > terrain_ceiling(terrain) && back.y >= sag * (1 - 2 * share)) break;
        const double rise = terrain_rough_ground(terrain, stride, at.x, at.z) - at.y;
        highest = max_double(rise / optics_footprint(optics, distance - gone) - shoulder * smoothstep(0.35, 0.2, share),
                             highest);
    }
    return highest;
}
