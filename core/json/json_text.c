#include "core/json/json_text.h"

#include "core/base/text.h"

#include <ctype.h>
#include <errno.h>

#define UTF8_MARK "\xef\xbb\xbf"

typedef struct {
    const char *start;
    int first_line;
    Error *error;
} Source;

static bool fail_at(const Source *source, const char *place, const char *cause) {
    int line = source->first_line, column = 1;
    for (const char *c = source->start; c < place; c++) {
        const bool continues_a_letter = (*c & 0xc0) == 0x80;
        column = *c == '\n' ? 1 : column + !continues_a_letter;
        line += *c == '\n';
    }
    return fail_input(source->error, "line %d, column %d: %s", line, column, cause);
}

/* Line breaks stay, so that an error further on is still placed right. */
static void blank(char *from, const char *to) {
    for (; from < to; from++)
        if (*from != '\n') *from = ' ';
}

/* Moves `cursor` from an opening quote to the closing one, past what cJSON would misread or misplace. */
static bool skip_string(const Source *source, char **cursor) {
    char *c = *cursor + 1;
    for (; *c != '"'; c++) {
        if (!*c || *c == '\n') return fail_at(source, *cursor, "this string has no closing straight quote (\")");
        if (*c != '\\') continue;
        if (text_starts_with(c, "\\u0000")) return fail_at(source, c, "a string cannot hold a NUL");
        const bool is_letter_code = c[1] == 'u' && strspn(c + 2, "0123456789abcdefABCDEF") >= 4;
        if (!is_letter_code && (!c[1] || !strchr("\"\\/bfnrt", c[1])))
            return fail_at(source, c, "a backslash starts an escape; in a path, write / between the folders");
        c++;
    }
    *cursor = c;
    return true;
}

/* Overwrites comments and trailing commas with spaces, leaving strict JSON. */
static bool blank_extensions(const Source *source, char *text) {
    char *comma = NULL; /* the last token, if that was a comma after a value */
    char previous = '[';
    int depth = 0;
    for (char *c = text; *c; c++) {
        if (c[0] == '/' && c[1] == '/') {
            blank(c, c + strcspn(c, "\r\n"));
        } else if (c[0] == '/' && c[1] == '*') {
            const char *end = c + 2;
            while (*end && !(end[0] == '*' && end[1] == '/'))
                end++;
            if (!*end) return fail_at(source, c, "this comment is never closed");
            blank(c, end + 2);
        } else if (!isspace((unsigned char)*c)) {
            depth += (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
            if (depth > CJSON_NESTING_LIMIT) return fail_at(source, c, "the brackets are nested too deep");
            if (comma && (*c == ']' || *c == '}')) *comma = ' ';
            comma = *c == ',' && !strchr("[{,:", previous) ? c : NULL;
            if (*c == '"' && !skip_string(source, &c)) return false;
            previous = *c;
        }
    }
    return true;
}

/* cJSON says where it stopped, but not why. */
static bool explain_syntax(const Source *source, const char *place) {
    /* Where it wanted a key, it has stepped over one byte. */
    const char *before = place;
    if (place > source->start && !isspace((unsigned char)place[-1]) && !strchr("\"{}[],:", place[-1])) {
        before = place - 1;
        while (before > source->start && isspace((unsigned char)before[-1]))
            before--;
        if (before > source->start && strchr("{,", before[-1]) && !isdigit((unsigned char)place[-1])) place--;
    }
    const char *cause = "this is not valid JSON";
    if (!*place)
        cause = "the text ends too soon; is a closing } or ] missing?";
    else if (text_starts_with(place, "\xe2\x80") && place[2] && strchr("\x98\x99\x9c\x9d\x9e", place[2]))
        cause = "this is a curly quote; JSON needs straight ones (\")";
    else if (text_starts_with(place, "\xe2\x88\x92") || text_starts_with(place, "\xe2\x80\x93"))
        cause = "this is a typographic dash; JSON needs a plain minus (-)";
    else if (text_starts_with(place, "\xc2\xa0"))
        cause = "this is a no-break space; JSON needs a plain one";
    else if (*place == '\'')
        cause = "JSON needs double quotes (\"), not single ones";
    else if (*place == '#')
        cause = "a comment starts with //, not #";
    else if (text_starts_with(place, "NaN") || text_starts_with(place + (*place == '-'), "Infinity"))
        cause = "JSON has no NaN or Infinity; write a finite number";
    else if (isalpha((unsigned char)*place))
        cause = "keys and text need double quotes (\")";
    else if (strchr("\"{[-0123456789", *place))
        cause = "a comma or a colon seems to be missing before this";
    else if (strchr("}]", *place))
        cause = "a value is missing here, or this bracket closes the wrong thing";
    return fail_at(source, place, cause);
}

static bool check_encoding(const char *text, size_t size, Error *error) {
    if (size >= 4 && ((!text[0] && text[1] && !text[2]) || (text[0] && !text[1] && !text[3])))
        return fail_input(error, "the text is in UTF-16 with no byte-order mark; save it as UTF-8");
    if (strlen(text) != size) return fail_input(error, "this is not JSON text: it holds a NUL byte");
    return true;
}

cJSON *json_parse(char *text, size_t size, int first_line, Error *error) {
    if (!check_encoding(text, size, error)) return NULL;
    if (text_starts_with(text, UTF8_MARK)) text += strlen(UTF8_MARK);
    const Source source = {text, first_line, error};
    if (!blank_extensions(&source, text)) return NULL;

    const char *end = text;
    errno = 0;
    cJSON *json = cJSON_ParseWithOpts(text, &end, false);
    if (!json) {
        if (errno == ENOMEM)
            error_set(error, ERROR_SYSTEM, "out of memory");
        else if (!text[strspn(text, " \t\r\n")])
            fail_at(&source, text, "there is no JSON here");
        else
            explain_syntax(&source, end);
        return NULL;
    }
    end += strspn(end, " \t\r\n");
    if (!*end) return json;
    fail_at(&source, end, "there is more text after the closing bracket");
    cJSON_Delete(json);
    return NULL;
}
