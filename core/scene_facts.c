#include "core/scene_facts.h"

#include "core/geo/crs.h"

void flight_window_at(const Flight *flight, double distance, double size[2]) {
    const Optics optics = flight_optics(flight, 0);
    if (optics.projection == ORTHOGRAPHIC) distance = 1;
    size[0] = optics.width * (distance / optics.focal.x);
    size[1] = optics.height * (distance / optics.focal.y);
}

double flight_depth_beyond_terrain(const Flight *flight, Vec3 eye) {
    const Terrain *terrain = flight->terrain;
    const Vec3 farthest = {terrain_width(terrain), max_double(terrain->max_height, -terrain->min_height),
                           terrain_length(terrain)};
    return ceil(vec3_length(eye) + vec3_length(farthest) + 2 * flight->lens.near);
}

double flight_seconds(const Flight *flight) {
    return (flight->frame_count - 1) / flight->fps;
}

bool terrain_map_corners(const Terrain *terrain, Pair *least, Pair *most) {
    const Georeference *geo = &terrain->geo;
    *least = *most = geo->origin;
    for (int corner = 1; corner < 4; corner++) {
        const Pair place =
            georeference_to_map(geo, (Pair){corner & 1 ? terrain->columns - 1 : 0, corner & 2 ? terrain->rows - 1 : 0});
        *least = (Pair){min_double(place.x, least->x), min_double(place.y, least->y)};
        *most = (Pair){max_double(place.x, most->x), max_double(place.y, most->y)};
    }
    return geo->known && !(geo->crs && crs_facts(geo->crs)->geographic);
}

void inset_corners(const Terrain *terrain, const Inset *inset, Pair *least, Pair *most) {
    const double west = inset->column * terrain->cell_x, north = (terrain->rows - 1 - inset->row) * terrain->cell_z;
    *least = (Pair){west, north - terrain_length(&inset->grid)};
    *most = (Pair){west + terrain_width(&inset->grid), north};
}
