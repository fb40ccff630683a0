#include "core/script/read_outs.h"

#include "core/base/text.h"

static const char *const NAMES[READ_OUT_COUNT] = {[READ_OUT_DISTANCE] = "{distance}",
                                                  [READ_OUT_ALTITUDE] = "{altitude}",
                                                  [READ_OUT_ASCENT] = "{ascent}",
                                                  [READ_OUT_TIME] = "{time}"};

/* READ_OUT_COUNT if the text starts with none. */
static ReadOut read_out_at(const char *text) {
    ReadOut which = 0;
    while (which < READ_OUT_COUNT && !text_starts_with(text, NAMES[which]))
        which++;
    return which;
}

static size_t count_read_outs(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += read_out_at(text) != READ_OUT_COUNT;
    return count;
}

bool read_outs_are_in(const char *text) {
    return count_read_outs(text) > 0;
}

char *read_outs_fill(const char *text, const ReadOuts *values, Arena *arena, Error *error) {
    const size_t size = strlen(text) + count_read_outs(text) * sizeof(Quantity) + 1;
    char *filled = arena_new(arena, size, 1, error), *next = filled;
    while (filled && *text) {
        const ReadOut plain = read_out_at(text), within = *text == '{' ? read_out_at(text + 1) : READ_OUT_COUNT;
        if (within != READ_OUT_COUNT && text[1 + strlen(NAMES[within])] == '}') {
            next += sprintf(next, "%s", NAMES[within]);
            text += strlen(NAMES[within]) + 2;
        } else if (plain != READ_OUT_COUNT) {
            next += sprintf(next, "%s", values->of[plain].text);
            text += strlen(NAMES[plain]);
        } else {
            *next++ = *text++;
        }
    }
    return filled;
}

char *read_outs_escape(const char *text, Arena *arena, Error *error) {
    char *escaped = arena_new(arena, strlen(text) + 2 * count_read_outs(text) + 1, 1, error), *next = escaped;
    while (escaped && *text) {
        const ReadOut which = read_out_at(text);
        if (which == READ_OUT_COUNT) {
            *next++ = *text++;
        } else {
            next += sprintf(next, "{%s}", NAMES[which]);
            text += strlen(NAMES[which]);
        }
    }
    return escaped;
}
