/* Finding the file that is meant in an archive. */
#pragma once

#include "core/geo/archive.h"
#include "core/geo/session_gdal.h"

typedef struct {
    const char *name; /* of the member that the user wants, with or without its folders and extension; or NULL */
    const char *key;  /* with which a user gives that name; or NULL */
    bool was_found, has_several; /* results */
} MemberChoice;

/* While file->name is an archive, moves it to the member that is of the file's kind. If several could be meant, the
 * error names them. `choice` is NULL if the user has no way to choose. */
bool archive_enter(GdalFile *file, MemberChoice *choice, Error *error);

/* What GDAL calls the folder that an archive holds, or the file that a .gz does. */
bool archive_inside(const char *archive, Path *inside, Error *error);

/* What a member is, as far as its name tells. A picture may be only a preview, and a companion is a grid that comes
 * with elevation, such as its count of scenes. */
bool is_named_as_grid(const char *name);
bool is_named_as_picture(const char *name);
bool is_named_as_companion(const char *name);
