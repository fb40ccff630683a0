#include "core/terrain/sun_site.h"

#include "core/geo/crs.h"
#include "core/geo/sun_position.h"
#include "core/terrain/north.h"

#define END_OF_TWILIGHT (-6.0)

bool sun_site_find(const Terrain *terrain, const char *time, SunSite *site, Moment *moment, Error *error) {
    const Pair middle = {(terrain->columns - 1) / 2.0, (terrain->rows - 1) / 2.0};
    if (!moment_parse(time, moment, error)) return false;
    if (terrain->geo.crs && crs_facts(terrain->geo.crs)->is_off_earth)
        return fail_input(
            error,
            "it gives the sun only on Earth, and the terrain's CRS, %s, is of another body; use azimuth and elevation",
            crs_facts(terrain->geo.crs)->name);
    return grid_north_at(terrain, middle, &site->lon_lat, &site->grid_north) ||
           fail_input(error, "it needs terrain with a CRS, to know where on Earth it is (see terrain.crs and "
                             "terrain.origin); use azimuth and elevation");
}

Pair sun_over_site(const SunSite *site, double days) {
    const Pair sun = sun_position(days, site->lon_lat);
    /* To a hundredth of a degree, which hides the last digits in which PROJ differs between machines. */
    return (Pair){floor((sun.x - site->grid_north) * 100 + 0.5) / 100, floor(sun.y * 100 + 0.5) / 100};
}

bool sun_over_terrain(const Terrain *terrain, const char *time, Pair *sun, Notes *notes, Error *error) {
    SunSite site;
    Moment moment;
    if (!sun_site_find(terrain, time, &site, &moment, error)) return false;
    *sun = sun_over_site(&site, moment.days);
    const Pair on_globe = sun_position(moment.days, site.lon_lat);
    notes_add(notes, NOTE_FOUND, "the sun at azimuth %.2f from true north, elevation %.2f", on_globe.x, on_globe.y);
    if (on_globe.y < END_OF_TWILIGHT)
        notes_add(notes, NOTE_WARNING, "at %s it is night there; is the time zone right?", time);
    return true;
}
