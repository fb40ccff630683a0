/* GPX, KML and TCX, through libxml2. It reads on where GDAL's parsers give up: past a bare ampersand, a wrong
 * encoding or a missing end, all of which devices and web sites write. */
#pragma once

#include "core/geo/track.h"

#include "core/os/half.h"

#include <stdio.h>

typedef enum { XML_OTHER, XML_GPX, XML_KML, XML_TCX } XmlDialect;

/* Adds the file's points, as longitude and latitude. If it is none of the three, or there is no libxml2, the dialect
 * is XML_OTHER and nothing is added. Call it within a GDAL session: it needs the C locale, and a thread of its own. */
bool track_read_xml(FILE *stream, const char *path, Track *track, XmlDialect *dialect, Notes *notes, Error *error);

/* NULL if libxml2 is there; else how to get it. */
const char *track_xml_remedy(void);
