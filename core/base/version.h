#pragma once

#define OVERFLY_VERSION "0.2.0"

/* Rises with every release that changes any pixel of any scene, so that a golden can say why it is stale. */
#define PIXEL_REVISION 2

/* That of release 0.1.0. The plain style has not changed since. */
#define FIRST_PIXEL_REVISION 1
