/* --title: an opening caption. */
#pragma once

#include "core/base/error.h"

#include <cjson/cJSON.h>

#define TITLE_SECONDS 4.0

/* Adds it to a script's JSON, after any other captions. The text is shown just as it is. */
bool title_add(cJSON *script, const char *text, double seconds, Error *error);
