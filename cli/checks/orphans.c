#include "cli/checks/orphans.h"

#include "cli/checks/golden_folder.h"

#include <string.h>

const char *const SCRIPT_EXTENSIONS[] = {".json", NULL};

typedef struct {
    CheckList *checks;
    const FileList *tested;
    const Suite *suite;
    FileList nearby; /* names of scripts, sorted */
    bool searched_nearby;
} OrphanSearch;

bool script_name_of(const char *path, Path *name, Error *error) {
    const char *file = path_name(path), *dot = strrchr(file, '.');
    return path_format(name, error, "%.*s", (int)(dot ? (size_t)(dot - file) : strlen(file)), file);
}

/* When only one folder of a suite is being tested, the other scripts are in the folders beside it. */
static bool search_nearby(OrphanSearch *search, Error *error) {
    enum { NEARBY_DEPTH = 3 };
    const Reach reach = {SCRIPT_EXTENSIONS, NEARBY_DEPTH, MANY_VISITS};
    FileSet parents = {0};
    FileList paths = {0};
    Path path;
    bool ok = true;
    for (int i = 0; ok && i < search->suite->folder_count; i++) {
        ok = path_join(&path, search->suite->folders[i], "..", error);
        if (!ok || file_set_find(&parents, path.text)) continue;
        /* A folder that cannot be searched holds no excuse. */
        ok = file_set_add(&parents, path.text, error) &&
             (file_list_search(&paths, path.text, "", reach, error) || error->kind == ERROR_INPUT);
    }
    for (int i = 0; ok && i < paths.count; i++)
        ok = script_name_of(paths.paths[i], &path, error) && file_list_add(&search->nearby, path.text, error);
    file_list_sort(&search->nearby);
    search->searched_nearby = true;
    file_list_free(&paths);
    file_set_free(&parents);
    return ok;
}

/* Such a folder is never deleted: its script may live anywhere. */
static bool report_if_orphaned(void *context, const char *name, Error *error) {
    OrphanSearch *search = context;
    if (file_list_has(search->tested, name) || file_list_has(&search->nearby, name)) return true;
    Path path;
    FileList goldens = {0};
    const bool ok =
        path_join(&path, search->suite->golden, name, error) && golden_folder_list(path.text, &goldens, error);
    const bool has_goldens = goldens.count > 0;
    file_list_free(&goldens);
    if (!ok || !has_goldens) return ok;
    if (!search->searched_nearby && !search_nearby(search, error)) return false;
    if (file_list_has(&search->nearby, name)) return true;
    Check *check = check_add(search->checks, name, "(goldens)", error);
    return check &&
           check_say(check, CHECK_FAILED, error, "no script uses the goldens in %s; delete that folder", path.text);
}

bool orphans_report(CheckList *checks, const FileList *tested, const Suite *suite, Error *error) {
    OrphanSearch search = {.checks = checks, .tested = tested, .suite = suite};
    const bool ok =
        file_kind(suite->golden) != FILE_FOLDER || folder_visit(suite->golden, report_if_orphaned, &search, error);
    file_list_free(&search.nearby);
    return ok;
}
