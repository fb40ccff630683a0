#include "cli/checks/golden_folder.h"

#include "cli/output/frame_stamp.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/os/output_file.h"

bool golden_folder_list(const char *folder, FileList *names, Error *error) {
    static const char *const pictures[] = {".png", NULL};
    return file_kind(folder) != FILE_FOLDER ||
           file_list_search(names, folder, "", (Reach){.extensions = pictures, .visits = 1}, error);
}

/* Release 0.1.0 stamped goldens and frames alike, and its `test` failed until a golden folder held only goldens.
 * So its PNGs there are taken for goldens, but for what only `render` can have written. */
static bool is_released_golden(const char *path, const FrameStamp *stamp) {
    if (stamp->pixel_revision != FIRST_PIXEL_REVISION) return false;
    char normal_map[32];
    snprintf(normal_map, sizeof normal_map, "normal_%06d.png", stamp->frame);
    return !text_equal(path_name(path), normal_map);
}

static bool report_unused(const GoldenFolder *folder, CheckList *checks, const char *name, Error *error) {
    Path path;
    FrameStamp stamp;
    if (!path_join(&path, folder->path, name, error) || !frame_stamp_peek(path.text, &stamp, error)) return false;
    Check *check = check_add(checks, folder->suite, name, error);
    if (!check) return false;
    const bool is_golden = stamp.is_golden || is_released_golden(path.text, &stamp);
    if (is_golden && folder->update && !inputs_find(folder->inputs, path.text))
        return file_remove(path.text, error) && check_say(check, CHECK_REMOVED, error, "no shot used %s", path.text);
    return check_keep(check, &check->expected, path.text, error) &&
           check_say(check, CHECK_FAILED, error, "no shot uses this %s",
                     !is_golden       ? "picture, and it is not a golden; move it elsewhere"
                     : folder->update ? "golden, but a script reads it; move it elsewhere"
                                      : "golden; delete it, or run with --update");
}

bool golden_folder_report_unused(const GoldenFolder *folder, CheckList *checks, Error *error) {
    FileList names = {0};
    bool ok = golden_folder_list(folder->path, &names, error);
    for (int i = 0; ok && i < names.count; i++)
        ok = file_list_has(folder->used, names.paths[i]) || report_unused(folder, checks, names.paths[i], error);
    file_list_free(&names);
    return ok;
}
