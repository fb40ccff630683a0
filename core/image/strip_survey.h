/* A look at a hundred or so places in a strip of a PNG, to choose how to deflate it. It depends on the bytes alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Rows after PNG's filter, each with its filter's byte in front. */
typedef struct {
    const uint8_t *bytes;
    size_t size, row_size;
} FilteredStrip;

typedef struct {
    bool matching_pays;   /* false for noise, such as natural ground and its dithered sky */
    uint32_t counts[256]; /* how often each byte was seen, if matching does not pay */
} StripSurvey;

StripSurvey strip_survey(FilteredStrip strip);
