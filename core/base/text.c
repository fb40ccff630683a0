#include "core/base/text.h"

#include "core/base/numbers.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void text_append(char *buffer, size_t size, const char *format, ...) {
    const size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
}

NumberText text_of_number(double value) {
    NumberText number;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value == 0 ? 0 : value); /* never -0 */
        if (strtod(number.text, NULL) == value) break;
    }
    return number;
}

bool take_whole_number(const char **cursor, int *number) {
    if (!isdigit((unsigned char)**cursor)) return false;
    char *end;
    const long long value = strtoll(*cursor, &end, 10);
    *cursor = end;
    *number = value > INT_MAX ? INT_MAX : (int)value;
    return value <= INT_MAX;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours, over the first 31 letters. */
static int edit_distance(const char *a, const char *b) {
    enum { LONGEST = 31 };
    const int a_length = (int)strnlen(a, LONGEST), b_length = (int)strnlen(b, LONGEST);
    int cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = min_int(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = min_int(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = min_int(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *word) {
    int distance = edit_distance(suggestion->typed, word);
    /* "fov" means "fov_y", although "far" is as few edits away. */
    if (strlen(suggestion->typed) >= 3 && strstr(word, suggestion->typed)) distance = min_int(distance, 1);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = word;
        suggestion->distance = distance;
    }
}

bool suggestion_is_likely(const Suggestion *suggestion) {
    enum { LETTERS_PER_EDIT = 3, MOST_EDITS = 3 };
    const int letters = (int)strlen(suggestion->typed + strspn(suggestion->typed, "-"));
    return suggestion->nearest && suggestion->distance <= min_int(letters / LETTERS_PER_EDIT, MOST_EDITS);
}

int text_take_letter(const char **cursor) {
    static const int least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*cursor)++;
    if (bytes[0] < 0x80) return bytes[0];
    const int length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    int letter = bytes[0] & 0x7f >> length;
    for (int i = 1; i < length; i++) {
        if (bytes[i] >> 6 != 2) return REPLACEMENT_LETTER;
        letter = letter << 6 | (bytes[i] & 0x3f);
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || letter < least_of_length[length] || letter > 0x10ffff ||
        (letter >= 0xd800 && letter < 0xe000))
        return REPLACEMENT_LETTER;
    *cursor += length - 1;
    return letter;
}
