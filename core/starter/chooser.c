#include "core/starter/chooser.h"

#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/script/override.h"
#include "core/starter/viewpoint.h"

#include <assert.h>
#include <stdarg.h>

bool chooser_is_told(const Chooser *chooser, const char *key) {
    for (int i = 0; i < chooser->spec->override_count; i++)
        if (override_touches(chooser->spec->overrides[i], key)) return true;
    return false;
}

bool chooser_is_natural(const Chooser *chooser) {
    return chooser->script->appearance.style == STYLE_NATURAL;
}

void chooser_set(Chooser *chooser, const char *format, ...) {
    assert(chooser->choices->count < MOST_CHOICES);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(chooser->choices->assignments[chooser->choices->count++], LONGEST_CHOICE, format, arguments);
    va_end(arguments);
}

void chooser_set_number(Chooser *chooser, const char *key, double value) {
    if (!isnan(value)) chooser_set(chooser, "%s=%s", key, text_of_number(value).text);
}

void chooser_set_point(Chooser *chooser, const char *key, Vec3 point) {
    chooser_set(chooser, "%s=[%s, %s, %s]", key, text_of_number(point.x).text, text_of_number(point.y).text,
                text_of_number(point.z).text);
}

void chooser_explain(Chooser *chooser, const char *what, const char *link, const char *why) {
    Choices *choices = chooser->choices;
    text_append(choices->summary, sizeof choices->summary, "%s%s", *choices->summary ? ", " : "", what);
    snprintf(choices->reasons[choices->reason_count++], LONGEST_CHOICE, "%s, %s %s", what, link, why);
}

/* On whichever side is nearer to where the sun stands at noon. */
void chooser_set_sun(Chooser *chooser, double yaw) {
    const Overview *overview = &chooser->overview;
    const double aside = 105, noon = overview->is_on_earth && overview->lon_lat.y < 0 ? 0 : 180;
    const double azimuth =
        cos_degrees(yaw + aside - noon) > cos_degrees(yaw - aside - noon) ? yaw + aside : yaw - aside;
    chooser_set_number(chooser, "appearance.sun.azimuth", azimuth - 360 * floor(azimuth / 360));
}

void chooser_set_clouds(Chooser *chooser, double highest_eye, double ground) {
    const double cover = 0.12;
    const double least_base = 1200, most_base = 9000, headroom = 700; /* in metres as drawn, over the ground */
    const Overview *overview = &chooser->overview;
    const double over_ground = max_double((highest_eye - ground) / overview->metre + headroom, least_base);
    if (!chooser_is_natural(chooser) || overview->is_off_earth || over_ground > most_base ||
        chooser_is_told(chooser, "appearance.clouds.cover"))
        return;
    const double base = overview_unexaggerated(overview, ground + over_ground * overview->metre);
    const double margin = overview_unexaggerated(overview, headroom * overview->metre);
    chooser_set_number(chooser, "appearance.clouds.cover", cover);
    chooser_set_number(chooser, "appearance.clouds.base", round_for_scale(base, margin));
    chooser_explain(chooser, "a little cloud", "which is", "above the camera");
}
