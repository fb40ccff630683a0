/* What read-outs and insets tell of: the track that is being followed, or in a flight with none, the camera's own way.
 */
#pragma once

#include "core/flight/flight.h"

typedef struct {
    const Trail *trail;
    double share; /* of it that has been covered */
    int color;
} Journey;

/* Whether the appearance shows any of it. */
bool journey_is_shown(const AppearanceSpec *appearance);

/* Sets the flight's own way, if it follows no track. */
bool journey_plan(Flight *flight, Error *error);

Journey journey_at(const Flight *flight, int frame);
