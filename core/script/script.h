/* A script as plain structs. Lengths are in the terrain's unit, angles in degrees. Where a key has no
 * default and was left out, a number is NaN, a whole number or a choice is NOT_GIVEN, and a pointer is NULL.
 * File names are ready to open. keys.c says what each member means. */
#pragma once

#include "core/base/limits.h"
#include "core/camera/camera.h"
#include "core/heightmap/heightmap.h"
#include "core/image/ramp.h"
#include "core/os/memory.h"
#include "core/terrain/point.h"

#include <stdint.h>

enum {
    MAX_SCRIPT_BYTES = 16 << 20,
    MAX_REPEAT_DEPTH = 16,
    MAX_LAYERS = 32,
    MAX_MATERIALS = 4, /* of a layer */
    MAX_FRAMES = 1000000,
    MAX_STEPS = 1000000 /* once repeats are expanded */
};

/* Of a track that does not say, and of the trail that `follow` draws. */
#define TRACK_COLOR 0xff4a1c
#define TRACK_WIDTH 3.5

#define WATER_COLOR 0x0e2c3a
#define CLOUD_SEED 1

typedef struct {
    const void *items;
    int count;
} List;

typedef enum { GEOMETRY_GROUND, GEOMETRY_VISIBLE } GeometryKind;

typedef struct {
    int width, height, samples;
    double fps, lod, shutter;
    GeometryKind geometry;
} ImageSpec;

typedef enum { STYLE_NATURAL, STYLE_PLAIN } Style;
typedef enum {
    PALETTE_ALPINE,
    PALETTE_DESERT,
    PALETTE_ATLAS,
    PALETTE_TEMPERATE,
    PALETTE_TROPICAL,
    PALETTE_ARCTIC,
    PALETTE_BARREN
} PaletteName;
typedef enum { EDGE_FADE, EDGE_BLOCK } EdgeKind;

/* A colour is 0xRRGGBB, in sRGB. */
typedef struct {
    double height;
    int color;
} ColorStop;

typedef struct {
    PaletteName name;
    List stops; /* of ColorStop, rising */
    double tree_line, snow_line;
} PaletteSpec;

typedef struct {
    double level, clarity;
    int color;
    int sea; /* 0, 1 or NOT_GIVEN */
} WaterSpec;

#define USUAL_WATER ((WaterSpec){.clarity = NAN, .color = WATER_COLOR, .sea = NOT_GIVEN})

typedef struct {
    double cover, base, thickness, wind[2];
    int seed;
} CloudSpec;

typedef struct {
    double interval, width, opacity;
    int major, color;
    int heights; /* 0, 1 or NOT_GIVEN */
} ContourSpec;

typedef struct {
    RampName name;
    List stops; /* of RampStop, rising */
} RampSpec;

typedef struct {
    int color;
    const char *file;
    double size;
} MaterialSpec;

typedef struct {
    const char *file, *title;
    double opacity, range[2];
    const RampSpec *ramp;
    int color;
    List materials; /* of MaterialSpec */
} LayerSpec;

/* In place of a colour. */
enum { BACKGROUND_SKY = -1, BACKGROUND_TRANSPARENT = -2 };

typedef struct {
    const char *file;
    double width;
    int color;
    TrackHeights heights;
} TrackSpec;

typedef struct {
    const char *text, *file;
    const Point *at;
    double size;
    int color;
    double from, to, within;
} LabelSpec;

/* Where on the picture, row by row. */
enum { PLACE_TOP = 1, PLACE_TOP_RIGHT, PLACE_BOTTOM_LEFT = 6, PLACE_BOTTOM, PLACE_BOTTOM_RIGHT };
enum { PLACES_ACROSS = 3 };

typedef struct {
    const char *text;
    int place, color;
    double from, to, size;
    bool box;
} CaptionSpec;

typedef enum { INSET_PROFILE, INSET_MAP, INSET_SCALE_BAR, INSET_COMPASS, INSET_LEGEND } InsetKind;

typedef struct {
    InsetKind kind;
    int place;
    double from, to, size;
} InsetSpec;

typedef struct {
    double azimuth, elevation;
    const char *time;
} SunSpec;

typedef struct {
    Style style;
    SunSpec sun;
    bool shadows;
    PaletteSpec palette;
    double detail, trees, haze, exposure;
    double mist; /* NaN for none */
    const CloudSpec *clouds;
    EdgeKind edge;
    int background;
    const WaterSpec *water;
    int lakes; /* 0, 1 or NOT_GIVEN */
    PathList texture, font;
    const ContourSpec *contours;
    List layers;   /* of LayerSpec */
    List tracks;   /* of TrackSpec */
    List labels;   /* of LabelSpec */
    List captions; /* of CaptionSpec */
    List insets;   /* of InsetSpec */
} AppearanceSpec;

/* The values of the appearance that may differ from frame to frame. One that stays as it is, is NaN. */
typedef struct {
    SunSpec sun;
    WaterSpec water;     /* only its level */
    PaletteSpec palette; /* only its snow line */
    CloudSpec clouds;    /* only their cover */
    double haze, mist, exposure;
} AppearanceChange;

typedef struct {
    const Point *position, *look_at;
    double yaw, pitch, roll, up[3];
    Projection projection;
    double fov_y, fov_x, view_height, view_width, near, far;
    const Intrinsics *intrinsics;
    double eye_height, clearance, smoothing, bank;
} CameraSpec;

typedef enum { EASE_LINEAR, EASE_IN, EASE_OUT, EASE_IN_OUT } Ease;

typedef enum { PACE_EVEN, PACE_RECORDED } Pace;

typedef struct {
    int color;
    double width;
} DrawSpec;

typedef struct {
    double walk, strafe, rise, climb, yaw, pitch, roll, fov_y, view_height;
    const Point *fly_to, *look_at, *around;
    double orbit;
    List path; /* of Point */
    const char *follow, *poses;
    double behind, above, blend;
    Pace pace;
    TrackHeights heights;
    const DrawSpec *draw;
    const AppearanceChange *appearance;
    int frames;
    double seconds;
    Ease ease;
    const char *name;
    int repeat;
    List steps; /* of Step */
} Step;

typedef struct {
    const char *schema;
    int version;
    TerrainSpec terrain;
    ImageSpec image;
    AppearanceSpec appearance;
    CameraSpec camera;
    List steps; /* of Step */

    const char *name; /* for messages: the path, or "standard input" */
    Arena arena;      /* owns all that the members point to */
} Script;

/* Where a script comes from. */
typedef struct {
    const char *path;             /* "-" is standard input */
    const char *text;             /* if set, stands for the content of `path` */
    const char *const *overrides; /* each "key.path=value" */
    int override_count;
    PathList texture;           /* if set, replaces appearance.texture; its paths are from the working folder */
    const char *title;          /* if set, an opening caption */
    const HeightArray *heights; /* if set, stands for terrain.heightmap */
    size_t memory;              /* the most bytes that caches may hold */
} ScriptSource;

/* Reads a script and checks all that can be checked without its terrain. Errors name the file and the key.
 * Call script_free afterwards, whatever the result. */
bool script_load(Script *script, const ScriptSource *source, Error *error);
void script_free(Script *script);

/* The frames of a step that is not timed in seconds, other than those of its list of poses. */
static inline int step_frames(const Step *step) {
    return step->frames != NOT_GIVEN ? step->frames : !step->poses;
}

/* How far the wind has carried the clouds by a frame, east and north. */
static inline void script_cloud_drift(const Script *script, int frame, double drift[2]) {
    const CloudSpec *clouds = script->appearance.clouds;
    for (int i = 0; i < 2; i++)
        drift[i] = clouds ? clouds->wind[i] * frame / script->image.fps : 0;
}

static inline bool script_has_inset(const AppearanceSpec *appearance, InsetKind kind) {
    for (int i = 0; i < appearance->insets.count; i++)
        if (((const InsetSpec *)appearance->insets.items)[i].kind == kind) return true;
    return false;
}

/* On a map they have, unless it says otherwise. In a film they would come and go. */
static inline bool contours_have_heights(const ContourSpec *contours, Projection projection) {
    return contours && (contours->heights == NOT_GIVEN ? projection == ORTHOGRAPHIC : contours->heights);
}

/* The rules and defaults that depend on more than one of its keys. */
bool script_settle_camera(CameraSpec *camera, Error *error);

/* The whole number of frames nearest to a time. */
double script_frames_in(double seconds, double fps);

/* Puts the script's name, if it has one, before the message. Returns false. */
bool script_fail(const Script *script, Error *error);
