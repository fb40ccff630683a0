#include "core/geo/track_columns.h"

#include "core/base/numbers.h"

#include <string.h>
#include <strings.h>

enum { MOST_NAMES = 10 };

/* In the order of preference. Each list ends with NULL. */
static const struct {
    const char *x[MOST_NAMES], *y[MOST_NAMES];
    bool in_degrees;
} PAIRS[] = {
    {{"longitude", "lon", "lng", "long", "longitud", "longitudine", "länge", "längengrad", "laenge"},
     {"latitude", "lat", "latitud", "latitudine", "breite", "breitengrad"},
     .in_degrees = true},
    {{"easting", "east"}, {"northing", "north"}, .in_degrees = false},
    {{"x"}, {"y"}, .in_degrees = false},
    {{"x"}, {"z"}, .in_degrees = false},
};

static const char *const HEIGHT_NAMES[] = {"ele", "elevation", "elev", "altitude", "alt", "height", "höhe", "z", NULL};
static const char *const TIME_NAMES[] = {"time", "timestamp", "datetime", "seconds", "zeit", NULL};
static const char *const NAME_NAMES[] = {"name", "title", "label", "text", "nom", "nombre", "nome", NULL};

typedef enum {
    MATCH_NONE,
    MATCH_WORD,      /* position_lat, decimalLatitude */
    MATCH_WITH_UNIT, /* Latitude (deg) */
    MATCH_WHOLE
} Match;

static bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool parts_words(char before, char after) {
    const bool both_letters = (is_small(before) || is_capital(before)) && (is_small(after) || is_capital(after));
    return !both_letters || (is_small(before) && is_capital(after));
}

static Match match_name(const char *heading, const char *name) {
    const size_t length = strlen(name);
    heading += strspn(heading, " #");
    for (const char *at = heading; *at; at++) {
        if (strncasecmp(at, name, length) != 0 || !parts_words(at[length - 1], at[length])) continue;
        const char next = at[length + strspn(at + length, " ")];
        if (at == heading) return next == '\0' ? MATCH_WHOLE : strchr("([,", next) ? MATCH_WITH_UNIT : MATCH_WORD;
        if (parts_words(at[-1], at[0])) return MATCH_WORD;
    }
    return MATCH_NONE;
}

/* -1 if there is none. If a later column is as good, it becomes the `rival`. */
static int best_column(const char *const *headings, const char *const *names, int *rival) {
    int best = -1, equal = -1;
    Match best_match = MATCH_NONE;
    for (int column = 0; headings[column]; column++) {
        Match match = MATCH_NONE;
        for (const char *const *name = names; *name; name++)
            match = (Match)max_int((int)match, (int)match_name(headings[column], *name));
        if (match > best_match) {
            best_match = match;
            best = column;
            equal = -1;
        } else if (match == best_match && match != MATCH_NONE) {
            equal = column;
        }
    }
    if (equal >= 0) *rival = equal;
    return best;
}

void track_columns_find_details(const char *const *headings, TrackColumns *columns) {
    int rival; /* the first will do */
    columns->height = best_column(headings, HEIGHT_NAMES, &rival);
    columns->time = best_column(headings, TIME_NAMES, &rival);
    columns->name = best_column(headings, NAME_NAMES, &rival);
}

bool track_columns_find(const char *const *headings, TrackColumns *columns) {
    for (int i = 0; i < COUNT_OF(PAIRS); i++) {
        TrackColumns found = {.in_degrees = PAIRS[i].in_degrees, .rival = -1};
        found.x = best_column(headings, PAIRS[i].x, &found.rival);
        found.y = best_column(headings, PAIRS[i].y, &found.rival);
        if (found.x < 0 || found.y < 0 || found.x == found.y) continue;
        track_columns_find_details(headings, &found);
        if (found.height == found.y) found.height = -1; /* z is north */
        *columns = found;
        return true;
    }
    return false;
}
