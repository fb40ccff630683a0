#include "core/os/file.h"

#include "core/base/text.h"
#include "core/os/native.h"

#include <errno.h>
#include <string.h>

/* A backslash in JSON may have become a control character, as in "maps\terrain.png". */
static bool fail_if_windows_path(const char *path, Error *error) {
    static const char escaped[] = "\b\f\n\r\t", letters[] = "bfnrt";
    const char *colon = strchr(path, ':');
    if (!HAS_DRIVE_LETTERS && colon && colon > path && (colon - 1 == path || colon[-2] == '/') && colon[1] &&
        strchr("/\\\b\f\n\r\t", colon[1]))
        return fail_input(error,
                          "cannot read %s: this system has no drive letters; give the path from the script or "
                          "the working folder, or from /, with / between its folders (under WSL, C: is /mnt/c)",
                          path);
    if (!strpbrk(path, escaped) && (strchr(PATH_SEPARATORS, '\\') || !strchr(path, '\\'))) return true;
    Path meant = {""};
    for (const char *c = path; *c; c++) {
        const char *escape = strchr(escaped, *c);
        if (escape)
            text_append(meant.text, sizeof meant.text, "/%c", letters[escape - escaped]);
        else
            text_append(meant.text, sizeof meant.text, "%c", *c == '\\' ? '/' : *c);
    }
    return fail_input(error, "cannot read %s: folders are separated by /, not by a backslash; did you mean %s?", path,
                      meant.text);
}

static bool cannot_read(const char *path, Error *error) {
    if (errno == ENOENT && !fail_if_windows_path(path, error)) return false;
    const bool our_fault = errno == ENOMEM || errno == EIO || errno == EMFILE || errno == ENFILE;
    const bool is_address = strstr(path, "://") || strstr(path, "/vsi") == path;
    error_set(error, our_fault ? ERROR_SYSTEM : ERROR_INPUT, "cannot read %s: %s", path,
              is_address ? "Overfly reads only local files, and never uses the network; download it first"
                         : strerror(errno));
    return false;
}

FileKind file_kind(const char *path) {
    FileFacts facts;
    return native_facts(path, &facts) ? facts.kind : FILE_MISSING;
}

bool file_is_lfs_pointer(const char *path) {
    static const char mark[] = "version https://git-lfs.github.com/spec/";
    enum { LARGEST_POINTER = 1024 };
    FileFacts facts;
    const bool is_small = native_facts(path, &facts) && facts.kind == FILE_REGULAR && facts.size <= LARGEST_POINTER;
    FILE *file = is_small ? native_open_to_read(path) : NULL;
    if (!file) return false;
    char start[sizeof mark] = "";
    const bool is_pointer = fread(start, 1, strlen(mark), file) > 0 && text_equal(start, mark);
    fclose(file);
    return is_pointer;
}

FILE *file_open(const char *path, uint64_t *size, Error *error) {
    if (file_is_lfs_pointer(path)) {
        error_set(error, ERROR_INPUT, "cannot read %s: " LFS_HINT, path);
        return NULL;
    }
    FileFacts facts;
    const bool exists = native_facts(path, &facts);
    if (exists && facts.kind != FILE_REGULAR) {
        error_set(error, ERROR_INPUT, "cannot read %s: it is %s, not a file", path,
                  facts.kind == FILE_FOLDER ? "a folder" : "a pipe or a device");
        return NULL;
    }
    FILE *file = exists ? native_open_to_read(path) : NULL;
    if (file)
        *size = facts.size;
    else
        cannot_read(path, error);
    return file;
}

bool file_check_readable(const char *path, Error *error) {
    uint64_t size;
    FILE *file = file_open(path, &size, error);
    if (file) fclose(file);
    return file != NULL;
}

static bool read_stream(FILE *file, const char *path, size_t limit, Bytes *bytes, Error *error) {
    uint8_t *data = memory_new(limit + 1, 1, error); /* pages that stay untouched cost nothing */
    if (!data) return false;
    const size_t size = fread(data, 1, limit, file);
    if (ferror(file)) {
        cannot_read(path, error);
        free(data);
        return false;
    }
    *bytes = (Bytes){data, size};
    return true;
}

bool file_read(const char *path, Bytes *bytes, Error *error) {
    uint64_t size;
    FILE *file = file_open(path, &size, error);
    if (!file) return false;
    const bool ok = read_stream(file, path, (size_t)size, bytes, error);
    fclose(file);
    return ok;
}

bool file_read_start(const char *path, size_t limit, Bytes *bytes, Error *error) {
    if (strcmp(path, "-") == 0) return read_stream(stdin, "standard input", limit, bytes, error);
    if (file_is_lfs_pointer(path)) return fail_input(error, "cannot read %s: " LFS_HINT, path);
    FILE *file = native_open_to_read(path);
    if (!file) return cannot_read(path, error);
    const bool ok = read_stream(file, path, limit, bytes, error);
    fclose(file);
    return ok;
}

bool file_bytes_to_utf8(Bytes *bytes, Error *error) {
    const char *text = (const char *)bytes->data;
    if (!text_starts_with(text, "\xff\xfe") && !text_starts_with(text, "\xfe\xff")) return true;
    const size_t room = bytes->size / 2 * 3;
    char *utf8 = memory_new(room + 1, 1, error);
    if (!utf8) return false;
    const ptrdiff_t size = native_utf8_from_utf16(*bytes, utf8, room);
    free(bytes->data);
    *bytes = (Bytes){(uint8_t *)utf8, size < 0 ? 0 : (size_t)size};
    return size >= 0 || fail_input(error, "it starts as UTF-16 text, but is damaged or cut short");
}

typedef struct {
    char **names;
    size_t count;
    Arena arena;
    Error *error;
    bool is_whole;
} Listing;

static bool take_name(void *context, const char *name) {
    Listing *listing = context;
    if (name[0] == '.') return true;
    char **names = memory_grow(listing->names, listing->count, sizeof *names, listing->error);
    if (names) listing->names = names;
    listing->is_whole = names && (names[listing->count++] = arena_copy_text(&listing->arena, name, listing->error));
    return listing->is_whole;
}

static int in_byte_order(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool folder_visit(const char *path, FolderVisitor *visit, void *context, Error *error) {
    Listing listing = {.error = error, .is_whole = true};
    bool ok = (native_list(path, take_name, &listing) || cannot_read(path, error)) && listing.is_whole;
    if (ok && listing.count > 0) qsort(listing.names, listing.count, sizeof *listing.names, in_byte_order);
    for (size_t i = 0; ok && i < listing.count; i++)
        ok = visit(context, listing.names[i], error);
    free(listing.names);
    arena_free(&listing.arena);
    return ok;
}
