#include "core/heightmap/band.h"

#include "core/heightmap/readers.h"

#include <string.h>

int band_number(const char *band) {
    enum { MOST_DIGITS = 9 };
    const size_t digits = band ? strspn(band, "0123456789") : 0;
    return digits > 0 && digits <= MOST_DIGITS && !band[digits] ? (int)strtol(band, NULL, 10) : 0;
}

bool check_single_band(Reading *reading, Error *error) {
    const char *name = reading->map->name;
    if (reading->spec->encoding != NOT_GIVEN) return fail_key(reading, "encoding", error, ENCODING_ERROR, name);
    return !reading->band || band_number(reading->band) == 1 ||
           fail_key(reading, "band", error, "%s has one band only, and nothing named \"%.80s\"", name, reading->band);
}
