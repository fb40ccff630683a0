#include "core/flight/journey.h"

#include "core/flight/moves/follow.h"
#include "core/script/read_outs.h"

bool journey_is_shown(const AppearanceSpec *appearance) {
    for (int i = 0; i < appearance->captions.count; i++)
        if (read_outs_are_in(((const CaptionSpec *)appearance->captions.items)[i].text)) return true;
    return script_has_inset(appearance, INSET_PROFILE) || script_has_inset(appearance, INSET_MAP);
}

bool journey_plan(Flight *flight, Error *error) {
    enum { MOST_MARKS = 16384 };
    if (flight->chase_count > 0) return true;
    Trail *way = &flight->own_way;
    *way = (Trail){.count = clamp_int(flight->frame_count, 2, MOST_MARKS), .is_airborne = true};
    way->marks = arena_new(&flight->arena, (size_t)way->count, sizeof *way->marks, error);
    if (!way->marks) return false;
    for (int i = 0; i < way->count; i++) {
        const int frame = (int)((int64_t)(flight->frame_count - 1) * i / (way->count - 1));
        const Vec3 at = flight_pose(flight, frame).position, before = i > 0 ? way->marks[i - 1].position : at;
        way->length += pair_length((Pair){at.x - before.x, at.z - before.z});
        way->marks[i] = (Milestone){.position = at, .distance = way->length, .seconds = NAN};
    }
    trail_measure_climbs(way, flight->terrain);
    return true;
}

Journey journey_at(const Flight *flight, int frame) {
    const Leg *leg = flight_chase_at(flight, frame);
    if (!leg) return (Journey){&flight->own_way, (double)frame / max_int(flight->frame_count - 1, 1), TRACK_COLOR};
    return (Journey){follow_trail(leg), follow_share(leg, frame),
                     leg->step->draw ? leg->step->draw->color : TRACK_COLOR};
}
