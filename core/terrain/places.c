#include "core/terrain/places.h"

#include "core/base/limits.h"
#include "core/geo/crs.h"

bool terrain_lon_lat_box(const Terrain *terrain, Pair *least, Pair *most) {
    *least = (Pair){INFINITY, INFINITY};
    *most = (Pair){-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        Pair place;
        if (!georeference_to_lon_lat(&terrain->geo,
                                     (Pair){corner & 1 ? terrain->columns - 1 : 0, corner & 2 ? terrain->rows - 1 : 0},
                                     &place))
            return false;
        *least = (Pair){min_double(place.x, least->x), min_double(place.y, least->y)};
        *most = (Pair){max_double(place.x, most->x), max_double(place.y, most->y)};
    }
    const double pole = most->y > 0 ? 90 : -90;
    Pair grid;
    if (!crs_facts(terrain->geo.crs)->geographic && georeference_from_lon_lat(&terrain->geo, (Pair){0, pole}, &grid) &&
        grid.x > 0 && grid.x < terrain->columns - 1 && grid.y > 0 && grid.y < terrain->rows - 1) {
        *least = (Pair){-180, min_double(pole, least->y)};
        *most = (Pair){180, max_double(pole, most->y)};
    }
    return true;
}

/* Within `margin` times the terrain's own size of it. */
static bool is_near(const Terrain *terrain, Vec3 place, double margin) {
    const double reach = margin * max_double(terrain_width(terrain), terrain_length(terrain));
    return place.x >= -reach && place.x <= terrain_width(terrain) + reach && place.z >= -reach &&
           place.z <= terrain_length(terrain) + reach;
}

static bool is_lon_lat_nearby(const Terrain *terrain, Pair lon_lat) {
    Pair grid;
    return fabs(lon_lat.x) <= 180 && fabs(lon_lat.y) <= 90 && (fabs(lon_lat.x) > 1 || fabs(lon_lat.y) > 1) &&
           georeference_from_lon_lat(&terrain->geo, lon_lat, &grid) &&
           is_near(terrain, terrain_from_grid(terrain, grid), 0.5);
}

void terrain_warn_if_map_coordinates(const Terrain *terrain, Vec3 place, const KeyPlace *key, Notes *notes) {
    const Pair readings[] = {{place.x, place.z}, {place.x, place.y}, {place.z, place.x}, {place.y, place.x}};
    const bool far_off = !is_near(terrain, place, 3);
    const char *keys = far_off && !is_near(terrain, place, 30) && fabs(place.x) > 1e5 && fabs(place.x) < 1e6 &&
                               max_double(place.y, place.z) > 1e6 && max_double(place.y, place.z) < 1e7
                           ? "\"easting\" and \"northing\""
                           : NULL; /* the ranges of UTM */
    for (int i = 0; terrain->geo.known && i < COUNT_OF(readings); i++) {
        if (is_lon_lat_nearby(terrain, readings[i]))
            keys = "\"lat\" and \"lon\"";
        else if (far_off &&
                 is_near(terrain, terrain_from_grid(terrain, georeference_to_grid(&terrain->geo, readings[i])), 1))
            keys = "\"easting\" and \"northing\"";
    }
    if (keys)
        notes_add(notes, NOTE_WARNING,
                  "%s looks like map coordinates, but x and z are measured from the terrain's south-west corner; a "
                  "point of a script may be an object with %s",
                  key_path(key).text, keys);
}

static bool find_on_map(const Terrain *terrain, const Point *point, const KeyPlace *key, Vec3 *place, Error *error) {
    const Georeference *geo = &terrain->geo;
    Pair grid;
    if (!isnan(point->lat)) {
        if (!geo->crs)
            return key_fail(key, error,
                            "lat and lon need terrain with a CRS (see terrain.crs and terrain.origin); use x and z");
        if (!georeference_from_lon_lat(geo, (Pair){point->lon, point->lat}, &grid))
            return key_fail(key, error, "lat %g, lon %g has no place in %s", point->lat, point->lon,
                            crs_facts(geo->crs)->name);
    } else {
        if (!geo->known)
            return key_fail(key, error,
                            "easting and northing need georeferenced terrain (see terrain.origin); use x and z");
        if (geo->crs && crs_facts(geo->crs)->geographic && (fabs(point->easting) > 360 || fabs(point->northing) > 90))
            return key_fail(key, error, "the terrain's map is in degrees; use lat and lon");
        grid = georeference_to_grid(geo, (Pair){point->easting, point->northing});
    }
    *place = terrain_from_grid(terrain, grid);
    return vec3_length(*place) <= MAX_LENGTH ||
           key_fail(key, error, "it is past the limit of %g from the terrain", MAX_LENGTH);
}

static bool fail_for_want_of_ground(const Terrain *terrain, const Point *point, Vec3 place, const KeyPlace *key,
                                    Error *error) {
    Pair least, most;
    if (is_near(terrain, place, 0))
        return key_fail(key, error, "it is over a void, where there is no ground; give it an \"altitude\"");
    if (!isnan(point->lat) && terrain_lon_lat_box(terrain, &least, &most))
        return key_fail(key, error,
                        "it is outside the terrain (lat %.4f to %.4f, lon %.4f to %.4f), where there is no ground; "
                        "move it, or give it an \"altitude\"",
                        least.y, most.y, least.x, most.x);
    return key_fail(key, error,
                    "it is outside the terrain (at x %.8g of 0 to %.8g, z %.8g of 0 to %.8g), where there is no "
                    "ground; move it, or give it an \"altitude\"",
                    place.x, terrain_width(terrain), place.z, terrain_length(terrain));
}

bool terrain_place(const Terrain *terrain, const Point *point, PlaceRole role, const KeyPlace *key, Vec3 *place,
                   Notes *notes, Error *error) {
    *place = (Vec3){point->x, value_or(point->y, 0), point->z};
    if (!isnan(point->x))
        terrain_warn_if_map_coordinates(terrain, *place, key, notes);
    else if (isnan(point->lat) && isnan(point->easting))
        return key_fail(key, error, "a point needs x and z, lat and lon, or easting and northing");
    else if (!find_on_map(terrain, point, key, place, error))
        return false;
    else if (!is_near(terrain, *place, 10))
        notes_add(notes, NOTE_WARNING,
                  "%s is %.0f km from the terrain; are its coordinates swapped, or is a sign missing?",
                  key_path(key).text, vec3_length(*place) / 1000);

    place->y = value_or(point->y, point->altitude * terrain->exaggeration);
    if (!isnan(place->y)) return true;
    if (isnan(point->above_ground) && role == PLACE_FOR_CAMERA)
        return key_fail(key, error, "a place for the camera needs a height: \"y\", \"altitude\" or \"above_ground\"");
    if (role == PLACE_UNDER_CAMERA) {
        place->y = terrain_ground_near(terrain, place->x, place->z);
        return true;
    }
    place->y = terrain_ground(terrain, place->x, place->z) + value_or(point->above_ground, 0);
    return !isnan(place->y) || fail_for_want_of_ground(terrain, point, *place, key, error);
}

bool terrain_read_track(const Terrain *terrain, const char *path, Track *track, Notes *notes, Error *error) {
    if (!track_read(path, terrain->geo.crs, track, notes, error)) return false;
    if (!terrain->geo.known)
        notes_add(notes, NOTE_ASSUMED, "no georeferencing, so the coordinates in %s are x and z", path);
    for (TrackPoint *point = track->points; point < track->points + track->count; point++) {
        Vec3 place = {point->at.x, 0, point->at.y};
        if (terrain->geo.known) place = terrain_from_grid(terrain, georeference_to_grid(&terrain->geo, point->at));
        point->at =
            (Pair){clamp_double(place.x, -MAX_LENGTH, MAX_LENGTH), clamp_double(place.z, -MAX_LENGTH, MAX_LENGTH)};
    }
    return true;
}

bool terrain_lift_track(const Terrain *terrain, const char *path, TrackHeights meaning, Track *track, Error *error) {
    const double highest = 1e7;
    TrackPoint *first = track->points, *end = track->points + track->count;
    while (first < end && isnan(first->height))
        first++;
    if (first == end && meaning != HEIGHTS_GROUND)
        return fail_input(error, "%s has no heights, so it can only lie on the ground; leave out \"heights\"", path);
    double own = first < end ? first->height : 0, base = 0;
    if (meaning == HEIGHTS_ABOVE_START) base = terrain_ground(terrain, first->at.x, first->at.y);
    if (isnan(base)) return fail_input(error, "%s starts off the terrain, so \"above_start\" has no ground", path);
    for (TrackPoint *point = track->points; point < end; point++) {
        own = clamp_double(value_or(point->height, own), -highest, highest);
        if (meaning == HEIGHTS_ABOVE_GROUND) base = terrain_ground_near(terrain, point->at.x, point->at.y);
        point->height = meaning == HEIGHTS_GROUND ? (double)NAN : base + own * terrain->exaggeration;
    }
    return true;
}
