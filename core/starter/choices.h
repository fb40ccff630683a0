/* What the starter chooses for a terrain, once it has seen it. */
#pragma once

#include "core/scene.h"
#include "core/script/starter.h"

enum { MOST_CHOICES = 40, LONGEST_CHOICE = 192 };

typedef struct {
    char assignments[MOST_CHOICES][LONGEST_CHOICE]; /* each as for --set */
    int count;
    char summary[2 * LONGEST_CHOICE]; /* for people: "the desert palette, a sea"; may be empty */
    char reasons[MOST_CHOICES][LONGEST_CHOICE];
    int reason_count;
    double opening_seconds; /* of a view that comes before the first step; or 0 */
} Choices;

/* The draft has its script and its terrain, from the starter script with no choices. Nothing that the
 * user's overrides speak of is chosen. */
bool choices_make(Choices *choices, const Scene *draft, const StarterSpec *spec, Error *error);
