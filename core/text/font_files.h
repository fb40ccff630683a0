/* Where systems keep their fonts. */
#pragma once

/* DejaVu Sans, or NULL. */
const char *font_usual_path(void);
