#include "cli/common/file_list.h"

#include "core/base/text.h"
#include "core/os/file.h"
#include "core/os/file_set.h"
#include "core/os/path.h"

/* One folder of a search. */
typedef struct Search {
    FileList *list;
    FileSet *entered;
    const char *folder, *prefix;
    Reach reach;
    const struct Search *above;
    const FileSetEntry *identity;
} Search;

bool file_list_add(FileList *list, const char *path, Error *error) {
    const char *copy = arena_copy_text(&list->arena, path, error);
    const char **paths = copy ? memory_grow(list->paths, (size_t)list->count, sizeof *paths, error) : NULL;
    if (!paths) return false;
    list->paths = paths;
    paths[list->count++] = copy;
    return true;
}

static bool enter_folder(Search search, Error *error);

static bool consider_entry(void *context, const char *name, Error *error) {
    const Search *search = context;
    Path path, listed;
    if (!path_join(&path, search->folder, name, error) || !path_join(&listed, search->prefix, name, error))
        return false;
    if (file_kind(path.text) != FILE_FOLDER)
        return !path_has_any_extension(name, search->reach.extensions) ||
               file_list_add(search->list, listed.text, error);
    Search below = {search->list, search->entered, path.text, listed.text, search->reach, .above = search};
    below.reach.depth--;
    return below.reach.depth < 0 || enter_folder(below, error);
}

static bool enter_folder(Search search, Error *error) {
    const FileSetEntry *known = file_set_find(search.entered, search.folder);
    if (known && known->times_added >= search.reach.visits) return true;
    for (const Search *above = search.above; known && above; above = above->above)
        if (above->identity == known) return true;
    if (!file_set_add(search.entered, search.folder, error)) return false;
    search.identity = file_set_find(search.entered, search.folder);
    return folder_visit(search.folder, consider_entry, &search, error);
}

bool file_list_search(FileList *list, const char *folder, const char *prefix, Reach reach, Error *error) {
    FileSet entered = {0};
    const bool ok = enter_folder((Search){list, &entered, folder, prefix, reach, .above = NULL}, error);
    file_set_free(&entered);
    return ok;
}

static int in_byte_order(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void file_list_sort(FileList *list) {
    if (list->count == 0) return;
    qsort(list->paths, (size_t)list->count, sizeof *list->paths, in_byte_order);
    int kept = 1;
    for (int i = 1; i < list->count; i++)
        if (!text_equal(list->paths[i], list->paths[kept - 1])) list->paths[kept++] = list->paths[i];
    list->count = kept;
}

int file_list_index(const FileList *list, const char *path) {
    if (list->count == 0) return -1;
    const char **found = bsearch(&path, list->paths, (size_t)list->count, sizeof *list->paths, in_byte_order);
    return found ? (int)(found - list->paths) : -1;
}

void file_list_free(FileList *list) {
    free(list->paths);
    arena_free(&list->arena);
}
