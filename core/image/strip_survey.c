#include "core/image/strip_survey.h"

#include <string.h>

enum {
    PLACES = 127, /* a prime, so that they do not line up in columns */
    PLACE_SIZE = 32,
    SURVEYED = PLACES * PLACE_SIZE,
    SMALLEST_STRIP = 8 * SURVEYED, /* under this, making a code costs as much as the search that it saves */
    LONG_REPEAT = 16,              /* noise has shorter ones by chance, and they cost as many bits as their bytes */
    DEFLATE_WINDOW = 32768,        /* the furthest that a match may reach back */
    SEEN_BITS = 10,
};

/* Past any of these shares of the surveyed bytes, matches repay the search. A dithered sky has many repeats, but they
 * are slow to find, and it takes few bits without them. Grey has at least two thirds of its bytes equal to the last. */
enum { MOST_FLAT = SURVEYED / 4, MOST_IN_LONG_REPEATS = SURVEYED * 3 / 4, MOST_EQUAL_TO_LAST = SURVEYED / 2 };

static uint64_t hash_of_long_repeat(const uint8_t *bytes) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t halves[2];
    memcpy(halves, bytes, LONG_REPEAT);
    return ((halves[0] + 1) * golden_ratio + halves[1]) * golden_ratio;
}

static bool repeats_row_above(FilteredStrip strip, size_t at) {
    return strip.row_size <= DEFLATE_WINDOW && at >= strip.row_size &&
           memcmp(strip.bytes + at, strip.bytes + at - strip.row_size, LONG_REPEAT) == 0;
}

StripSurvey strip_survey(FilteredStrip strip) {
    StripSurvey survey = {.matching_pays = strip.size < SMALLEST_STRIP};
    uint64_t seen[1 << SEEN_BITS] = {0};
    int flat = 0, in_long_repeats = 0, equal_to_last = 0;
    for (size_t place = 0; place < PLACES && !survey.matching_pays; place++) {
        const size_t first = 1 + (strip.size - PLACE_SIZE - LONG_REPEAT) * place / PLACES;
        const bool is_as_above = repeats_row_above(strip, first);
        if (memcmp(strip.bytes + first, strip.bytes + first - 1, PLACE_SIZE) == 0) flat += PLACE_SIZE;
        for (const uint8_t *byte = strip.bytes + first; byte < strip.bytes + first + PLACE_SIZE; byte++) {
            const uint64_t hash = hash_of_long_repeat(byte);
            uint64_t *slot = &seen[hash >> (64 - SEEN_BITS)];
            in_long_repeats += is_as_above || *slot == hash;
            *slot = hash;
            equal_to_last += byte[0] == byte[-1];
            survey.counts[*byte]++;
        }
        survey.matching_pays =
            flat > MOST_FLAT || in_long_repeats > MOST_IN_LONG_REPEATS || equal_to_last > MOST_EQUAL_TO_LAST;
    }
    return survey;
}
