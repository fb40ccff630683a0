/* A label stands on a stalk over its place. It fades as a ridge comes in front, so none pops. */
#include "raster/overlay/labels.h"

#include "raster/overlay/lettering.h"
#include "raster/overlay/placards.h"
#include "raster/overlay/sight.h"

/* In pixels of a picture 720 high. */
#define HIDDEN_BY 12.0    /* ground that stands so far above a place hides its label */
#define GRAPHIC_FADE 28.0 /* as it nears a caption or an inset */

#define FAR_FADE 0.2 /* of the distance that it shows within */

/* 1 if the place is in sight, falling to 0 once ground in front stands a few pixels above it. A summit is seldom quite
 * where its name is put, so its shoulder may hide most of the stalk. */
static double sight_of(const Board *board, Vec3 place, double scale) {
    return 1 - smoothstep(1, HIDDEN_BY, hidden_by(board, place, 0.8 * STALK * scale, HIDDEN_BY * scale) / scale);
}

static double room_beside_graphics(const OverlayLook *look, const Box *graphic_boxes, Box box) {
    double room = 1;
    for (int i = 0; i < look->graphic_count; i++)
        room *=
            1 - look->graphics[i].opacity * smoothstep(GRAPHIC_FADE * look->scale, 0, box_gap(box, graphic_boxes[i]));
    return room;
}

/* A label as it is shown. */
typedef struct {
    const LabelLook *label;
    Pair foot;
    Placard placard;
} Sign;

/* The cheaper reasons to hide it come first. */
static Sign place_sign(const Board *board, const PlacardLayout *layout, const Box *graphic_boxes,
                       const LabelLook *label) {
    const Vec3 foot = board_project(board, label->at);
    const double distance = vec3_length(vec3_sub(label->at, board->optics.eye));
    const double nearness = smoothstep(1, 1 - FAR_FADE, distance / label->within);
    if (isnan(foot.x) || nearness == 0) return (Sign){0};
    Sign sign = {label, .foot = {foot.x, foot.y}};
    Placard *placard = &sign.placard;
    *placard =
        placard_fit(layout, sign.foot, (Pair){label->words->width * label->size, label->words->height * label->size});
    placard->opacity *= label->opacity * nearness * room_beside_graphics(board->look, graphic_boxes, placard->box);
    if (placard->opacity > 0) placard->opacity *= sight_of(board, label->at, layout->scale);
    return sign;
}

/* At the picture's top edge the words come down over their foot, which fades. */
static void paint_stalk(const Picture *picture, const Sign *sign, double scale) {
    const Pair foot = sign->foot, tip = {foot.x, sign->placard.box.bottom};
    const double opacity = sign->placard.opacity * smoothstep(-2 * scale, 4 * scale, foot.y - tip.y);
    paint_line(picture, foot, tip, 3.2 * scale, SHADE_COLOR, 0.4 * opacity);
    paint_line(picture, foot, foot, 7.5 * scale, SHADE_COLOR, 0.5 * opacity);
    paint_line(picture, foot, tip, 1.4 * scale, sign->label->color, opacity);
    paint_line(picture, foot, foot, 5 * scale, sign->label->color, opacity);
}

/* A long stalk passes behind the words of others. */
static bool paint_signs(const Board *board, const Sign *signs, int count, Error *error) {
    for (int i = 0; i < count; i++)
        paint_stalk(&board->picture, &signs[i], board->look->scale);
    for (const Sign *sign = signs; sign < signs + count; sign++) {
        const Lettering lettering = {sign->label->size, sign->label->color, sign->placard.opacity,
                                     .backing = BACKING_OUTLINE};
        if (!paint_words(&board->picture, sign->label->words, (Pair){sign->placard.box.left, sign->placard.box.top},
                         &lettering, error))
            return false;
    }
    return true;
}

bool labels_draw(const Board *board, const Box *graphic_boxes, Error *error) {
    const OverlayLook *look = board->look;
    if (look->label_count == 0) return true;
    Sign *signs = memory_new((size_t)look->label_count, sizeof *signs, error);
    PlacardLayout layout = {{board->picture.width, board->picture.height},
                            look->scale,
                            optics_wraps(&board->optics),
                            .placed = signs ? memory_new((size_t)look->label_count, sizeof(Placard), error) : NULL};
    for (int i = 0; layout.placed && i < look->label_count; i++) {
        const Sign sign = place_sign(board, &layout, graphic_boxes, &look->labels[i]);
        if (sign.placard.opacity == 0) continue;
        signs[layout.count] = sign;
        placard_keep(&layout, sign.placard);
    }
    const bool ok = layout.placed && paint_signs(board, signs, layout.count, error);
    free(layout.placed);
    free(signs);
    return ok;
}
