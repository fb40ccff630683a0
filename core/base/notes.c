#include "core/base/notes.h"

#include "core/base/text.h"

#include <stdarg.h>
#include <stdio.h>

void notes_add(Notes *notes, NoteKind kind, const char *format, ...) {
    Note note = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);

    for (int i = 0; i < notes->count; i++)
        if (text_equal(notes->items[i].text, note.text)) return;
    if (notes->count < MAX_NOTES) notes->items[notes->count++] = note;
}
