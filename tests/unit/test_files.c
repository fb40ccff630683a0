/* Reading, writing and recognising files. Each test runs in an empty folder of its own. */
#include "core/os/file.h"
#include "core/os/file_set.h"
#include "core/os/links.h"
#include "core/os/offline.h"
#include "core/os/output_file.h"
#include "core/os/system.h"
#include "tests/unit/support.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <unistd.h>

typedef struct {
    char folder[32];
    int earlier_folder;
} Sandbox;

static int enter_empty_folder(void **state) {
    Sandbox *sandbox = *state = malloc(sizeof *sandbox);
    if (!sandbox) return -1;
    *sandbox = (Sandbox){"/tmp/overfly-unit-XXXXXX", open(".", O_RDONLY | O_CLOEXEC)};
    return mkdtemp(sandbox->folder) ? chdir(sandbox->folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    return remove(path);
}

static int remove_folder(void **state) {
    enum { OPEN_FOLDERS = 8 };
    Sandbox *sandbox = *state;
    const int failed =
        fchdir(sandbox->earlier_folder) || nftw(sandbox->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    close(sandbox->earlier_folder);
    free(sandbox);
    return failed;
}

static void write_text(const char *path, const char *text) {
    OutputFile file;
    Error error;
    assert_ok(output_open(&file, path, &error), &error);
    output_print(&file, "%s", text);
    assert_ok(output_commit(&file, &error), &error);
}

static void assert_holds(const char *path, const char *text) {
    Bytes bytes;
    Error error;
    assert_ok(file_read(path, &bytes, &error), &error);
    assert_int_equal(bytes.size, strlen(text));
    assert_string_equal((const char *)bytes.data, text);
    free(bytes.data);
}

static void make_link(const char *name, const char *target) {
    assert_int_equal(symlink(target, name), 0);
}

static void assert_leads_to(const char *path, const char *expected) {
    Path target;
    assert_int_equal(links_follow(path, &target), 0);
    assert_string_equal(target.text, expected);
}

static void a_file_appears_only_when_it_is_committed(void **state) {
    write_text("deep/down/a", "older");
    for (int commit = 0; commit < 2; commit++) {
        OutputFile file;
        Error error;
        assert_ok(output_open(&file, "deep/down/a", &error), &error);
        output_write(&file, "newer", 5);
        fflush(file.stream);
        assert_holds("deep/down/a", "older");
        assert_holds("deep/down/.a" PART_EXTENSION, "newer");
        if (commit)
            assert_ok(output_commit(&file, &error), &error);
        else
            output_discard(&file);
        assert_holds("deep/down/a", commit ? "newer" : "older");
        assert_int_equal(file_kind("deep/down/.a" PART_EXTENSION), FILE_MISSING);
    }
}

static void a_part_is_removed_only_when_nobody_holds_it(void **state) {
    OutputFile file;
    Error error;
    make_link("link", "real/a");
    assert_ok(output_open(&file, "link", &error), &error);
    assert_ok(output_remove_part("link", &error), &error);
    assert_int_equal(file_kind("real/.a" PART_EXTENSION), FILE_REGULAR);
    fclose(file.stream); /* as a killed process would leave it */
    close(part_descriptor(file.part));
    assert_ok(output_remove_part("link", &error), &error);
    assert_int_equal(file_kind("real/.a" PART_EXTENSION), FILE_MISSING);
}

static void a_path_leads_where_the_system_would_take_it(void **state) {
    write_text("a/b/file", "");
    make_link("short", "a/b");
    make_link("a/dangling", "../new/name");
    make_link("root", "/");
    make_link("loop", "loop");
    assert_leads_to("./a//b/./file", "a/b/file");
    assert_leads_to("short/../x", "a/x");
    assert_leads_to("a/dangling", "new/name");
    assert_leads_to("a/dangling/../../short/file", "a/b/file");
    assert_leads_to("missing/..", ".");
    assert_leads_to("a/../../../x", "../../x");
    assert_leads_to("root/../no such name", "/no such name");
    assert_int_equal(links_follow("loop/x", &(Path){""}), ELOOP);
    assert_true(links_name_is_taken("a/dangling"));
    assert_false(links_name_is_taken("new"));
}

static void a_descriptor_is_written_where_it_stands(void **state) {
    write_text("log", "first ");
    const int descriptor = open("log", O_WRONLY | O_APPEND | O_CLOEXEC);
    char name[32];
    snprintf(name, sizeof name, "/dev/fd/%d", descriptor);
    write_text(name, "second ");
    assert_int_equal(write(descriptor, "third", 5), 5);
    close(descriptor);
    assert_holds("log", "first second third");
}

static void a_set_knows_a_file_by_any_name(void **state) {
    write_text("a", "same");
    write_text("b", "same");
    make_link("soft", "a");
    assert_int_equal(link("a", "hard"), 0);
    FileSet set = {0};
    Error error;
    static const char *const added[] = {"a", "soft", "missing", "/dev/null"};
    for (int i = 0; i < COUNT_OF(added); i++)
        assert_ok(file_set_add(&set, added[i], &error), &error);
    assert_string_equal(file_set_find(&set, "./hard")->path, "a");
    assert_int_equal(file_set_find(&set, "soft")->times_added, 2);
    assert_null(file_set_find(&set, "b"));
    assert_null(file_set_find(&set, "missing"));
    assert_null(file_set_find(&set, "/dev/null"));
    file_set_free(&set);
}

static void reading_says_what_is_in_the_way(void **state) {
    write_text("folder/a", "0123456789");
    Bytes bytes;
    Error error;
    assert_false(file_read("folder", &bytes, &error));
    assert_string_equal(error.message, "cannot read folder: it is a folder, not a file");
    assert_false(file_read("missing", &bytes, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_ok(file_read_start("folder/a", 4, &bytes, &error), &error);
    assert_string_equal((const char *)bytes.data, "0123");
    free(bytes.data);
    assert_false(folder_make("folder/a/b", &error));
    assert_string_equal(error.message, "cannot make the folder folder/a: a file has that name");
}

static bool join_name(void *joined, const char *name, Error *error) {
    const Path so_far = *(Path *)joined;
    return path_join(joined, so_far.text, name, error);
}

static void a_folder_is_visited_in_byte_order_without_hidden_files(void **state) {
    static const char *const names[] = {"b", ".hidden", "a10", "B", "a9"};
    for (int i = 0; i < COUNT_OF(names); i++)
        write_text(names[i], "");
    Path joined = {""};
    Error error;
    assert_ok(folder_visit(".", join_name, &joined, &error), &error);
    assert_string_equal(joined.text, "B/a10/a9/b");
}

static bool count_cores(void *count, Error *error) {
    *(int *)count = system_core_count();
    return true;
}

static void reading_offline_leaves_both_threads_all_their_cores(void **state) {
    const int before = system_core_count();
    int during = 0;
    Error error;
    assert_ok(run_offline(count_cores, &during, &error), &error);
    assert_int_equal(during, before);
    assert_int_equal(system_core_count(), before);
}

#define IN_EMPTY_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_empty_folder, remove_folder)

int run_file_tests(void) {
    const struct CMUnitTest tests[] = {
        IN_EMPTY_FOLDER(a_file_appears_only_when_it_is_committed),
        IN_EMPTY_FOLDER(a_part_is_removed_only_when_nobody_holds_it),
        IN_EMPTY_FOLDER(a_path_leads_where_the_system_would_take_it),
        IN_EMPTY_FOLDER(a_descriptor_is_written_where_it_stands),
        IN_EMPTY_FOLDER(a_set_knows_a_file_by_any_name),
        IN_EMPTY_FOLDER(reading_says_what_is_in_the_way),
        IN_EMPTY_FOLDER(a_folder_is_visited_in_byte_order_without_hidden_files),
        cmocka_unit_test(reading_offline_leaves_both_threads_all_their_cores),
    };
    return cmocka_run_group_tests_name("files", tests, NULL, NULL);
}
