#include "core/os/file.h"

#include "core/base/path.h"
#include "core/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

/* A backslash in JSON may have become a control character, as in "maps\terrain.png". */
static bool fail_if_windows_path(const char *path, Error *error) {
    static const char escaped[] = "\b\f\n\r\t", letters[] = "bfnrt";
    const char *colon = strchr(path, ':');
    if (colon && colon > path && (colon - 1 == path || colon[-2] == '/') && colon[1] &&
        strchr("/\\\b\f\n\r\t", colon[1]))
        return fail_input(error,
                          "cannot read %s: this system has no drive letters; give the path from the script or "
                          "the working folder, or from /, with / between its folders (under WSL, C: is /mnt/c)",
                          path);
    if (!strpbrk(path, "\\\b\f\n\r\t")) return true;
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
    struct stat status;
    if (stat(path, &status) != 0) return FILE_MISSING;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
}

FILE *file_open(const char *path, uint64_t *size, Error *error) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        error_set(error, ERROR_INPUT, "cannot read %s: it is %s, not a file", path,
                  S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
        return NULL;
    }
    FILE *file = exists ? fopen(path, "rbe") : NULL;
    if (file)
        *size = (uint64_t)status.st_size;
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
    FILE *file = fopen(path, "rbe");
    if (!file) return cannot_read(path, error);
    const bool ok = read_stream(file, path, limit, bytes, error);
    fclose(file);
    return ok;
}

bool file_read_attached(const char *path, void *bytes, size_t size) {
    return getxattr(path, ATTACHED_NAME, bytes, size) == (ssize_t)size;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int in_byte_order(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool folder_visit(const char *path, FolderVisitor *visit, void *context, Error *error) {
    struct dirent **entries;
    const int count = scandir(path, &entries, is_visible, in_byte_order);
    if (count < 0) return cannot_read(path, error);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        ok = ok && visit(context, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool file_read_at(FILE *file, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t got = pread(fileno(file), (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0 || (got < 0 && errno != EINTR)) return false;
        if (got > 0) done += (size_t)got;
    }
    return true;
}
