/* Small jobs on NUL-terminated UTF-8. */
#pragma once

#include "core/base/error.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

static inline bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Adds to the text in a buffer of `size` bytes, and cuts what does not fit. */
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

/* The shortest of 15 to 17 digits that reads back as the same double. */
typedef struct {
    char text[32];
} NumberText;
NumberText text_of_number(double value);

/* Reads a run of digits at `*cursor` and moves past it. False if there is none, or it is too large for an int. */
bool take_whole_number(const char **cursor, int *number);

/* Finds the valid word that the user most likely meant. Set `typed`, then offer each word. */
typedef struct {
    const char *typed;
    const char *nearest;
    int distance; /* in edits, ignoring letter case */
} Suggestion;
void suggestion_offer(Suggestion *suggestion, const char *word);

/* Whether the nearest is near enough to name. A wild guess is worse than none. */
bool suggestion_is_likely(const Suggestion *suggestion);

/* Takes one letter of UTF-8 off the front. A byte that starts no valid letter gives REPLACEMENT_LETTER. */
int text_take_letter(const char **cursor);
enum { REPLACEMENT_LETTER = 0xfffd };
