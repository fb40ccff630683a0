#include "core/geo/track_elements.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/geo/moment.h"
#include "core/geo/track_points.h"
#include "core/os/memory.h"

typedef enum {
    HOLDS_ELEMENTS,
    HOLDS_PLACEMARKS,
    HOLDS_ATTRIBUTES, /* lat and lon */
    HOLDS_POSITION,   /* in the next two */
    HOLDS_LATITUDE,
    HOLDS_LONGITUDE,
    HOLDS_TUPLES, /* "lon,lat,height lon,lat,height" */
    HOLDS_COORD,  /* "lon lat height" */
    HOLDS_NAME,
    HOLDS_HEIGHT,
    HOLDS_TIME,
    HOLDS_NEXT_TIME
} Content;

typedef struct {
    XmlDialect dialect;
    const char *name;
    Content content;
    bool is_line, is_record;
    TrackRole role;
} Element;

#define LINE(its_role) .is_line = true, .role = (its_role)
static const Element ELEMENTS[] = {
    {XML_GPX, "trk", LINE(TRACK_WAY)},
    {XML_GPX, "trkseg", LINE(TRACK_WAY)},
    {XML_GPX, "trkpt", .content = HOLDS_ATTRIBUTES, .is_record = true},
    {XML_GPX, "rte", LINE(TRACK_PLANNED)},
    {XML_GPX, "rtept", .content = HOLDS_ATTRIBUTES, .is_record = true},
    {XML_GPX, "rpt", .content = HOLDS_ATTRIBUTES}, /* Garmin's: the road from one rtept to the next */
    {XML_GPX, "wpt", .content = HOLDS_ATTRIBUTES, LINE(TRACK_LONE), .is_record = true},
    {XML_GPX, "name", .content = HOLDS_NAME},
    {XML_GPX, "ele", .content = HOLDS_HEIGHT},
    {XML_GPX, "time", .content = HOLDS_TIME},

    {XML_KML, "Document", .content = HOLDS_PLACEMARKS},
    {XML_KML, "Folder", .content = HOLDS_PLACEMARKS},
    {XML_KML, "Point", LINE(TRACK_WAY)},
    {XML_KML, "LineString", LINE(TRACK_WAY)},
    {XML_KML, "LinearRing", LINE(TRACK_OUTLINE)},
    {XML_KML, "Track", LINE(TRACK_WAY)},
    {XML_KML, "coordinates", .content = HOLDS_TUPLES},
    {XML_KML, "coord", .content = HOLDS_COORD},
    {XML_KML, "Placemark", .is_record = true},
    {XML_KML, "name", .content = HOLDS_NAME},
    {XML_KML, "when", .content = HOLDS_NEXT_TIME},

    {XML_TCX, "Activity", LINE(TRACK_WAY)},
    {XML_TCX, "Course", LINE(TRACK_WAY)},
    {XML_TCX, "Run", LINE(TRACK_WAY)},
    {XML_TCX, "CoursePoint", LINE(TRACK_LONE), .is_record = true},
    {XML_TCX, "Trackpoint", .is_record = true},
    {XML_TCX, "Name", .content = HOLDS_NAME},
    {XML_TCX, "AltitudeMeters", .content = HOLDS_HEIGHT},
    {XML_TCX, "Time", .content = HOLDS_TIME},
    {XML_TCX, "Position", .content = HOLDS_POSITION},
    {XML_TCX, "LatitudeDegrees", .content = HOLDS_LATITUDE},
    {XML_TCX, "LongitudeDegrees", .content = HOLDS_LONGITUDE},
};

static const char SPACES[] = " \t\r\n";

static XmlDialect dialect_of_root(const char *name) {
    if (text_equal(name, "gpx")) return XML_GPX;
    if (text_equal(name, "TrainingCenterDatabase")) return XML_TCX;
    const bool is_kml = text_equal(name, "kml") || text_equal(name, "Document") || text_equal(name, "Folder") ||
                        text_equal(name, "Placemark");
    return is_kml ? XML_KML : XML_OTHER;
}

static const Element *element_named(const TrackElements *elements, const char *name) {
    for (const Element *element = ELEMENTS; element < ELEMENTS + COUNT_OF(ELEMENTS); element++)
        if (element->dialect == elements->dialect && text_equal(element->name, name)) return element;
    return NULL;
}

static int *current_folder(TrackElements *elements) {
    return &elements->folders[min_int(elements->folder_depth, DEEPEST_FOLDER - 1)];
}

static bool file_line(TrackElements *elements) {
    FiledLine *lines = memory_grow(elements->lines, (size_t)elements->line_count, sizeof *lines, elements->error);
    if (!lines) return false;
    elements->lines = lines;
    lines[elements->line_count++] = (FiledLine){*current_folder(elements), elements->track->count, 0};
    return true;
}

static void add_position(TrackElements *elements, Pair at, double height, double time) {
    if (elements->failed) return;
    if (!is_lon_lat(at)) {
        elements->unreadable++;
        return;
    }
    TrackPoint point = track_point(at, elements->starts_line || elements->line_count == 0, elements->role);
    point.height = isfinite(height) ? height : (double)NAN;
    point.time = time;
    point.is_hole = elements->in_hole;
    elements->starts_line = false;
    elements->failed = (point.starts_line && !file_line(elements)) ||
                       !track_add(elements->track, point, elements->path, elements->error);
    if (!elements->failed) elements->lines[elements->line_count - 1].count++;
}

static void add_due_position(TrackElements *elements) {
    if (elements->position_is_due) add_position(elements, elements->position, NAN, NAN);
    elements->position_is_due = false;
}

static double number_in(const char *text) {
    double value;
    return coordinate_from_text(text, &value) ? value : (double)NAN;
}

/* NaN for a word that is not a number. */
static double take_number(const char **cursor) {
    char *end;
    const double value = strtod(*cursor, &end);
    const size_t rest = strcspn(end, ", \t\r\n");
    const bool is_number = end > *cursor && rest == 0;
    *cursor = end + rest + strspn(end + rest, SPACES);
    return is_number ? value : (double)NAN;
}

static bool take_comma(const char **cursor) {
    if (**cursor != ',') return false;
    *cursor += 1 + strspn(*cursor + 1, SPACES);
    return true;
}

/* Spaces are often put after the commas, or commas between the tuples. */
static void add_tuples(TrackElements *elements, const char *text) {
    for (text += strspn(text, SPACES); *text; take_comma(&text)) {
        Pair at = {take_number(&text), NAN};
        if (take_comma(&text)) at.y = take_number(&text);
        add_position(elements, at, take_comma(&text) ? take_number(&text) : (double)NAN, NAN);
    }
}

/* An empty one stands for a time with no fix. */
static void add_coord(TrackElements *elements, const char *text) {
    const double time =
        elements->times_taken < elements->time_count ? elements->times[elements->times_taken++] : (double)NAN;
    text += strspn(text, SPACES);
    if (!*text) return;
    const double longitude = take_number(&text);
    take_comma(&text);
    const double latitude = take_number(&text);
    take_comma(&text);
    add_position(elements, (Pair){longitude, latitude}, take_number(&text), time);
}

static void add_time(TrackElements *elements, const char *text) {
    double *times = memory_grow(elements->times, (size_t)elements->time_count, sizeof *times, elements->error);
    elements->failed = !times;
    if (!times) return;
    elements->times = times;
    times[elements->time_count++] = recorded_seconds(text);
}

/* A placemark with several points is a line, and its name is not that of a place. */
static void end_record(TrackElements *elements) {
    const Record *record = &elements->record;
    const int count = elements->track->count - record->first;
    if (count == 0 || (count > 1 && elements->dialect == XML_KML)) return;
    TrackPoint *point = &elements->track->points[record->first];
    point->height = value_or(point->height, record->height);
    point->time = value_or(point->time, record->time);
    point->name = record->name;
}

void elements_start(TrackElements *elements, const char *name, const char *latitude, const char *longitude) {
    if (!elements->has_root) elements->dialect = dialect_of_root(name);
    elements->has_root = true;
    add_due_position(elements);
    if (text_equal(name, "Polygon") || strstr(name, "BoundaryIs"))
        elements->in_hole = text_equal(name, "innerBoundaryIs");
    const Element *element = element_named(elements, name);
    if (!element) return;
    if (element->is_line) {
        elements->in_line = elements->starts_line = true;
        elements->role = element->role;
        elements->times_taken = elements->time_count;
    }
    if (element->is_record) elements->record = (Record){elements->track->count, NAN, NAN, NULL};
    switch (element->content) {
    case HOLDS_ELEMENTS: break;
    case HOLDS_PLACEMARKS:
        elements->folder_depth++;
        *current_folder(elements) = ++elements->folder_count;
        break;
    case HOLDS_ATTRIBUTES:
        elements->position = (Pair){number_in(longitude), number_in(latitude)};
        elements->position_is_due = true;
        break;
    case HOLDS_POSITION: elements->position = (Pair){NAN, NAN}; break;
    default:
        elements->wants_text = true;
        elements->wants_position = element->content < HOLDS_NAME;
        elements->text_size = 0;
    }
}

static void add_letter(TrackElements *elements, char letter) {
    char *text = elements->failed ? NULL : memory_grow(elements->text, elements->text_size, 1, elements->error);
    elements->failed = !text;
    if (!text) return;
    elements->text = text;
    text[elements->text_size++] = letter;
}

void elements_text(TrackElements *elements, const char *text, size_t size) {
    for (size_t i = 0; elements->wants_text && i < size; i++)
        add_letter(elements, text[i]);
}

static void use_text(TrackElements *elements, Content content) {
    Record *record = &elements->record;
    elements->wants_text = elements->wants_position = false;
    add_letter(elements, '\0');
    if (elements->failed) return;
    if (content == HOLDS_NAME && !record->name)
        elements->failed = !track_keep_name(elements->track, elements->text, &record->name, elements->error);
    if (content == HOLDS_HEIGHT) record->height = number_in(elements->text);
    if (content == HOLDS_TIME) record->time = recorded_seconds(elements->text);
    if (content == HOLDS_NEXT_TIME) add_time(elements, elements->text);
    if (!elements->in_line) return; /* the corners of a picture are no line */
    if (content == HOLDS_LATITUDE) elements->position.y = number_in(elements->text);
    if (content == HOLDS_LONGITUDE) elements->position.x = number_in(elements->text);
    if (content == HOLDS_TUPLES) add_tuples(elements, elements->text);
    if (content == HOLDS_COORD) add_coord(elements, elements->text);
}

void elements_end(TrackElements *elements, const char *name) {
    add_due_position(elements);
    const Element *element = element_named(elements, name);
    if (!element) return;
    if (elements->wants_text) use_text(elements, element->content);
    if (element->content == HOLDS_POSITION && elements->in_line) add_position(elements, elements->position, NAN, NAN);
    if (element->content == HOLDS_PLACEMARKS) elements->folder_depth = max_int(elements->folder_depth - 1, 0);
    if (element->is_record) end_record(elements);
    if (element->is_line) elements->in_line = false;
}

static int in_folder_order(const void *first, const void *second) {
    const FiledLine *a = first, *b = second;
    return a->folder != b->folder ? a->folder - b->folder : a->first - b->first;
}

/* As in GDAL, a folder's own lines come before those of the folders inside it. */
static bool sort_by_folder(TrackElements *elements) {
    Track *track = elements->track, sorted = {0};
    qsort(elements->lines, (size_t)elements->line_count, sizeof *elements->lines, in_folder_order);
    bool ok = true;
    for (const FiledLine *line = elements->lines; line < elements->lines + elements->line_count; line++)
        for (int i = 0; ok && i < line->count; i++)
            ok = track_add(&sorted, track->points[line->first + i], elements->path, elements->error);
    free(track->points);
    track->points = sorted.points;
    track->count = sorted.count;
    return ok;
}

bool elements_finish(TrackElements *elements) {
    const bool may_be_mixed = elements->folder_count > 1 && elements->line_count > 1;
    const bool ok = !elements->failed && (!may_be_mixed || sort_by_folder(elements));
    free(elements->text);
    free(elements->times);
    free(elements->lines);
    return ok;
}
