#include "core/heightmap/text_lines.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
enum { LONGEST_NUMBER = 400 }; /* printf's %f spells the largest double in 317 letters */

bool text_lines_open(TextLines *lines, FILE *stream, const char *name, Error *error) {
    *lines = (TextLines){.stream = stream, .name = name, .room = 256};
    rewind(stream);
    return (lines->line = memory_new(lines->room, 1, error)) != NULL;
}

void text_lines_close(TextLines *lines) {
    free(lines->line);
}

void text_lines_rewind(TextLines *lines) {
    rewind(lines->stream);
    lines->number = 0;
    lines->is_at_end = false;
}

bool text_lines_next(TextLines *lines, Error *error) {
    enum { DOS_END_OF_FILE = 0x1a };
    size_t length = 0;
    int letter;
    while ((letter = getc_unlocked(lines->stream)) != EOF && letter != '\n' && letter != '\r') {
        if (length + 1 == lines->room) {
            char *longer = memory_grow(lines->line, lines->room, 1, error);
            if (!longer) return false;
            lines->line = longer;
            lines->room *= 2;
        }
        lines->line[length++] = (char)(letter == '\0' || letter == DOS_END_OF_FILE ? ' ' : letter);
    }
    lines->line[length] = '\0';
    lines->is_at_end = letter == EOF && length == 0;
    if (letter == '\r' && (letter = getc_unlocked(lines->stream)) != '\n') ungetc(letter, lines->stream);
    lines->number++;
    if (text_starts_with(lines->line, BYTE_ORDER_MARK)) {
        memmove(lines->line, lines->line + strlen(BYTE_ORDER_MARK), length + 1 - strlen(BYTE_ORDER_MARK));
        lines->has_byte_order_mark = true;
    }
    return true;
}

bool field_is(const char *field, const char *word, bool as_start) {
    for (; *word; word++, field++)
        if (*word != (*field >= 'A' && *field <= 'Z' ? *field - 'A' + 'a' : *field)) return false;
    return as_start || !*field;
}

static const char *past_digits(const char *text) {
    while (*text >= '0' && *text <= '9')
        text++;
    return text;
}

static const char *past_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static bool is_number(const char *field) {
    const char *start = past_sign(field), *at = past_digits(start);
    bool has_digits = at > start;
    if (*at == '.' || *at == ',') {
        const char *end = past_digits(at + 1);
        if (*at == ',' && end == at + 1) return false; /* "1," is a number and a separator */
        has_digits |= end > at + 1;
        at = end;
    }
    if ((*at == 'e' || *at == 'E') && past_digits(past_sign(at + 1)) > past_sign(at + 1))
        at = past_digits(past_sign(at + 1));
    return has_digits && !*at && at - field < LONGEST_NUMBER;
}

FieldKind field_kind(const char *field) {
    /* As R, NumPy, spreadsheets, databases, GRASS and Microsoft's printf write them. */
    static const char *const missing[] = {"",     "na",   "n/a", "#n/a",     "<na>", "nan",    "nan(ind)",
                                          "null", "none", "nil", "nodata",   "nd",   "*",      "?",
                                          ".",    "-",    "inf", "infinity", "\\n",  "missing"};
    if (is_number(field)) return FIELD_NUMBER;
    for (int i = 0; i < COUNT_OF(missing); i++)
        if (field_is(past_sign(field), missing[i], false)) return FIELD_MISSING;
    return field_is(past_sign(field), "1.#", true) ? FIELD_MISSING : FIELD_WORD;
}

static bool could_be_thousands(const char *field, const char *comma) {
    const char *start = past_sign(field);
    return comma - start >= 1 && comma - start <= 3 && *start != '0' && past_digits(comma + 1) == comma + 4 &&
           !comma[4];
}

bool text_lines_check_field(TextLines *lines, const char *field, FieldKind *kind, Error *error) {
    *kind = field_kind(field);
    if (*kind == FIELD_WORD)
        return fail_input(error,
                          "%s: line %lld has \"%.40s\" where a number should be; write plain numbers such as -1234.5, "
                          "and NA for one that is missing",
                          lines->name, lines->number, field);
    if (*kind == FIELD_MISSING) return true;
    const char *mark = past_digits(past_sign(field));
    if (*mark == '.' && !lines->point_line) lines->point_line = lines->number;
    if (*mark == ',' && !lines->comma_line) lines->comma_line = lines->number;
    if (*mark == ',' && !could_be_thousands(field, mark)) lines->comma_is_decimal = true;
    return !lines->point_line || !lines->comma_line ||
           fail_input(
               error,
               "%s: line %lld has a number with a point and line %lld one with a comma, so \"%.40s\" is ambiguous; "
               "write them all one way, with no separator of thousands",
               lines->name, lines->point_line, lines->comma_line, field);
}

double text_lines_number(const TextLines *lines, const char *field) {
    const char *comma = strchr(field, ',');
    if (!comma) return strtod(field, NULL);
    char with_point[LONGEST_NUMBER];
    snprintf(with_point, sizeof with_point, "%.*s.%s", (int)(comma - field), field, comma + 1);
    return strtod(with_point, NULL);
}

void text_lines_warn_of_commas(const TextLines *lines, Notes *notes) {
    if (lines->comma_line && !lines->comma_is_decimal)
        notes_add(notes, NOTE_WARNING,
                  "%s: the commas in its numbers, as on line %lld, are taken as decimal marks; if they separate "
                  "thousands, remove them",
                  lines->name, lines->comma_line);
}
