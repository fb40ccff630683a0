#include "cli/checks/markup.h"
#include "cli/checks/results.h"
#include "core/base/text.h"
#include "core/os/links.h"

static void write_counts(OutputFile *file, const CheckList *list) {
    output_print(file, " tests=\"%d\" failures=\"%d\" errors=\"%d\">\n", list->count,
                 check_list_count(list, CHECK_FAILED, CHECK_FAILED),
                 check_list_count(list, CHECK_BAD_INPUT, CHECK_SYSTEM_FAILED));
}

static void write_path(OutputFile *file, const char *label, const char *path) {
    if (!path) return;
    output_print(file, "\n%s: ", label);
    markup_text(file, path);
}

static void write_case(OutputFile *file, const Check *check, const char *suite) {
    output_print(file, "    <testcase classname=\"");
    markup_text(file, suite);
    output_print(file, "\" name=\"");
    markup_text(file, check->name);
    if (check_is_good(check)) {
        output_print(file, "\"/>\n");
        return;
    }
    const char *element = check->outcome == CHECK_FAILED ? "failure" : "error";
    output_print(file, "\">\n      <%s message=\"", element);
    markup_text(file, check->message);
    output_print(file, "\">");
    markup_text(file, check->message);
    write_path(file, "expected", check->expected);
    write_path(file, "actual", check->actual);
    write_path(file, "difference", check->diff);
    output_print(file, "</%s>\n    </testcase>\n", element);
}

/* A name that ends in .xml is taken at its word, if the text starts with a tag. */
static bool starts_as_xml(const char *path, Bytes start) {
    char *text = (char *)start.data;
    size_t kept = 0;
    for (size_t i = 0; i < start.size; i++) /* leaves out spaces, a byte order mark and the zeros of UTF-16 */
        if (text[i] && !strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", text[i])) text[kept++] = text[i];
    text[kept] = '\0';
    return text_starts_with(text, "<?xml") || text_starts_with(text, "<testsuite") ||
           (text[0] == '<' && path_has_extension(path, ".xml"));
}

bool junit_check_replaceable(const char *path, Error *error) {
    enum { ENOUGH_TO_TELL = 256 };
    Path target;
    if (links_follow(path, &target) != 0 || links_descriptor(&target) >= 0 || file_kind(target.text) != FILE_REGULAR)
        return true;
    Path file; /* "./" keeps a file named "-" from being taken for standard input */
    Bytes start;
    if (!path_format(&file, error, "%s%s", text_equal(target.text, "-") ? "./" : "", target.text) ||
        !file_read_start(file.text, ENOUGH_TO_TELL, &start, error))
        return false;
    const bool replaceable = start.size == 0 || starts_as_xml(path, start);
    free(start.data);
    return replaceable ||
           fail_input(error, "%s is not XML, so it is not replaced; name the results' file, as in --junit results.xml",
                      path);
}

bool junit_write(const CheckList *list, const char *path, Error *error) {
    OutputFile file;
    if (!output_open(&file, path, error)) return false;
    output_print(&file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"overfly\"");
    write_counts(&file, list);
    for (int first = 0; first < list->count;) {
        CheckList suite = {.items = list->items + first, .count = 1};
        while (first + suite.count < list->count && text_equal(suite.items[suite.count].suite, suite.items->suite))
            suite.count++;
        const char *name = *suite.items->suite ? suite.items->suite : "compare";
        output_print(&file, "  <testsuite name=\"");
        markup_text(&file, name);
        output_print(&file, "\"");
        write_counts(&file, &suite);
        for (int i = 0; i < suite.count; i++)
            write_case(&file, &suite.items[i], name);
        output_print(&file, "  </testsuite>\n");
        first += suite.count;
    }
    output_print(&file, "</testsuites>\n");
    return output_commit(&file, error);
}
