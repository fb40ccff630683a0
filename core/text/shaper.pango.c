#include "core/text/shaper.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/library.h"

#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>

// clang-format off
#define PANGO_FUNCTIONS(X) \
    X(FcConfigAppFontAddFile) X(FcConfigDestroy) X(FcConfigGetFonts) X(FcInitLoadConfigAndFonts) X(FcPatternAddString) \
    X(FcPatternDel) X(FcPatternGetInteger) X(FcPatternGetString) X(g_free) X(g_object_unref) X(g_utf8_make_valid) \
    X(pango_context_set_font_description) X(pango_context_set_language) X(pango_context_set_round_glyph_positions) \
    X(pango_fc_font_get_pattern) X(pango_fc_font_map_set_config) X(pango_fc_font_map_shutdown) \
    X(pango_font_description_free) X(pango_font_description_new) X(pango_font_description_set_absolute_size) \
    X(pango_font_description_set_family) X(pango_font_map_create_context) X(pango_ft2_font_map_new) \
    X(pango_language_from_string) X(pango_layout_get_extents) X(pango_layout_get_iter) X(pango_layout_iter_free) \
    X(pango_layout_iter_get_baseline) X(pango_layout_iter_get_run_extents) X(pango_layout_iter_get_run_readonly) \
    X(pango_layout_iter_next_run) X(pango_layout_new) X(pango_layout_iter_get_line_extents) X(pango_layout_set_text) \
    X(pango_layout_set_width) X(pango_layout_set_wrap)
// clang-format on

enum { UNITS_PER_EM = 256 * PANGO_SCALE }; /* so large that rounding does not show */

struct Shaper {
#define PANGO_MEMBER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    PANGO_FUNCTIONS(PANGO_MEMBER)
    Fonts *fonts;
    FcConfig *config; /* our own, because the process may have other users of fontconfig */
    PangoFontMap *map;
    PangoContext *context;
};

static bool load(Shaper *shaper, Error *error) {
    Error reason;
    void *library = library_open(OVERFLY_PANGO, &reason);
#define FIND(name) &&library_find(library, #name, &shaper->name, &reason) // NOLINT(bugprone-macro-parentheses)
    return (library PANGO_FUNCTIONS(FIND)) ||
           fail_system(error, PANGO_IS_NEEDED " 1.48 or later; install it (the package libpangoft2-1.0-0): %.300s",
                       reason.message);
}

/* Each named font gets a family of its own, so that no installed font can be taken for it. */
static bool add_named_font(Shaper *shaper, int number, char *families, size_t size, Error *error) {
    const char *path = shaper->fonts->items[number].path;
    FcFontSet *added = shaper->FcConfigGetFonts(shaper->config, FcSetApplication);
    const int first = added ? added->nfont : 0;
    shaper->FcConfigAppFontAddFile(shaper->config, (const FcChar8 *)path);
    added = shaper->FcConfigGetFonts(shaper->config, FcSetApplication);
    if (!added || added->nfont == first) return fail_input(error, "fontconfig cannot read the font %s", path);
    char family[32];
    snprintf(family, sizeof family, "overfly%d", number);
    shaper->FcPatternDel(added->fonts[first], FC_FAMILY);
    text_append(families, size, "%s,", family);
    return shaper->FcPatternAddString(added->fonts[first], FC_FAMILY, (const FcChar8 *)family) ||
           fail_system(error, "out of memory");
}

static bool start(Shaper *shaper, Error *error) {
    char families[16 * (MAX_NAMED_FONTS + 1)] = "";
    shaper->config = shaper->FcInitLoadConfigAndFonts();
    if (!shaper->config) return fail_system(error, "fontconfig cannot list the system's fonts");
    for (int i = 0; i < shaper->fonts->named_count; i++)
        if (!add_named_font(shaper, i, families, sizeof families, error)) return false;
    text_append(families, sizeof families, "sans-serif");

    shaper->map = shaper->pango_ft2_font_map_new();
    shaper->pango_fc_font_map_set_config((PangoFcFontMap *)shaper->map, shaper->config);
    shaper->context = shaper->pango_font_map_create_context(shaper->map);
    shaper->pango_context_set_language(shaper->context,
                                       shaper->pango_language_from_string("en")); /* not the locale's */
    shaper->pango_context_set_round_glyph_positions(shaper->context, FALSE);
    PangoFontDescription *font = shaper->pango_font_description_new();
    shaper->pango_font_description_set_family(font, families);
    shaper->pango_font_description_set_absolute_size(font, UNITS_PER_EM);
    shaper->pango_context_set_font_description(shaper->context, font);
    shaper->pango_font_description_free(font);
    return true;
}

Shaper *shaper_new(Fonts *fonts, Error *error) {
    Shaper *shaper = memory_new(1, sizeof *shaper, error);
    if (!shaper) return NULL;
    shaper->fonts = fonts;
    if (load(shaper, error) && start(shaper, error)) return shaper;
    shaper_free(shaper);
    return NULL;
}

void shaper_free(Shaper *shaper) {
    if (!shaper) return;
    if (shaper->map) {
        shaper->g_object_unref(shaper->context);
        shaper->pango_fc_font_map_shutdown((PangoFcFontMap *)shaper->map);
        shaper->g_object_unref(shaper->map);
    }
    if (shaper->config) shaper->FcConfigDestroy(shaper->config);
    free(shaper);
}

/* A font that we cannot draw, such as one of coloured pictures, gives NULL and no failure. */
static bool find_face(Shaper *shaper, PangoFont *font, const Face **face, Error *error) {
    enum { FONT_IN_COLLECTION = 0xffff }; /* the higher bits pick a variation */
    FcChar8 *path;
    int index = 0;
    const FcPattern *pattern = font ? shaper->pango_fc_font_get_pattern((PangoFcFont *)font) : NULL;
    *face = NULL;
    if (!pattern || shaper->FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch) return true;
    shaper->FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    *face = fonts_get(shaper->fonts, (const char *)path, index & FONT_IN_COLLECTION, error);
    return *face || error->kind == ERROR_INPUT;
}

/* One paragraph, as it is being read out of Pango. */
typedef struct {
    Shaper *shaper;
    const char *text;
    Alignment alignment; /* Pango's own would change sides for a line that runs from the right */
    PangoRectangle whole;
    float per_unit; /* lines */
    Words *words;
} Setting;

static bool add_run(const Setting *setting, PangoLayoutIter *place, const PangoLayoutRun *run, Error *error) {
    Shaper *shaper = setting->shaper;
    Words *words = setting->words;
    const Face *face;
    if (!find_face(shaper, run->item->analysis.font, &face, error)) return false;
    PangoRectangle line, extent;
    shaper->pango_layout_iter_get_line_extents(place, NULL, &line);
    shaper->pango_layout_iter_get_run_extents(place, NULL, &extent);
    int pen = extent.x - line.x + (setting->whole.width - line.width) * (int)setting->alignment / 2;
    const int baseline = shaper->pango_layout_iter_get_baseline(place) - setting->whole.y;
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        Glyph glyph = {face, (int)info->glyph, (float)(pen + info->geometry.x_offset) * setting->per_unit,
                       (float)(baseline + info->geometry.y_offset) * setting->per_unit};
        pen += info->geometry.width;
        if (info->glyph == PANGO_GLYPH_EMPTY) continue;
        if (!face || info->glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
            const char *letter = setting->text + run->item->offset + run->glyphs->log_clusters[i];
            const int unknown = face ? (int)(info->glyph & ~PANGO_GLYPH_UNKNOWN_FLAG) : text_take_letter(&letter);
            if (!words->missing_letter) words->missing_letter = unknown;
            glyph.face = shaper->fonts->items->face;
            glyph.index = 0;
        }
        words->glyphs[words->count++] = glyph;
    }
    return true;
}

static size_t count_glyphs(const Shaper *shaper, PangoLayout *layout) {
    size_t count = 0;
    PangoLayoutIter *place = shaper->pango_layout_get_iter(layout);
    do {
        const PangoLayoutRun *run = shaper->pango_layout_iter_get_run_readonly(place);
        if (run) count += (size_t)run->glyphs->num_glyphs;
    } while (shaper->pango_layout_iter_next_run(place));
    shaper->pango_layout_iter_free(place);
    return count;
}

static bool add_runs(const Setting *setting, PangoLayout *layout, Error *error) {
    const Shaper *shaper = setting->shaper;
    PangoLayoutIter *place = shaper->pango_layout_get_iter(layout);
    bool ok;
    do {
        const PangoLayoutRun *run = shaper->pango_layout_iter_get_run_readonly(place);
        ok = !run || add_run(setting, place, run, error); /* each line ends with none */
    } while (ok && shaper->pango_layout_iter_next_run(place));
    shaper->pango_layout_iter_free(place);
    return ok;
}

bool shaper_set(Shaper *shaper, const Paragraph *paragraph, Words *words, Arena *arena, Error *error) {
    const float em = 1 / face_line_height(shaper->fonts->items->face);
    char *text = shaper->g_utf8_make_valid(paragraph->text, -1);
    Setting setting = {shaper, text, paragraph->alignment, .per_unit = em / UNITS_PER_EM, .words = words};
    PangoLayout *layout = shaper->pango_layout_new(shaper->context);
    shaper->pango_layout_set_text(layout, text, -1);
    shaper->pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    shaper->pango_layout_set_width(layout, (int)min_double(paragraph->widest / setting.per_unit, INT32_MAX / 4));
    shaper->pango_layout_get_extents(layout, NULL, &setting.whole);

    *words = (Words){.glyphs = arena_new(arena, count_glyphs(shaper, layout), sizeof(Glyph), error),
                     .width = (float)setting.whole.width * setting.per_unit,
                     .height = (float)setting.whole.height * setting.per_unit,
                     .em = em};
    const bool ok = words->glyphs && add_runs(&setting, layout, error);
    shaper->g_object_unref(layout);
    shaper->g_free(text);
    return ok;
}
