/* The values of the appearance that change as a flight goes on: frame number -> conditions. */
#pragma once

#include "core/base/key_place.h"
#include "core/script/script.h"
#include "core/terrain/sun_site.h"

typedef enum {
    CONDITION_AZIMUTH,
    CONDITION_ELEVATION,
    CONDITION_DAYS, /* and the zone, of the Moment that places the sun; NaN if its angles do */
    CONDITION_ZONE,
    CONDITION_WATER, /* these two are NaN while there is none */
    CONDITION_MIST,
    CONDITION_HAZE,
    CONDITION_EXPOSURE,
    CONDITION_COVER,
    CONDITION_SNOW_LINE,
    CONDITION_SNOW_SHARE, /* how far the snow has come, from the line that the palette would choose to that one */
    CONDITION_COUNT
} Condition;

typedef struct {
    double of[CONDITION_COUNT];
} Conditions;

/* The frames after the first, up to and including the second. If they are equal it is a cut, and shows after them. */
typedef struct {
    int start_frame, end_frame;
    Ease ease;
} Period;

typedef struct {
    Period period;
    double from, to;
} Transition;

typedef struct {
    const Terrain *terrain;
    SunSite site;
    Conditions first;
    Transition *transitions[CONDITION_COUNT]; /* in order */
    int counts[CONDITION_COUNT];
} Timeline;

/* Call timeline_free afterwards, whatever the result. */
bool timeline_begin(Timeline *timeline, const AppearanceSpec *appearance, const Terrain *terrain, Error *error);
void timeline_free(Timeline *timeline);

/* Periods must come in order, and those that change one value must not overlap. `place` is that of the change. */
bool timeline_add(Timeline *timeline, const AppearanceChange *change, Period period, const KeyPlace *place,
                  Error *error);

bool timeline_has_changes(const Timeline *timeline);
Conditions timeline_at(const Timeline *timeline, int frame);

/* The water's level at the start, or the level that it will rise from. */
double timeline_first_water(const Timeline *timeline);

/* The values that a change names; the rest are NaN. `site` is set if it names a time. */
bool conditions_from_change(const AppearanceChange *change, const Terrain *terrain, SunSite *site, Conditions *named,
                            Error *error);
