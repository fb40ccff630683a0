#include "cli/file_list.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/os/file.h"

typedef struct {
    FileList *list;
    const char *folder, *prefix;
    const char *const *extensions;
    int depth;
} Search;

bool file_list_add(FileList *list, const char *path, Error *error) {
    const char *copy = arena_copy_text(&list->arena, path, error);
    const char **paths = copy ? memory_grow(list->paths, (size_t)list->count, sizeof *paths, error) : NULL;
    if (!paths) return false;
    list->paths = paths;
    paths[list->count++] = copy;
    return true;
}

static bool consider_entry(void *context, const char *name, Error *error) {
    const Search *search = context;
    Path path, listed;
    if (!path_join(&path, search->folder, name, error) || !path_join(&listed, search->prefix, name, error))
        return false;
    if (file_kind(path.text) == FILE_FOLDER)
        return search->depth == 0 ||
               file_list_search(search->list, path.text, listed.text, search->extensions, search->depth - 1, error);
    return !path_has_any_extension(name, search->extensions) || file_list_add(search->list, listed.text, error);
}

bool file_list_search(FileList *list, const char *folder, const char *prefix, const char *const *extensions, int depth,
                      Error *error) {
    return folder_visit(folder, consider_entry, &(Search){list, folder, prefix, extensions, depth}, error);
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

bool file_list_has(const FileList *list, const char *path) {
    return list->count > 0 && bsearch(&path, list->paths, (size_t)list->count, sizeof *list->paths, in_byte_order);
}

void file_list_free(FileList *list) {
    free(list->paths);
    arena_free(&list->arena);
}
