#include "cli/checks/markup.h"
#include "cli/checks/results.h"
#include "cli/checks/thumbnail.h"
#include "core/base/embed.h"
#include "core/base/text.h"
#include "core/image/png_writer.h"

EMBED_TEXT(REPORT_HEAD, "cli/checks/report_head.html");

/* So that the page opens at once however much has failed, the first checks have their pictures whole, the next ones
 * small, and the rest only by their paths. These are bytes of pictures so far. */
enum { WHOLE_UP_TO = 3 << 20, SMALL_UP_TO = 14 << 20, MOST_WHOLE = 20 };

typedef struct {
    OutputFile file;
    double tolerance;
    const char *sides[2];
    size_t picture_bytes;
    int whole_count;
} Page;

static void open_figure(Page *page, const char *caption, const Image *shape) {
    output_print(
        &page->file,
        "<figure><figcaption>%s</figcaption><div class=\"pane\" style=\"--shape: %d / %d\"><div class=\"sheet\">",
        caption, shape->width, shape->height);
}

static void close_figure(Page *page) {
    output_print(&page->file, "</div></div></figure>\n");
}

/* Takes over the file's bytes. */
static void write_image(Page *page, const char *caption, const char *type, Bytes file) {
    output_print(&page->file, "<img alt=\"%s\" src=\"data:image/%s;base64,", caption, type);
    markup_base64(&page->file, file.data, file.size);
    output_print(&page->file, "\">");
    page->picture_bytes += file.size;
    free(file.data);
}

static bool write_whole(Page *page, const char *caption, const Image *shape, const uint8_t *rgb, Error *error) {
    Bytes png;
    if (!png_encode(&(PngSource){.rgb = rgb, .width = shape->width, .height = shape->height}, &png, error))
        return false;
    open_figure(page, caption, shape);
    write_image(page, caption, "png", png);
    close_figure(page);
    return true;
}

/* Takes over `rgb`, which is NULL if it could not be made. */
static bool write_figure(Page *page, const char *caption, const Image *shape, uint8_t *rgb, Error *error) {
    const bool ok = rgb && write_whole(page, caption, shape, rgb, error);
    free(rgb);
    return ok;
}

/* Likewise. */
static bool write_small(Page *page, const char *caption, const Image *shape, uint8_t *rgb, Shrinking how,
                        Error *error) {
    Bytes jpeg;
    const bool ok = rgb && thumbnail_encode(rgb, shape->width, shape->height, how, &jpeg, error);
    free(rgb);
    if (!ok) return false;
    output_print(&page->file, "<figure><figcaption>%s</figcaption>", caption);
    write_image(page, caption, "jpeg", jpeg);
    output_print(&page->file, "</figure>");
    return true;
}

static bool are_paired(const Check *check, const Image images[2]) {
    return check->measured && images[0].samples && images[1].samples && images[0].width == images[1].width &&
           images[0].height == images[1].height;
}

static bool write_thumbnails(Page *page, const Check *check, const Image images[2], Error *error) {
    const bool paired = are_paired(check, images);
    bool ok = true;
    output_print(&page->file, "<div class=\"small\">");
    for (int i = 0; ok && i < 2; i++) {
        if (!images[i].samples) continue;
        const ImagePair pair = paired ? image_pair(&images[0], &images[1]) : image_pair(&images[i], &images[i]);
        ok = write_small(page, page->sides[i], &images[i], pair_picture(&pair, i, error), BY_MEAN, error);
    }
    if (ok && paired) {
        const ImagePair pair = image_pair(&images[0], &images[1]);
        ok = write_small(page, "Difference", images, pair_difference_picture(&pair, page->tolerance, error), BY_REDDEST,
                         error);
    }
    output_print(&page->file, "</div>\n");
    return ok;
}

static bool write_figures(Page *page, const Check *check, const Image images[2], Error *error) {
    const bool paired = are_paired(check, images);
    output_print(&page->file,
                 "<div class=\"controls\"><label>Zoom <input class=\"zoom\" type=\"range\" max=\"5\" step=\"0.25\" "
                 "value=\"0\"></label>%s</div>\n<div class=\"panes\">\n",
                 paired ? "<label>Wipe <input class=\"wipe\" type=\"range\" step=\"any\"></label>" : "");
    for (int i = 0; i < 2; i++) {
        if (!images[i].samples) continue;
        const ImagePair pair = paired ? image_pair(&images[0], &images[1]) : image_pair(&images[i], &images[i]);
        if (!write_figure(page, page->sides[i], &images[i], pair_picture(&pair, i, error), error)) return false;
    }
    if (paired) {
        const ImagePair pair = image_pair(&images[0], &images[1]);
        if (!write_figure(page, "Difference: yellow is slight, red is large, blue is within the tolerance", images,
                          pair_difference_picture(&pair, page->tolerance, error), error))
            return false;
        char caption[80];
        snprintf(caption, sizeof caption, "Wipe: %s on the left, %s on the right", page->sides[0], page->sides[1]);
        open_figure(page, caption, images);
        output_print(&page->file, "<div class=\"blade\"></div>");
        close_figure(page);
    }
    output_print(&page->file, "</div>\n");
    return true;
}

static bool write_pictures(Page *page, const Check *check, Error *error) {
    const char *const paths[2] = {check->expected, check->actual};
    Image images[2] = {{0}};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++) {
        if (!paths[i]) continue;
        output_print(&page->file, "<p>%s: <code>", page->sides[i]);
        markup_text(&page->file, paths[i]);
        output_print(&page->file, "</code></p>\n");
        /* An image that cannot be read is what the check's message is about. */
        ok = page->picture_bytes > SMALL_UP_TO || check->heights.unit || image_read(paths[i], &images[i], error) ||
             error->kind == ERROR_INPUT;
    }
    const Image *map = &check->heights.map;
    if (ok && map->samples)
        ok = write_whole(page, "Change: red is higher, blue is lower, magenta is a void on one side", map, map->samples,
                         error);
    if (ok && (images[0].samples || images[1].samples)) {
        const bool is_whole = page->picture_bytes < WHOLE_UP_TO && page->whole_count++ < MOST_WHOLE;
        ok = (is_whole ? write_figures : write_thumbnails)(page, check, images, error);
    }
    free(images[0].samples);
    free(images[1].samples);
    return ok;
}

static bool write_check(Page *page, const Check *check, int number, Error *error) {
    OutputFile *file = &page->file;
    const char *outcome = outcome_name(check->outcome);
    output_print(file, "<section id=\"c%d\"><span class=\"outcome %s\">%s</span><h2>", number, outcome, outcome);
    markup_text(file, check->suite);
    output_print(file, "%s", *check->suite ? " / " : "");
    markup_text(file, check->name);
    output_print(file, "</h2>\n");
    if (check->message) {
        output_print(file, "<p>");
        markup_text(file, check->message);
        output_print(file, "</p>\n");
    }
    const bool has_something_to_show = !check_is_good(check) || (check->actual && check->message);
    if (has_something_to_show && !write_pictures(page, check, error)) return false;
    output_print(file, "</section>\n");
    return true;
}

/* A row for each script that failed: how often, why, and a way to its largest difference. */
static void write_overview(OutputFile *file, const CheckList *list) {
    output_print(file, "<table><tr><th>Script<th>Failed<th>What changed<th>Most pixels\n");
    for (int first = 0, end; first < list->count; first = end) {
        bool changed[PART_COUNT] = {false};
        int failed = 0, worst = first;
        for (end = first; end < list->count && text_equal(list->items[end].suite, list->items[first].suite); end++) {
            const Check *check = &list->items[end];
            if (check_is_good(check)) continue;
            if (failed++ == 0 || check->difference.different_pixels > list->items[worst].difference.different_pixels)
                worst = end;
            for (int part = 0; part < PART_COUNT; part++)
                changed[part] |= check->changes.parts[part];
        }
        if (failed == 0) continue;
        output_print(file, "<tr><td>");
        markup_text(file, list->items[first].suite);
        output_print(file, "<td>%d of %d<td>", failed, end - first);
        for (int part = 0; part < PART_COUNT; part++)
            if (changed[part]) output_print(file, "<code>%s</code> ", SCENE_PART_NAMES[part]);
        output_print(file, "<td><a href=\"#c%d\">%zu</a>\n", worst, list->items[worst].difference.different_pixels);
    }
    output_print(file, "</table>\n");
}

bool report_write(const CheckList *list, const char *folder, Error *error) {
    Path path;
    Page page = {.tolerance = list->tolerance,
                 .sides = {*list->adapter ? "CPU" : "Expected", *list->adapter ? "Direct3D 11" : "Actual"}};
    if (!path_join(&path, folder, REPORT_PAGE, error) || !output_open(&page.file, path.text, error)) return false;
    const int failed = check_list_count(list, CHECK_FAILED, CHECK_SYSTEM_FAILED);
    output_print(&page.file, "%s<h1>%d failed, %d passed</h1>\n", REPORT_HEAD, failed, list->count - failed);
    if (*list->adapter) {
        output_print(&page.file, "<p>Direct3D 11 adapter: ");
        markup_text(&page.file, list->adapter);
        output_print(&page.file, "</p>\n");
    }
    if (list->are_goldens && failed > 1) write_overview(&page.file, list);
    for (int good = 0; good < 2; good++)
        for (int i = 0; i < list->count; i++)
            if (check_is_good(&list->items[i]) == good && !write_check(&page, &list->items[i], i, error)) {
                output_discard(&page.file);
                return false;
            }
    output_print(&page.file, "</html>\n");
    return output_commit(&page.file, error);
}
