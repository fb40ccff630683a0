/* JSON as people write it: with a byte-order mark, comments and trailing commas. */
#pragma once

#include "core/base/error.h"

#include <cjson/cJSON.h>

/* Parses `size` bytes of `text`, which is followed by a NUL, and is overwritten in places. A syntax error
 * reads "line L, column C: cause", counting from `first_line`. Release the result with cJSON_Delete. */
cJSON *json_parse(char *text, size_t size, int first_line, Error *error);
