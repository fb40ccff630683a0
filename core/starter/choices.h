/* What the starter chooses for a terrain, once it has seen it. */
#pragma once

#include "core/scene.h"

enum { MOST_CHOICES = 24, LONGEST_CHOICE = 192 };

typedef struct {
    char assignments[MOST_CHOICES][LONGEST_CHOICE]; /* each as for --set */
    int count;
    char summary[2 * LONGEST_CHOICE]; /* for people: "the desert palette, a sea"; may be empty */
    char reasons[MOST_CHOICES][LONGEST_CHOICE];
    int reason_count;
} Choices;

/* The draft has its script and its terrain, from the starter script with no choices. `overrides` are the user's, and
 * nothing that they speak of is chosen. */
bool choices_make(Choices *choices, const Scene *draft, const char *const *overrides, int override_count, Error *error);
