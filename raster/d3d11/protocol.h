/* What Overfly and its Direct3D helper say to each other over the helper's standard input and output.
 * Both sides are little-endian, and these structs have no padding.
 *
 *   helper:   Reply, whose text names the adapter
 *   Overfly:  REQUEST_TERRAIN, TerrainRequest, heights   ->  Reply
 *   Overfly:  REQUEST_DRAW, DrawRequest                  ->  Reply, RGBA rows, view depth rows (0 for sky)
 *   Overfly:  REQUEST_CURVED_DRAW, a double, DrawRequest ->  the same, for a terrain with that bend
 *
 * Any number of REPLY_BUSY may come before a Reply. The helper exits at the end of its input. */
#pragma once

#include <stdint.h>

enum { PROTOCOL_MAGIC = 0x796c664f /* "Ofly" */, PROTOCOL_VERSION = 1 };

typedef enum { REQUEST_TERRAIN = 1, REQUEST_DRAW, REQUEST_CURVED_DRAW } RequestKind; /* sent as a uint32_t */
typedef enum { REPLY_DONE, REPLY_BUSY, REPLY_FAILED } ReplyKind;

typedef struct {
    uint32_t magic, version, kind;
    uint32_t under_wine;
    char text[240];
} Reply;

/* Then columns * rows floats, north row first, with NaN for a void. */
typedef struct {
    int32_t columns, rows;
    double cell_x, cell_z;
} TerrainRequest;

typedef struct {
    int32_t width, height;                   /* of the whole image */
    int32_t top, rows;                       /* of the band to draw */
    double sample[2];                        /* from the pixel's centre, less the lens's shift; in pixels, y down */
    double eye[3], right[3], up[3], look[3]; /* `right` is longer for pixels that are narrower than they are high */
    double focal_length;                     /* in pixels */
    double near_plane, far_plane;            /* the far one may be infinite */
    double sun[3];
} DrawRequest;
