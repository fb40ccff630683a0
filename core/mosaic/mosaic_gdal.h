/* The side of a Mosaic that needs GDAL's types. All of it is for within a session. */
#pragma once

#include "core/geo/crs_gdal.h"
#include "core/geo/session_gdal.h"
#include "core/mosaic/mosaic.h"
#include "core/os/memory.h"

/* A raster's place and size. */
typedef struct {
    double transform[6]; /* GDAL's six numbers */
    int columns, rows;
    Crs *crs; /* borrowed; NULL if it is on no known map */
} MapGrid;

/* In a z/x/y folder. */
typedef struct {
    int zoom, x, y;
} TileAddress;

typedef struct {
    const char *name;  /* GDAL's */
    const char *shown; /* for messages */
    bool was_named;    /* by the user, and not found in a folder or an archive */
    bool is_companion; /* it seems only to come with the tiles, as a count of scenes or an index does */
    bool has_address;
    TileAddress address;

    bool is_placed;
    MapGrid grid;
    int column, row; /* of its first sample, in its TileSet */
    bool overlaps;   /* another of that set */
    void *content;   /* what the heights' or the imagery's reader has found out about it */
} Tile;

/* Tiles on one lattice, which can be joined without resampling. */
typedef struct {
    MapGrid grid; /* just holds them all, as a single file of them would */
    Tile **tiles; /* in the order given; a later one lies over an earlier */
    int count;
    double samples;
    Pair cell; /* on the ground */
    int tier;  /* 0 for the coarsest sets. Those of a tier are about equally fine. */
} TileSet;

/* From the coarsest tier to the finest. The last of a tier is the one that the others had best be warped to. That
 * order does not depend on the tiles'. */
typedef struct {
    TileSet *items;
    int count;
} TileSets;

struct Mosaic {
    Gdal gdal;
    GdalFile *file; /* of the session in progress */
    const char *title;
    Tile *tiles; /* in the order given; a folder's are in the order of their names */
    int tile_count;
    const char *web_map; /* the CRS of the tiles that have addresses */
    TileSets finer;      /* what is left for insets */
    bool is_warped;      /* some of the coarsest tiles are, or all */
    bool holds_no_tiles; /* it failed because its files are unplaced, or are alternatives */

    Arena arena;
    int scratch_count;
    Crs **systems; /* each different one, once */
    int system_count;
    struct KnownWay *ways;
    int way_count;
};

/* It has no tiles yet. `title` is what messages call it. */
Mosaic *mosaic_new(GdalFile *file, const char *title, Error *error);

/* Goes on with it in another session. */
void mosaic_resume(Mosaic *mosaic, GdalFile *file);

/* Returns false. If the mosaic, which may be NULL, is an archive whose members turned out to be no tiles, the error
 * becomes `if_no_tiles`, which says how to choose one. That has no kind if it is not an archive. */
bool mosaic_fail(const Mosaic *mosaic, const Error *if_no_tiles, Error *error);

/* A new name for a file in GDAL's memory, which lasts as long as the mosaic. */
const char *mosaic_scratch_name(Mosaic *mosaic, const char *extension, Error *error);

/* The mosaic's own copy of a system: equal systems get the same one. */
Crs *mosaic_crs(Mosaic *mosaic, OGRSpatialReferenceH reference, Error *error);
Crs *mosaic_crs_named(Mosaic *mosaic, const char *text, Error *error);

/* The mosaic keeps it. NULL, with an error, if there is none. */
OGRCoordinateTransformationH mosaic_way(Mosaic *mosaic, const Crs *from, const Crs *to, Error *error);

/* Makes the session's file stand for the tile, in names and messages, or with NULL for the whole mosaic. */
void mosaic_turn_to(Mosaic *mosaic, const Tile *tile);

/* GDAL seldom says which source of a VRT failed. After a failed read, this puts the error of the first tile that
 * cannot be read in the place of `error`, if there is one. Returns false. */
bool mosaic_blame_tile(Mosaic *mosaic, Error *error);
