/* Finding the file that is meant in an archive. */
#pragma once

#include "core/geo/archive.h"
#include "core/geo/session_gdal.h"

typedef struct {
    const char *name; /* of the member that the user wants, with or without its folders and extension; or NULL */
    const char *key;  /* with which a user gives that name */
    bool was_found;   /* a result */
} MemberChoice;

/* While file->name is an archive, moves it to the member that is of the file's kind. If several could be meant, the
 * error names them. `choice` is NULL if the user has no way to choose. */
bool archive_enter(GdalFile *file, MemberChoice *choice, Error *error);
