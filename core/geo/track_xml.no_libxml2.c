#include "core/geo/track_xml.h"

bool track_read_xml(FILE *stream, const char *path, Track *track, XmlDialect *dialect, Notes *notes, Error *error) {
    *dialect = XML_OTHER;
    return true;
}

const char *track_xml_remedy(void) {
    return LIBXML2_REMEDY;
}
