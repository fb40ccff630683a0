/* Tracks and labels, drawn over the finished colours. */
#pragma once

#include "core/scene.h"
#include "raster/overlay/lettering.h"
#include "raster/shade/shade_job.h"

typedef struct {
    Vec3 at;
    double progress; /* along a trail, 0..1 */
    bool joins_last;
} LinePoint;

/* A track laid on the ground, in pieces short enough to follow it. */
typedef struct {
    LinePoint *points;
    int count;
    int color;
    double width;   /* in pixels */
    const Leg *leg; /* if set, the line grows as this leg goes on, with a marker at its head */
} GroundLine;

typedef struct {
    Vec3 at;
    Lettering lettering;
    int color;
} Label;

/* A zeroed Overlays draws nothing. */
typedef struct {
    const Terrain *terrain;
    GroundLine *lines;
    int line_count;
    Label *labels;
    int label_count;
    double scale; /* see script_line_scale */
} Overlays;

/* Call overlays_free afterwards, whatever the result. */
bool overlays_prepare(Overlays *overlays, const Scene *scene, Error *error);
void overlays_free(Overlays *overlays);

/* On the band of the job's planes, whose depths hide what is behind a ridge. */
bool overlays_draw_tracks(const Overlays *overlays, const ShadeJob *job, int frame, uint8_t *rgb, Error *error);

/* On a whole picture. */
bool overlays_draw_labels(const Overlays *overlays, const View *view, uint8_t *rgb, Error *error);
