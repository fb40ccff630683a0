/* A track as XML; or, a field to a line, the headings, coordinates and times of a table. */
#include "core/geo/moment.h"
#include "core/geo/track_columns.h"
#include "core/geo/track_points.h"
#include "core/geo/track_xml.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { MOST_FIELDS = 16 };

static void read_xml(char *text, size_t size) {
    FILE *stream = fmemopen(text, size, "r");
    Track track = {.wants_names = true};
    Notes notes = {0};
    Error error = {0};
    XmlDialect dialect;
    if (accepted(track_read_xml(stream, "input", &track, &dialect, &notes, &error), &error))
        track_settle_roles(&track, size % 2);
    fclose(stream);
    track_free(&track);
    notes_free(&notes);
}

static void read_fields(char *text) {
    const char *fields[MOST_FIELDS + 1] = {0};
    for (int i = 0; text && i < MOST_FIELDS; i++) {
        fields[i] = strsep(&text, "\n");
        Error error = {0};
        Moment moment;
        if (accepted(moment_parse(fields[i], &moment, &error), &error)) assert(isfinite(moment.days));
        recorded_seconds(fields[i]);
        coordinate_from_text(fields[i], &(double){0});
    }
    TrackColumns columns;
    if (track_columns_find(fields, &columns)) assert(fields[columns.x] && fields[columns.y]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    if (text[0] == '<')
        read_xml(text, size);
    else
        read_fields(text);
    free(text);
    return 0;
}
