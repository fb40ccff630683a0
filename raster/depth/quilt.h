/* The patches of the land that one frame draws. They are chosen once, from the whole picture, so that no pane can
 * choose otherwise. A patch gives way to four of the level below when its error would show, and those start out
 * with its shape and grow into their own, so nothing pops. */
#pragma once

#include "raster/land/land.h"
#include "raster/view/view.h"

enum { QUARTERS = 4 };

/* The part of one tile that is drawn. */
typedef struct {
    const HeightTile *tile, *parent;
    PatchTile measures;
    int level, x, y;
    unsigned patches;       /* a bit each */
    float growth[QUARTERS]; /* from the parent's shape, at 0, to its own, at 1 */
    BoxGroup bounds;        /* of the patches as they are drawn */
    Vec3 low, high;         /* from the eye: around them all, and their hems */
} QuiltPiece;

/* An eye that is outside the terrain must not be buried in made-up ground, or have that hide the real. So around it,
 * the ground is pressed down toward a ceiling. */
typedef struct {
    float ceiling;                  /* infinite if the eye is over the terrain */
    float west, east, south, north; /* the terrain's sides, from the eye */
} Hollow;

/* A zeroed Quilt is empty. */
typedef struct Quilt {
    QuiltPiece *pieces; /* roughly from front to back */
    int count;
    const Terrain *terrain;
    bool has_country;
    Hollow hollow;
    float hem; /* in pixels: no crack between two patches is wider */
} Quilt;

typedef struct {
    const LandSource *source;
    const View *view;
    bool has_terrain; /* if not, it is only what a rasterizer that draws the terrain's own grid leaves out */
    double lod;       /* the error allowed in real ground, in pixels */
} QuiltRequest;

/* Call quilt_free afterwards, whatever the result. */
bool quilt_make(Quilt *quilt, const QuiltRequest *request, Error *error);
void quilt_free(Quilt *quilt);

/* The level distance from the eye at which made-up country ends. It is several times that of any real ground. */
double country_reach(const Land *land, Vec3 eye);

static inline int quarter_of(int patch) {
    return patch / (2 * GROUP_SIDE) * 2 + patch % GROUP_SIDE / 2;
}
