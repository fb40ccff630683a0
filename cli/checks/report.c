#include "cli/checks/markup.h"
#include "cli/checks/results.h"
#include "core/base/embed.h"
#include "core/image/png_writer.h"

EMBED_TEXT(REPORT_HEAD, "cli/checks/report_head.html");

/* Past this, a browser would choke on the page, so the remaining checks give only their paths. */
#define PICTURE_BUDGET ((size_t)150 << 20)

typedef struct {
    OutputFile file;
    double tolerance;
    const char *sides[2];
    size_t picture_bytes;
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

/* Takes over `rgb`, which is NULL if it could not be made. */
static bool write_figure(Page *page, const char *caption, const Image *shape, uint8_t *rgb, Error *error) {
    Bytes png;
    const bool ok =
        rgb && png_encode(&(PngSource){.rgb = rgb, .width = shape->width, .height = shape->height}, &png, error);
    free(rgb);
    if (!ok) return false;
    open_figure(page, caption, shape);
    output_print(&page->file, "<img alt=\"%s\" src=\"data:image/png;base64,", caption);
    markup_base64(&page->file, png.data, png.size);
    output_print(&page->file, "\">");
    close_figure(page);
    page->picture_bytes += png.size;
    free(png.data);
    return true;
}

static bool write_figures(Page *page, const Check *check, const Image images[2], Error *error) {
    const bool paired = check->measured && images[0].samples && images[1].samples &&
                        images[0].width == images[1].width && images[0].height == images[1].height;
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
        ok = page->picture_bytes > PICTURE_BUDGET || image_read(paths[i], &images[i], error) ||
             error->kind == ERROR_INPUT;
    }
    if (ok && (images[0].samples || images[1].samples)) ok = write_figures(page, check, images, error);
    free(images[0].samples);
    free(images[1].samples);
    return ok;
}

static bool write_check(Page *page, const Check *check, Error *error) {
    OutputFile *file = &page->file;
    const char *outcome = outcome_name(check->outcome);
    output_print(file, "<section><span class=\"outcome %s\">%s</span><h2>", outcome, outcome);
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
    for (int good = 0; good < 2; good++)
        for (int i = 0; i < list->count; i++)
            if (check_is_good(&list->items[i]) == good && !write_check(&page, &list->items[i], error)) {
                output_discard(&page.file);
                return false;
            }
    output_print(&page.file, "</html>\n");
    return output_commit(&page.file, error);
}
