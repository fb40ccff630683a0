/* Things worth telling the user that do not stop the work. */
#pragma once

#include "core/base/error.h"

typedef enum {
    NOTE_FOUND,   /* what a file says about itself */
    NOTE_ASSUMED, /* what neither the file nor the script said */
    NOTE_WARNING  /* probably a mistake */
} NoteKind;

typedef struct {
    NoteKind kind;
    char text[512];
} Note;

enum { MAX_NOTES = 32 };

typedef struct {
    Note items[MAX_NOTES];
    int count;
} Notes;

/* Drops a note that is already there, and any past MAX_NOTES. */
void notes_add(Notes *notes, NoteKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
