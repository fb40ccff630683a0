#include "raster/overlay/placards.h"

#include "core/base/numbers.h"

#define MARGIN 8.0         /* from the picture's edge */
#define PADDING 2.0        /* between two, one above the other */
#define APPROACH 30.0      /* as two come so close side by side, the later starts to rise */
#define JUMP_FADE 5.0      /* to either side of where it no longer fits beneath another */
#define FADED_OUTSIDE 24.0 /* its foot, past the edge */
#define WHOLE_INSIDE 20.0
#define MOST_RISE 260.0
#define RISE_FADE 50.0

static void move_up(Box *box, double rise) {
    box->top -= rise;
    box->bottom -= rise;
}

/* One that is fading makes room until it is nearly gone. */
static void rise_over(Placard *placard, const Placard *other, double scale) {
    Box *box = &placard->box;
    const double lacking = box->bottom - other->box.top + PADDING * scale;
    const double apart = max_double(box->left - other->box.right, other->box.left - box->right);
    if (lacking <= 0 || apart >= APPROACH * scale) return;
    const double urge = smoothstep(APPROACH * scale, PADDING * scale, apart) * smoothstep(0, 0.35, other->opacity);
    const double room_beneath = box->top - other->box.bottom;
    placard->opacity *= 1 - smoothstep(0, 0.3, urge) * smoothstep(JUMP_FADE * scale, 0, fabs(room_beneath));
    if (room_beneath < 0) move_up(box, urge * lacking);
}

Placard placard_fit(const PlacardLayout *layout, Pair foot, Pair size) {
    const double scale = layout->scale, margin = MARGIN * scale;
    const Pair picture = layout->picture_size;
    const double from_sides = layout->wraps ? INFINITY : min_double(foot.x, picture.x - foot.x);
    const double inside = min_double(from_sides, min_double(foot.y, picture.y - foot.y));
    const double left = clamp_double(foot.x - size.x / 2, margin, picture.x - margin - size.x);
    const double top = max_double(foot.y - STALK * scale - size.y, margin);
    Placard placard = {{left, top, left + size.x, top + size.y},
                       smoothstep(-FADED_OUTSIDE * scale, WHOLE_INSIDE * scale, inside)};
    for (int i = 0; i < layout->count && placard.opacity > 0; i++)
        rise_over(&placard, &layout->placed[i], scale);
    const double rise = (top - placard.box.top) / scale;
    placard.opacity *= smoothstep(0, margin, placard.box.top) * smoothstep(MOST_RISE, MOST_RISE - RISE_FADE, rise);
    return placard;
}

void placard_keep(PlacardLayout *layout, Placard placard) {
    int at = layout->count++;
    for (; at > 0 && layout->placed[at - 1].box.bottom < placard.box.bottom; at--)
        layout->placed[at] = layout->placed[at - 1];
    layout->placed[at] = placard;
}
