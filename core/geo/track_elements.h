/* What the elements of GPX, KML and TCX mean. An XML parser tells it of each in turn, by its name without a prefix. */
#pragma once

#include "core/geo/track_xml.h"

/* The points of one line, and the KML folder that holds it. */
typedef struct {
    int folder, first, count;
} FiledLine;

/* What is said of a point beside its position, in any order: a GPX point, a KML placemark, a TCX track point. */
typedef struct {
    int first; /* of the track's points */
    double height, time;
    const char *name;
} Record;

enum { DEEPEST_FOLDER = 64 };

/* Set the first three, and zero the rest. Each function does nothing once `failed`. */
typedef struct {
    const char *path;
    Track *track;
    Error *error;

    bool failed, has_root;
    XmlDialect dialect;
    int unreadable; /* how many positions were not numbers on the globe */

    bool in_line, starts_line, in_hole;
    TrackRole role;
    Pair position;
    bool position_is_due; /* it is added once the parser gets past its tag, which may be cut short */
    Record record;
    double *times; /* of a KML track, which lists them apart from its places */
    int time_count, times_taken;

    bool wants_text, wants_position; /* the second, if that text is of a position */
    char *text;
    size_t text_size;

    FiledLine *lines;
    int line_count;
    int folders[DEEPEST_FOLDER], folder_depth, folder_count;
} TrackElements;

/* `latitude` and `longitude` are its attributes lat and lon; "" if it has none. */
void elements_start(TrackElements *elements, const char *name, const char *latitude, const char *longitude);
void elements_text(TrackElements *elements, const char *text, size_t size);
void elements_end(TrackElements *elements, const char *name);

/* Puts the lines in order, and releases all but the track. False if anything failed. */
bool elements_finish(TrackElements *elements);
