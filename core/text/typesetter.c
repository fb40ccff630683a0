/* One line of letters that stand side by side needs only the first font's measures. Such text has the same pixels on
 * every machine, and does not wait for the system's fonts to be listed. All else goes to the shaper. */
#include "core/text/typesetter.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/fonts.h"
#include "core/os/thread.h"
#include "core/text/shaper.h"

struct Typesetter {
    const Face *first;
    Monitor monitor; /* guards the rest */
    Fonts fonts;
    Shaper *shaper; /* made when it is first needed */
};

static bool read_fonts(Fonts *fonts, PathList paths, Error *error) {
    Path usual_path;
    const char *usual = usual_path.text;
    if (paths.count == 0 && !font_usual_path(&usual_path))
        return fail_system(error, "lettering needs a font: " FONT_REMEDY ", or name a .ttf file in appearance.font");
    if (paths.count == 0) paths = (PathList){&usual, 1};
    if (paths.count > MAX_NAMED_FONTS)
        return fail_input(error, "appearance.font: it is past the limit of %d fonts", MAX_NAMED_FONTS);
    for (int i = 0; i < paths.count; i++)
        if (!fonts_get(fonts, paths.names[i], 0, error)) return fail_within(error, "appearance.font");
    fonts->named_count = fonts->count;
    return true;
}

Typesetter *typesetter_new(PathList paths, Error *error) {
    Typesetter *typesetter = memory_new(1, sizeof *typesetter, error);
    if (!typesetter) return NULL;
    monitor_init(&typesetter->monitor);
    if (!read_fonts(&typesetter->fonts, paths, error)) {
        typesetter_free(typesetter);
        return NULL;
    }
    typesetter->first = typesetter->fonts.items->face;
    return typesetter;
}

void typesetter_free(Typesetter *typesetter) {
    if (!typesetter) return;
    shaper_free(typesetter->shaper);
    fonts_free(&typesetter->fonts);
    monitor_destroy(&typesetter->monitor);
    free(typesetter);
}

const Fonts *typesetter_fonts(const Typesetter *typesetter) {
    return &typesetter->fonts;
}

static bool stands_alone(int letter) {
    static const struct {
        int first, last;
    } ranges[] = {
        {0x20, 0x7e},     {0xa0, 0xac},     {0xae, 0x2ff},    {0x1e00, 0x1fff}, /* Latin, but for the soft hyphen */
        {0x370, 0x482},   {0x48a, 0x52f},                                       /* Greek and Cyrillic */
        {0x2010, 0x2027}, {0x2030, 0x205e}, {0x20a0, 0x20bf}, {0x2100, 0x25ff}, /* punctuation and signs */
        {0x3041, 0x3096}, {0x30a0, 0x30ff}, {0x4e00, 0x9fff}, {0xac00, 0xd7a3}, /* kana, Han and Hangul */
    };
    for (int i = 0; i < COUNT_OF(ranges); i++)
        if (letter >= ranges[i].first && letter <= ranges[i].last) return true;
    return false;
}

/* False if it is not that simple. `words` has room for the glyphs. */
static bool set_side_by_side(const Face *face, const Paragraph *paragraph, Words *words) {
    const float em = 1 / face_line_height(face);
    *words = (Words){.glyphs = words->glyphs, .height = 1, .em = em};
    for (const char *text = paragraph->text; *text;) {
        const int letter = text_take_letter(&text), glyph = face_glyph(face, letter);
        if (glyph == 0 || !stands_alone(letter)) return false;
        if (words->count > 0) words->width += em * face_kerning(face, words->glyphs[words->count - 1].index, glyph);
        words->glyphs[words->count++] = (Glyph){face, glyph, words->width, em * face_ascent(face)};
        words->width += em * face_advance(face, glyph);
    }
    return words->width <= paragraph->widest;
}

bool typeset(Typesetter *typesetter, const Paragraph *paragraph, Words *words, Arena *arena, Error *error) {
    words->glyphs = arena_new(arena, strlen(paragraph->text), sizeof(Glyph), error);
    if (!words->glyphs) return false;
    if (set_side_by_side(typesetter->first, paragraph, words)) return true;
    monitor_enter(&typesetter->monitor);
    if (!typesetter->shaper) typesetter->shaper = shaper_new(&typesetter->fonts, error);
    const bool ok = typesetter->shaper && shaper_set(typesetter->shaper, paragraph, words, arena, error);
    monitor_leave(&typesetter->monitor);
    return ok;
}

void warn_of_letters(const char *text, const Words *words, Notes *notes) {
    for (const char *rest = text; *rest;) {
        const int whole = (int)(rest - text);
        if (text_take_letter(&rest) != REPLACEMENT_LETTER) continue;
        notes_add(notes, NOTE_WARNING, "a letter after \"%.*s\" is not UTF-8; save its file as UTF-8", whole, text);
        return;
    }
    if (words->missing_letter)
        notes_add(notes, NOTE_WARNING,
                  "no font has the letter U+%04X of \"%.400s\", so a box stands for it; install one that does, such as "
                  "Noto, or name it in appearance.font",
                  (unsigned)words->missing_letter, text);
}
