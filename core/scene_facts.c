#include "core/scene_facts.h"

#include "core/geo/crs.h"

void flight_window_at(const Flight *flight, double distance, double size[2]) {
    const double per_pixel = distance / lens_focal_length(&flight->lens, flight->start.fov_y);
    size[0] = flight->lens.width * per_pixel;
    size[1] = flight->lens.height * per_pixel;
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
