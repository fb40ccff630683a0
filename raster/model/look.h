/* The light, colours and overlays of one frame. Any of it may differ in the next.
 * Heights are altitudes, before exaggeration; widths are pixels; colours are 0xRRGGBB, in sRGB. */
#pragma once

#include "core/image/ramp.h"
#include "core/terrain/north.h"
#include "core/terrain/trail.h"
#include "core/text/typesetter.h"

#include <stdbool.h>

typedef struct {
    double azimuth;   /* in degrees, clockwise from the grid's north */
    double elevation; /* in degrees */
} Sun;

typedef enum {
    GROUND_ALPINE,
    GROUND_DESERT,
    GROUND_TEMPERATE,
    GROUND_TROPICAL,
    GROUND_ARCTIC,
    GROUND_BARREN,
    GROUND_ATLAS,
    GROUND_TINTS
} GroundKind;

typedef struct {
    double height;
    int color;
} Tint;

typedef struct {
    GroundKind kind;
    const Tint *tints; /* for GROUND_TINTS: at least one, rising */
    int tint_count;
    double tree_line, snow_line; /* NaN to fit them to the terrain */
    double snow_share;           /* 1, or on its way from the fitted snow line to that one, less */
    double detail;               /* the strength of what is finer than a cell, 0..2 */
    double trees;                /* their density, 0..2; NaN to leave it to the palette and the texture */
} GroundLook;

/* Whether water runs on to the horizon. By the rim, it does if it covers a quarter of the terrain's. */
typedef enum { WATER_BY_RIM, WATER_ENDLESS, WATER_WITHIN_TERRAIN } WaterReach;

typedef struct {
    bool present; /* up to `level` */
    double level;
    WaterReach reach;
    double rim_level; /* the level that WATER_BY_RIM goes by */
    bool has_lakes;   /* each at its own level */
    double clarity;   /* the depth at which the bed is mostly lost */
    int color;
} WaterLook;

typedef struct {
    double cover;           /* 0..1; 0 for none */
    double base, thickness; /* NaN to fit them to the terrain */
    double drift[2];        /* how far the wind has carried them, east and north */
    int seed;
} CloudLook;

typedef struct {
    bool exists;
    double level; /* an altitude */
} MistLook;

typedef struct {
    double interval; /* 0 for no contours */
    double width, opacity;
    int major; /* every so many is heavier; 0 for none */
    int color;
    double text_size; /* of the heights on the heavier ones; 0 for none */
} ContourLook;

typedef struct {
    const struct GroundLine *path;
    double progress; /* how much of it is drawn, 0..1 */
    bool has_marker; /* at its head */
    double width;
    int color;
    bool is_shadow;     /* on the ground, of a line in the air */
    double head_height; /* over the ground, where a plumb line hangs from the marker; or 0 */
} LineLook;

typedef struct {
    Vec3 at; /* in the world */
    const Words *words;
    double size; /* of a line */
    int color;
    double opacity;
    double within; /* the distance by which it has faded; may be infinite */
} LabelLook;

typedef enum {
    GRAPHIC_CAPTION,
    GRAPHIC_PROFILE,
    GRAPHIC_MAP,
    GRAPHIC_SCALE_BAR,
    GRAPHIC_COMPASS,
    GRAPHIC_LEGEND
} GraphicKind;

/* What lies on the picture itself. Those in one place are stacked, the first on top. */
typedef struct {
    GraphicKind kind;
    int across, down; /* its place: each 0, 1 or 2, for the near edge, the middle and the far edge */
    double size;      /* a caption's line, or an inset's width; NaN for an inset's usual one */
    double opacity;
    int color;
    Words words; /* these two are a caption's */
    bool has_box;
} GraphicLook;

typedef struct {
    const LineLook *lines;
    int line_count;
    const LabelLook *labels;
    int label_count;
    const GraphicLook *graphics;
    int graphic_count;
    double scale; /* of casings and stalks: 1 in a picture 720 high */

    /* For insets. */
    const Trail *trail;
    double trail_share; /* that has been covered */
    bool is_in_metres;
    const North *north;
    const LegendEntry *legend;
    int legend_count;
    Typesetter *typesetter;
} OverlayLook;

typedef enum { BEHIND_IS_SKY, BEHIND_IS_NOTHING, BEHIND_IS_COLOR } Behind;

typedef struct {
    Sun sun;
    Behind behind; /* unless it is the sky, nothing is drawn beyond the terrain */
    int background_color;
    bool is_plain; /* grey, under a black sky, and nothing below has a say */

    bool shadows;
    double haze;     /* 1 is usual */
    double exposure; /* in stops */
    bool is_block;   /* the terrain stands on walls, and does not fade into the country around */
    GroundLook ground;
    WaterLook water;
    CloudLook clouds;
    MistLook mist;
    ContourLook contours;
    OverlayLook overlays;
} Look;

static inline bool look_has_water(const Look *look) {
    return !look->is_plain && (look->water.present || look->water.has_lakes);
}

static inline bool look_ends_with_terrain(const Look *look) {
    return look->is_block || look->behind != BEHIND_IS_SKY;
}
