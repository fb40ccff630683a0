#include "core/flight/timeline.h"

#include "core/flight/moves/leg.h"

bool conditions_from_change(const AppearanceChange *change, const Terrain *terrain, SunSite *site, Conditions *named,
                            Error *error) {
    Pair sun = {change->sun.azimuth, change->sun.elevation};
    Moment moment = {.days = NAN};
    if (change->sun.time) {
        if (!sun_site_find(terrain, change->sun.time, site, &moment, error)) return false;
        sun = sun_over_site(site, moment.days);
    }
    *named = (Conditions){{[CONDITION_AZIMUTH] = sun.x,
                           [CONDITION_ELEVATION] = sun.y,
                           [CONDITION_DAYS] = moment.days,
                           [CONDITION_ZONE] = change->sun.time ? moment.zone : (double)NAN,
                           [CONDITION_WATER] = change->water.level,
                           [CONDITION_MIST] = change->mist,
                           [CONDITION_HAZE] = change->haze,
                           [CONDITION_EXPOSURE] = change->exposure,
                           [CONDITION_COVER] = change->clouds.cover,
                           [CONDITION_SNOW_LINE] = change->palette.snow_line,
                           [CONDITION_SNOW_SHARE] = isnan(change->palette.snow_line) ? (double)NAN : 1}};
    return true;
}

bool timeline_begin(Timeline *timeline, const AppearanceSpec *appearance, const Terrain *terrain, Error *error) {
    const AppearanceChange start = {.sun = appearance->sun,
                                    .water.level = appearance->water ? appearance->water->level : (double)NAN,
                                    .palette.snow_line = appearance->palette.snow_line,
                                    .clouds.cover = appearance->clouds ? appearance->clouds->cover : 0,
                                    .haze = appearance->haze,
                                    .mist = appearance->mist,
                                    .exposure = appearance->exposure};
    *timeline = (Timeline){.terrain = terrain};
    if (!conditions_from_change(&start, terrain, &timeline->site, &timeline->first, error))
        return fail_within(error, "appearance.sun.time");
    timeline->first.of[CONDITION_SNOW_SHARE] = !isnan(start.palette.snow_line);
    return true;
}

void timeline_free(Timeline *timeline) {
    for (Condition which = 0; which < CONDITION_COUNT; which++)
        free(timeline->transitions[which]);
}

static const Transition *last_transition(const Timeline *timeline, Condition which) {
    const int count = timeline->counts[which];
    return count > 0 ? &timeline->transitions[which][count - 1] : NULL;
}

static double latest(const Timeline *timeline, Condition which) {
    const Transition *last = last_transition(timeline, which);
    return last ? last->to : timeline->first.of[which];
}

static double lowest_altitude(const Terrain *terrain) {
    return terrain->min_height / (terrain->exaggeration > 0 ? terrain->exaggeration : 1);
}

/* A sun passes through the numbers between, as it does by the south from 60 to 300; but from 350 to 10 it is meant to
 * cross the north. */
static double azimuth_to_start_from(double from, double to) {
    const double turn = fabs(to - from);
    return turn >= 270 && turn != 360 ? angle_near(from, to) : from;
}

static double start_of_transition(const Timeline *timeline, Condition which, double to) {
    const double from = latest(timeline, which);
    switch (which) {
    case CONDITION_AZIMUTH: return azimuth_to_start_from(from, to);
    case CONDITION_ZONE: return to;
    case CONDITION_WATER:
    case CONDITION_MIST: return value_or(from, min_double(lowest_altitude(timeline->terrain), to));
    case CONDITION_SNOW_LINE: return value_or(from, to);
    default: return from;
    }
}

bool timeline_add(Timeline *timeline, const AppearanceChange *change, Period period, const KeyPlace *place,
                  Error *error) {
    Conditions named;
    if (!conditions_from_change(change, timeline->terrain, &timeline->site, &named, error))
        return fail_within(error, "%s.sun.time", key_path(place).text);
    const bool stops_clock =
        !isnan(latest(timeline, CONDITION_DAYS)) && (!isnan(change->sun.azimuth) || !isnan(change->sun.elevation));
    for (Condition which = 0; which < CONDITION_COUNT; which++) {
        const double to = named.of[which];
        if (isnan(to) && !(which == CONDITION_DAYS && stops_clock)) continue;
        const Transition *last = last_transition(timeline, which);
        if (last && last->period.end_frame > period.start_frame)
            return key_fail(place, error, "a value that it changes is also changed within the step; leave out one");
        const Transition transition = {period, start_of_transition(timeline, which, to), to};
        Transition *transitions =
            memory_grow(timeline->transitions[which], (size_t)timeline->counts[which], sizeof transition, error);
        if (!transitions) return false;
        timeline->transitions[which] = transitions;
        transitions[timeline->counts[which]++] = transition;
    }
    return true;
}

bool timeline_has_changes(const Timeline *timeline) {
    for (Condition which = 0; which < CONDITION_COUNT; which++)
        if (timeline->counts[which] > 0) return true;
    return false;
}

static double value_at(const Timeline *timeline, Condition which, int frame) {
    const Transition *transitions = timeline->transitions[which];
    int begun = 0;
    for (int high = timeline->counts[which]; begun < high;) {
        const int middle = (begun + high) / 2;
        if (transitions[middle].period.start_frame < frame)
            begun = middle + 1;
        else
            high = middle;
    }
    if (begun == 0) return timeline->first.of[which];
    const Transition *transition = &transitions[begun - 1];
    const Period period = transition->period;
    if (frame >= period.end_frame) return transition->to;
    const double time = (double)(frame - period.start_frame) / (period.end_frame - period.start_frame);
    return lerp(transition->from, transition->to, eased(period.ease, time));
}

Conditions timeline_at(const Timeline *timeline, int frame) {
    Conditions now;
    for (Condition which = 0; which < CONDITION_COUNT; which++)
        now.of[which] = value_at(timeline, which, frame);
    if (!isnan(now.of[CONDITION_DAYS])) {
        const Pair sun = sun_over_site(&timeline->site, now.of[CONDITION_DAYS]);
        now.of[CONDITION_AZIMUTH] = sun.x;
        now.of[CONDITION_ELEVATION] = sun.y;
    }
    return now;
}

double timeline_first_water(const Timeline *timeline) {
    return value_or(timeline->first.of[CONDITION_WATER], lowest_altitude(timeline->terrain));
}
