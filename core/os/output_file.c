#include "core/os/output_file.h"

#include "core/os/links.h"
#include "core/os/native.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

static bool cannot_write(const char *path, int reason, Error *error) {
    return fail_system(error, "cannot write %s: %s", path, strerror(reason));
}

bool folder_make(const char *path, Error *error) {
    if (!*path || file_kind(path) == FILE_FOLDER) return true;
    Path folder;
    if (!path_format(&folder, error, "%s", path)) return false;
    for (size_t end = strlen(path); end > 1 && strchr(PATH_SEPARATORS, path[end - 1]);)
        folder.text[--end] = '\0';
    Path above = folder;
    above.text[path_name(folder.text) - folder.text] = '\0';
    if (*path_name(folder.text) && !folder_make(above.text, error)) return false;
    const int reason = native_make_folder(folder.text) ? 0 : errno;
    return !reason || file_kind(folder.text) == FILE_FOLDER ||
           fail_system(error, "cannot make the folder %s: %s", folder.text,
                       reason == EEXIST ? "a file has that name" : strerror(reason));
}

bool file_remove(const char *path, Error *error) {
    if (native_remove(path) || errno == ENOENT) return true;
    return fail_system(error, "cannot remove %s: %s", path, strerror(errno));
}

bool output_remove_part(const char *path, Error *error) {
    Path target;
    return links_follow(path, &target) != 0 || part_remove_abandoned(target.text) ||
           fail_system(error, "cannot remove the unfinished part of %s: %s", path, strerror(errno));
}

static bool make_folder_of(const char *path, Error *error) {
    Path folder;
    return path_beside(&folder, path, "", error) && folder_make(folder.text, error);
}

/* On a copy of the descriptor, so that the stream can be closed, and that checked, while the first stays open. */
static bool open_stream(OutputFile *file, int original, Error *error) {
    const int descriptor = native_duplicate(original);
    file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (file->stream) return true;
    cannot_write(file->path, errno, error);
    if (descriptor >= 0) close(descriptor);
    output_discard(file);
    return false;
}

static bool open_part(OutputFile *file, Error *error) {
    /* The target's folders come first, because a link among those of the path may dangle until then. */
    if (!make_folder_of(file->target.text, error) || !make_folder_of(file->path, error)) return false;
    if (native_is_forbidden(file->path)) return cannot_write(file->path, EACCES, error);
    file->part = part_claim(file->target.text);
    return file->part ? open_stream(file, part_descriptor(file->part), error) : cannot_write(file->path, errno, error);
}

bool output_open(OutputFile *file, const char *path, Error *error) {
    *file = (OutputFile){.path = path};
    const int failure = links_follow(path, &file->target);
    if (failure) return cannot_write(path, failure, error);
    const int descriptor = links_descriptor(&file->target);
    if (descriptor >= 0) return open_stream(file, descriptor, error);
    if (file_kind(path) != FILE_SPECIAL) return open_part(file, error);
    file->stream = native_open_device(path);
    return file->stream || cannot_write(path, errno, error);
}

static void note_failure(OutputFile *file) {
    if (!file->failure) file->failure = errno ? errno : EIO;
}

void output_write(OutputFile *file, const void *bytes, size_t size) {
    if (!file->failure && fwrite(bytes, 1, size, file->stream) != size) note_failure(file);
}

void output_print(OutputFile *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!file->failure && vfprintf(file->stream, format, arguments) < 0) note_failure(file);
    va_end(arguments);
}

void output_attach(OutputFile *file, const void *bytes, size_t size) {
    if (file->part) native_attach(part_descriptor(file->part), bytes, size);
}

bool output_commit(OutputFile *file, Error *error) {
    if (fclose(file->stream) != 0) note_failure(file);
    file->stream = NULL;
    if (file->failure)
        output_discard(file);
    else if (file->part && !part_rename(file->part, file->target.text))
        note_failure(file);
    file->part = NULL;
    return !file->failure || cannot_write(file->path, file->failure, error);
}

void output_discard(OutputFile *file) {
    if (file->stream) fclose(file->stream);
    if (file->part) part_remove(file->part);
    file->stream = NULL;
    file->part = NULL;
}
