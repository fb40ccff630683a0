/* The three parts of a preview. */
#pragma once

#include "api/scene_handle.h"
#include "cli/common/selection.h"
#include "raster/overlay/lettering.h"

enum { MOST_SHOWN = 12, MOST_TRACED = 1500 };
enum {
    PAGE_COLOR = 0x14181e,
    PANEL_COLOR = 0x1f252e,
    TEXT_COLOR = 0xe8ecf0,
    ROUTE_COLOR = 0xffd23c,
    DANGER_COLOR = 0xff4438
};

typedef struct {
    const Scene *scene;
    const Selection *selection;
    int shown[MOST_SHOWN]; /* the frames on the contact sheet */
    int shown_count;
    Typesetter *typesetter;
    Picture page;
} Preview;

typedef struct {
    int left, top, width, height;
} Panel;

bool panel_contact_sheet(const Preview *preview, Panel panel, overfly_scene *scene, Error *error);
bool panel_map(const Preview *preview, Panel panel, Error *error);
bool panel_height_plot(const Preview *preview, Panel panel, Error *error);

void panel_fill(const Preview *preview, Panel panel, int color);

/* `at` is the middle of the text's height, and by the alignment, an end or its middle. */
bool panel_text(const Preview *preview, Pair at, Alignment alignment, Error *error, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* The route is traced through at most MOST_TRACED of the selected frames. */
int traced_count(const Preview *preview);
int traced_frame(const Preview *preview, int index);
