/* Lines on the ground, drawn over the finished colours: projected once for a frame, and then painted on each pane.
 * They are drawn on the screen, not on the ground, so they are as sharp and as wide at any distance. */
#pragma once

#include "raster/overlay/screen_line.h"
#include "raster/shade/shade_job.h"

/* A core of colour, on a wider, dark casing. Widths are pixels. */
typedef struct {
    float width, casing_width, casing_opacity;
    int color;
} Brush;

/* A few pieces that follow one another, so that a pane can pass over them together. */
typedef struct {
    int first, end;
    float left, right, top, bottom; /* of their paint */
    Brush brush;
    bool ends_stroke; /* the pieces of one stroke are painted as one, so no paint is doubled where they overlap */
} Stretch;

/* A zeroed Tracks is empty. */
typedef struct {
    Pieces pieces;
    Stretch *stretches; /* the lowest paint first */
    int stretch_count;
} Tracks;

/* Call tracks_free afterwards, whatever the result. */
bool tracks_project(Tracks *tracks, const OverlayLook *overlays, const View *view, const Solids *solids, Error *error);
void tracks_free(Tracks *tracks);

/* Where a line ends so far, in the world. Its path must have a point. */
Vec3 line_head(const LineLook *line, const Solids *solids);

/* Whether a place is behind the horizon of the water, which is not in the depth planes. */
bool is_hull_down(double bend, Vec3 eye, const Solids *solids, Vec3 at);

/* On the pane of the job's planes, whose depths hide what is behind a ridge. */
typedef bool PaintTracks(const Tracks *tracks, const ShadeJob *job, Target color, Error *error);
PaintTracks paint_tracks_baseline, paint_tracks_avx2, paint_tracks_avx512;

/* How far from a line's middle a pixel's centre may be, and still get paint. */
static inline float paint_reach(float width) {
    return max_float(width, 1) / 2 + 0.5f;
}

/* The ground beside a line is nearer than the line's middle, the more so the wider it is, and must not hide it. So
 * the line counts as nearer by this share of its depth. */
static inline float depth_slack(const Brush *brush, const View *view) {
    return (float)view_footprint(view, 1, 3 * (brush->casing_width + 1));
}
