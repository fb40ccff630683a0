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

/* Past so many notes of one wording, one more note counts the rest. So a flood crowds out nothing else. */
enum { MOST_NOTES_ALIKE = 10000 };

/* A zeroed Notes is empty. Release it with notes_free. */
typedef struct {
    Note *items;
    int count;
    char **files; /* that were read although the script does not name them, such as a VRT's sources */
    int file_count;
    bool out_of_memory; /* something is missing, so the work must fail */

    int *slots; /* a hash table of the items: an index plus 1, or 0 */
    int slot_count;
    struct NoteWording *wordings;
    int wording_count;
} Notes;

/* Drops a note that is already there. `format` must outlive the notes, as a literal does. */
void notes_add(Notes *notes, NoteKind kind, const char *format, ...) PRINTF_LIKE(3, 4);

void notes_add_file(Notes *notes, const char *path);

void notes_free(Notes *notes);
