/* What the starter's choices are made with. */
#pragma once

#include "core/starter/choices.h"
#include "core/starter/overview.h"

typedef struct {
    Choices *choices;
    const StarterSpec *spec;
    const Script *script; /* the draft */
    const Terrain *terrain;
    Overview overview;
    bool has_sea, has_open_voids;
} Chooser;

/* Whether an override of the user's speaks of the key. */
bool chooser_is_told(const Chooser *chooser, const char *key);
bool chooser_is_natural(const Chooser *chooser);

/* `format` gives an assignment, as for --set. */
void chooser_set(Chooser *chooser, const char *format, ...) PRINTF_LIKE(2, 3);
void chooser_set_number(Chooser *chooser, const char *key, double value); /* NaN sets nothing */
void chooser_set_point(Chooser *chooser, const char *key, Vec3 point);

/* As in "a sea", "because", "the file has its bed". */
void chooser_explain(Chooser *chooser, const char *what, const char *link, const char *why);

/* From the side and a little behind a camera with this yaw. */
void chooser_set_sun(Chooser *chooser, double yaw);

/* The layer lies over the whole flight, where it hides no ground. From too high up there is no room for it. */
void chooser_set_clouds(Chooser *chooser, double highest_eye, double ground);
