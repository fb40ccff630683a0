#include "cli/checks/markup.h"
#include "cli/checks/results.h"
#include "core/base/text.h"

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
