#include "core/base/notes.h"

#include "core/base/hash.h"
#include "core/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct NoteWording {
    const char *format;
    long long count;
    int tally; /* the item that counts those past the most */
} Wording;

/* Makes room for item number `count`, by doubling whenever that is a power of two. */
static void *grown(Notes *notes, void *items, int count, size_t size) {
    if (count & (count - 1)) return items;
    void *moved = realloc(items, (count ? 2 * (size_t)count : 1) * size);
    notes->out_of_memory |= !moved;
    return moved;
}

/* The slot that holds this text, or the empty one where it belongs. */
static int *slot_of(const Notes *notes, const char *text) {
    const size_t size = (size_t)notes->slot_count;
    size_t at = hash_add_bytes(0, text, strlen(text)) % size;
    while (notes->slots[at] && !text_equal(notes->items[notes->slots[at] - 1].text, text))
        at = (at + 1) % size;
    return &notes->slots[at];
}

static bool keep_slots_half_empty(Notes *notes) {
    if (notes->slot_count > 2 * notes->count) return true;
    const int slot_count = 4 * notes->count + 64;
    int *slots = calloc((size_t)slot_count, sizeof *slots);
    notes->out_of_memory |= !slots;
    if (!slots) return false;
    free(notes->slots);
    notes->slots = slots;
    notes->slot_count = slot_count;
    for (int i = 0; i < notes->count; i++)
        *slot_of(notes, notes->items[i].text) = i + 1;
    return true;
}

/* There are no more wordings than there are calls of notes_add in the source. */
static Wording *wording_of(Notes *notes, const char *format) {
    for (int i = 0; i < notes->wording_count; i++)
        if (notes->wordings[i].format == format) return &notes->wordings[i];
    Wording *wordings = grown(notes, notes->wordings, notes->wording_count, sizeof *wordings);
    if (!wordings) return NULL;
    notes->wordings = wordings;
    wordings[notes->wording_count] = (Wording){.format = format};
    return &wordings[notes->wording_count++];
}

static bool append(Notes *notes, const Note *note) {
    Note *items = grown(notes, notes->items, notes->count, sizeof *items);
    if (!items) return false;
    notes->items = items;
    *slot_of(notes, note->text) = notes->count + 1;
    items[notes->count++] = *note;
    return true;
}

void notes_add(Notes *notes, NoteKind kind, const char *format, ...) {
    Note note = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);

    if (notes->out_of_memory || !keep_slots_half_empty(notes) || *slot_of(notes, note.text)) return;
    Wording *wording = wording_of(notes, format);
    if (!wording) return;
    const long long past_most = ++wording->count - MOST_NOTES_ALIKE;
    if (past_most <= 1) {
        wording->tally = notes->count;
        append(notes, &note);
        return;
    }
    Note *tally = &notes->items[wording->tally];
    snprintf(tally->text, sizeof tally->text, "%lld more of the same kind, of which the last is: %.440s", past_most,
             note.text);
}

void notes_add_file(Notes *notes, const char *path) {
    char **files = grown(notes, notes->files, notes->file_count, sizeof *files);
    if (!files) return;
    notes->files = files;
    const size_t size = strlen(path) + 1;
    char *copy = malloc(size);
    notes->out_of_memory |= !copy;
    if (copy) files[notes->file_count++] = memcpy(copy, path, size);
}

void notes_free(Notes *notes) {
    for (int i = 0; i < notes->file_count; i++)
        free(notes->files[i]);
    free(notes->files);
    free(notes->items);
    free(notes->slots);
    free(notes->wordings);
    *notes = (Notes){0};
}
