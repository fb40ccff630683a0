/* Putting other people's text and pictures into XML and HTML. */
#pragma once

#include "core/os/output_file.h"

#include <stdint.h>

/* Safe as content and inside a quoted attribute. What XML cannot hold, such as a control character or a byte
 * of a file name that is not UTF-8, becomes U+FFFD. */
void markup_text(OutputFile *file, const char *text);

void markup_base64(OutputFile *file, const uint8_t *bytes, size_t size);
