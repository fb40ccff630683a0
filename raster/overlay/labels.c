/* A label stands on a stalk over its place. It fades as a ridge or an earlier label comes in front, so none pops. */
#include "raster/overlay/labels.h"

#include "raster/overlay/paint.h"

#define STALK 26.0    /* in pixels of a picture 720 high */
#define HIDDEN_BY 5.0 /* ground that stands so many of those above a place hides its label */

typedef struct {
    Pair centre, half_size;
    double opacity;
} Placard;

/* 1 if the place is in sight, falling to 0 once ground in front stands a few pixels above it. The ground
 * right around it does not count, since a summit is seldom quite where its name is put; and its own mountain's
 * shoulder may hide most of the stalk. */
static double sight_of(const Terrain *terrain, const Solids *solids, const View *view, Vec3 place, double scale) {
    const Vec3 back = vec3_sub(view->eye, place);
    const double distance = vec3_length(back), step = min_double(terrain->cell_x, terrain->cell_z),
                 longest = terrain_width(terrain) + terrain_length(terrain);
    const double first = max_double(3 * step, 0.015 * distance),
                 stride = max_double(step, min_double(distance, longest) / 8192);
    const double sag = curve_sag(view->bend, back.x, back.z);
    const double sunk_by =
        solids->has_water && !solids->spares_terrain ? view_sunk_by(view, solids->water_level, place) : 0;
    double highest = max_double(sunk_by / distance / view->pixel_angle / scale, 0); /* in the stalk's pixels */
    for (int i = 0; first + i * stride < min_double(distance, longest); i++) {
        if (highest >= HIDDEN_BY) return 0;
        const double gone = first + i * stride;
        const double share = gone / distance;
        Vec3 at = vec3_advance(place, back, share);
        at.y -= sag * share * (1 - share); /* a straight line, over curved ground */
        if (at.y > terrain_ceiling(terrain) && back.y >= sag * (1 - 2 * share)) break;
        const double rise =
            (terrain_rough_ground(terrain, stride, at.x, at.z) - at.y) / (distance - gone) / view->pixel_angle / scale;
        highest = max_double(rise - 0.8 * STALK * smoothstep(0.35, 0.2, share), highest);
    }
    return 1 - smoothstep(1, HIDDEN_BY, highest);
}

static double room_among(const Placard *earlier, int count, const Placard *placard) {
    double room = 1;
    for (const Placard *other = earlier; other < earlier + count; other++) {
        const double gap =
            max_double(fabs(other->centre.x - placard->centre.x) - other->half_size.x - placard->half_size.x,
                       fabs(other->centre.y - placard->centre.y) - other->half_size.y - placard->half_size.y);
        room = min_double(1 - other->opacity * smoothstep(0, -0.6 * placard->half_size.y, gap), room);
    }
    return room;
}

bool labels_draw(const OverlayLook *overlays, const Terrain *terrain, const Solids *solids, const View *view,
                 Target color, Error *error) {
    if (overlays->label_count == 0) return true;
    const Picture picture = {color, view->width, view->height};
    const double scale = overlays->scale;
    Placard *shown = memory_new((size_t)overlays->label_count, sizeof *shown, error);
    int count = 0;
    for (const LabelLook *label = overlays->labels; shown && label < overlays->labels + overlays->label_count;
         label++) {
        const double w = view_depth(view, label->at);
        if (w < view->near || w > view->far) continue;
        const Vec3 foot = view_project(view, label->at);
        const Pair half = {label->lettering->width / 2.0, label->lettering->height / 2.0},
                   tip = {foot.x, foot.y - STALK * scale};
        if (foot.x < -half.x || foot.x > view->width + half.x || foot.y < -4 * scale ||
            tip.y - 2 * half.y > view->height)
            continue;
        Placard placard = {{tip.x, tip.y - half.y}, half, 0};
        placard.opacity = room_among(shown, count, &placard);
        if (placard.opacity > 0) placard.opacity *= sight_of(terrain, solids, view, label->at, scale);
        if (placard.opacity == 0) continue;
        shown[count++] = placard;
        const Pair base = {foot.x, foot.y};
        paint_line(&picture, base, tip, 3.2 * scale, 0x0c1016, 0.4 * placard.opacity);
        paint_line(&picture, base, base, 7.5 * scale, 0x0c1016, 0.5 * placard.opacity);
        paint_line(&picture, base, tip, 1.2 * scale, label->color, placard.opacity);
        paint_line(&picture, base, base, 5 * scale, label->color, placard.opacity);
        paint_lettering(&picture, label->lettering, (Pair){tip.x - half.x, tip.y - 2 * half.y}, label->color,
                        placard.opacity);
    }
    const bool ok = shown != NULL;
    free(shown);
    return ok;
}
