/* A place as a user gives it. */
#pragma once

/* One of x and z, lat and lon, or easting and northing; and at most one of y, altitude and above_ground.
 * The rest are NaN. */
typedef struct {
    double x, y, z;
    double lat, lon, easting, northing;
    double altitude, above_ground;
} Point;

/* What a track's own heights mean. */
typedef enum { HEIGHTS_GROUND, HEIGHTS_RECORDED, HEIGHTS_ABOVE_GROUND, HEIGHTS_ABOVE_START } TrackHeights;
