/* The file streams through libxml2's SAX parser: a tree of a long recording would take gigabytes. No handler is given
 * for entities or a DTD, so nothing that the file names is opened. */
#include "core/geo/track_xml.h"

#include "core/base/text.h"
#include "core/geo/track_elements.h"
#include "core/os/library.h"

#include <libxml/parser.h>

// clang-format off
#define LIBXML2_FUNCTIONS(X) \
    X(xmlCreateIOParserCtxt) X(xmlCtxtUseOptions) X(xmlFreeParserCtxt) X(xmlInitParser) X(xmlParseDocument) \
    X(xmlSetStructuredErrorFunc)
// clang-format on

typedef struct {
#define LIBXML2_MEMBER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    LIBXML2_FUNCTIONS(LIBXML2_MEMBER)
} Libxml2;

typedef struct {
    FILE *stream;
    TrackElements elements;
    int depth;
    bool out_of_memory;
    char damage[200]; /* the first fault that may have cost points, with its line */
} XmlReading;

static bool load(Libxml2 *xml) {
    Error ignored;
    void *library = library_open(OVERFLY_LIBXML2, &ignored);
#define FIND(name) &&library_find(library, #name, &xml->name, &ignored) // NOLINT(bugprone-macro-parentheses)
    return library LIBXML2_FUNCTIONS(FIND);
}

const char *track_xml_remedy(void) {
    return load(&(Libxml2){0}) ? NULL : LIBXML2_REMEDY;
}

static int give_bytes(void *context, char *bytes, int size) {
    const XmlReading *reading = context;
    const TrackElements *elements = &reading->elements;
    if (elements->failed || (elements->has_root && elements->dialect == XML_OTHER)) return 0;
    return (int)fread(bytes, 1, (size_t)size, reading->stream);
}

static void take_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                       int namespace_count, const xmlChar **namespaces, int attribute_count, int defaulted_count,
                       const xmlChar **attributes) {
    enum { NAME, PREFIX, URI, VALUE, VALUE_END, FIELD_COUNT };
    char latitude[128] = "", longitude[sizeof latitude] = "";
    for (int i = 0; i < attribute_count; i++) {
        const char *const *fields = (const char *const *)attributes + i * FIELD_COUNT;
        const int length = (int)(fields[VALUE_END] - fields[VALUE]);
        if (text_equal(fields[NAME], "lat")) snprintf(latitude, sizeof latitude, "%.*s", length, fields[VALUE]);
        if (text_equal(fields[NAME], "lon")) snprintf(longitude, sizeof longitude, "%.*s", length, fields[VALUE]);
    }
    XmlReading *reading = context;
    reading->depth++;
    elements_start(&reading->elements, (const char *)name, latitude, longitude);
}

static void take_text(void *context, const xmlChar *text, int size) {
    elements_text(&((XmlReading *)context)->elements, (const char *)text, (size_t)size);
}

static void take_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    XmlReading *reading = context;
    reading->depth--;
    elements_end(&reading->elements, (const char *)name);
}

static bool is_bare_ampersand(const xmlError *fault) {
    return fault->code == XML_ERR_NAME_REQUIRED && strstr(fault->message, "EntityRef"); /* and not a tag's name */
}

/* Faults in the heading, or in the letters of a name or a description. */
static bool is_harmless(const XmlReading *reading, const xmlError *fault) {
    if (fault->level < XML_ERR_FATAL || !reading->elements.has_root) return true;
    if (reading->elements.wants_position) return false;
    switch (fault->code) {
    case XML_ERR_INVALID_CHAR:
    case XML_ERR_INVALID_ENCODING:
    case XML_ERR_UNDECLARED_ENTITY:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING: return true;
    default: return is_bare_ampersand(fault);
    }
}

static void take_fault(void *context, const xmlError *fault) {
    XmlReading *reading = context;
    reading->out_of_memory |= fault->code == XML_ERR_NO_MEMORY;
    if (!fault->message) return;
    if (is_bare_ampersand(fault)) elements_text(&reading->elements, "&", 1);
    if (reading->damage[0] || is_harmless(reading, fault)) return;
    snprintf(reading->damage, sizeof reading->damage, "line %d: %.*s", fault->line, (int)strcspn(fault->message, "\n"),
             fault->message);
}

/* Numbers do not need the declared encoding, which is often wrong. UTF-16 shows in the bytes. */
static void parse(const Libxml2 *xml, XmlReading *reading) {
    xmlSAXHandler handlers = {.initialized = XML_SAX2_MAGIC,
                              .startElementNs = take_start,
                              .characters = take_text,
                              .cdataBlock = take_text,
                              .endElementNs = take_end};
    xml->xmlInitParser();
    xml->xmlSetStructuredErrorFunc(reading, (xmlStructuredErrorFunc)take_fault); /* for this thread only */
    xmlParserCtxt *parser =
        xml->xmlCreateIOParserCtxt(&handlers, reading, give_bytes, NULL, reading, XML_CHAR_ENCODING_NONE);
    reading->out_of_memory |= !parser;
    if (parser) {
        const int encoding = reading->elements.track->wants_names ? 0 : XML_PARSE_IGNORE_ENC;
        xml->xmlCtxtUseOptions(parser, XML_PARSE_RECOVER | encoding | XML_PARSE_NONET | XML_PARSE_HUGE);
        xml->xmlParseDocument(parser);
        xml->xmlFreeParserCtxt(parser);
    }
    xml->xmlSetStructuredErrorFunc(NULL, NULL);
}

static bool report_losses(const XmlReading *reading, const char *path, int count, Notes *notes, Error *error) {
    const int unreadable = reading->elements.unreadable;
    if (reading->damage[0] || reading->depth > 0) {
        const char *damage = reading->damage[0] ? reading->damage : "its end is missing";
        if (count == 0)
            return fail_input(error, "%s is cut short or damaged before its first point (%s)", path, damage);
        notes_add(notes, NOTE_WARNING, "%s is cut short or damaged (%s); the %d points that could be read are used",
                  path, damage, count);
    }
    if (unreadable > 0 && count == 0)
        return fail_input(error, "none of the %d positions in %s is a latitude and longitude in decimal degrees",
                          unreadable, path);
    if (unreadable > 0)
        notes_add(notes, NOTE_WARNING, "%s: positions that are not in decimal degrees are left out, %d in all", path,
                  unreadable);
    return true;
}

bool track_read_xml(FILE *stream, const char *path, Track *track, XmlDialect *dialect, Notes *notes, Error *error) {
    Libxml2 xml;
    XmlReading reading = {.stream = stream, .elements = {.path = path, .track = track, .error = error}};
    if (load(&xml)) parse(&xml, &reading);
    *dialect = reading.elements.dialect;
    if (!elements_finish(&reading.elements)) return false;
    if (reading.out_of_memory) return fail_system(error, "out of memory while reading %s", path);
    return *dialect == XML_OTHER || report_losses(&reading, path, track->count, notes, error);
}
