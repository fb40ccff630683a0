/* What terrain to load, and how to read it: the keys under "terrain" in docs/terrain.md. Where one has no
 * default and was left out, a number is NaN, a whole number or a choice is NOT_GIVEN, and a pointer is NULL. */
#pragma once

#include "core/base/limits.h"
#include "core/geo/georeference.h"
#include "core/os/path.h"

#include <stdbool.h>
#include <stddef.h>

#define MAX_CELL 1e7

/* In metres. */
#define FOOT 0.3048
#define US_FOOT (1200.0 / 3937)

typedef struct {
    int seed, size;
} GenerateSpec;

enum { BYTES_LITTLE, BYTES_BIG };

typedef struct {
    double size[2];
    int byte_order;
    bool south_first;
} RawSpec;

typedef struct {
    int column, row, columns, rows;
    double lat[2], lon[2], easting[2], northing[2];
} CropSpec;

typedef struct {
    double radius, refraction;
} CurvatureSpec;

typedef enum { VOIDS_AUTO, VOIDS_OPEN, VOIDS_FILL } VoidRule;
enum { ENCODING_TERRAIN_RGB, ENCODING_TERRARIUM };
enum { UNIT_METRE, UNIT_FOOT, UNIT_US_FOOT };
enum { WORLD_FILE_USE, WORLD_FILE_IGNORE };

typedef struct {
    PathList heightmap; /* files, folders and archives */
    const GenerateSpec *generate;
    double cell_size[2], height_range[2];
    double height_scale, height_offset, exaggeration, nodata;
    VoidRule voids;
    bool hold_corners;
    int encoding, vertical_unit;
    const RawSpec *raw;
    const char *band; /* a name, or a number as text */
    const char *crs;
    double origin[2];
    int world_file;
    const CropSpec *crop;
    const CurvatureSpec *curvature;
    bool paged;

    /* From outside "terrain". */
    bool has_lod;  /* the frames can be drawn without every sample */
    size_t memory; /* the most bytes that caches may hold */
    bool has_map_middle;
    Pair map_middle; /* longitude and latitude, for if it is warped to a map of its own */
} TerrainSpec;
