/* What a picture's bands mean, judged from a few of its pixels, since files seldom say. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SURVEY_SIDE = 48, SURVEY_PIXELS = SURVEY_SIDE * SURVEY_SIDE };

/* Red, green and blue, at evenly spread pixels. */
typedef struct {
    float values[3][SURVEY_PIXELS];
    uint8_t masks[3][SURVEY_PIXELS]; /* 0 where the value is missing, and 255 where it is opaque */
} ImagerySurvey;

typedef struct {
    float black, white; /* the values to show as these; black is the lower */
    bool has_fill;      /* the data is so far above zero that zero, or less, is the border around it */
} Levels;

/* For a picture of more than 8 bits. */
Levels survey_levels(const ImagerySurvey *survey);

/* False if the mask looks like one more band of the picture. */
bool survey_mask_is_coverage(const ImagerySurvey *survey, Levels levels);
