/* Where frames go: the meaning of -o. */
#pragma once

#include "core/image/depth_files.h"
#include "core/os/path.h"
#include "raster/model/frame.h"

typedef enum { PICTURE_PNG, PICTURE_JPEG, PICTURE_TIFF, PICTURE_EXR } PictureFormat;

typedef enum { TO_FOLDER, TO_PATTERN, TO_ONE_FRAME, TO_STREAM, TO_VIDEO } DestinationKind;

typedef struct {
    DestinationKind kind;
    const char *given;
    /* A pattern's text around its number, or one frame's name; both without the extension. */
    Path before, after;
    int digits;
    bool zero_padded;
    PictureFormat format;
    DepthFormat depth_format;
} Destination;

/* `given` may be NULL for the default, and must outlive the destination. Touches no file. */
bool destination_parse(Destination *destination, const char *given, const bool passes[PASS_COUNT],
                       DepthFormat depth_format, Error *error);

/* The file of one pass of one frame. An EXR holds them all. */
bool destination_path(const Destination *destination, Pass pass, int frame, Path *path, Error *error);
