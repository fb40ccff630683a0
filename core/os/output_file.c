#include "core/os/output_file.h"

#include "core/os/file.h"
#include "core/os/links.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static bool cannot_write(const char *path, int reason, Error *error) {
    return fail_system(error, "cannot write %s: %s", path, strerror(reason));
}

bool folder_make(const char *path, Error *error) {
    if (!*path || file_kind(path) == FILE_FOLDER) return true;
    Path partial;
    if (!path_format(&partial, error, "%s/", path)) return false;
    for (char *slash = partial.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        const int reason = mkdir(partial.text, 0777) == 0 ? 0 : errno;
        if (reason && file_kind(partial.text) != FILE_FOLDER)
            return fail_system(error, "cannot make the folder %s: %s", partial.text,
                               reason == EEXIST ? "a file has that name" : strerror(reason));
        *slash = '/';
    }
    return true;
}

bool file_remove(const char *path, Error *error) {
    if (unlink(path) == 0 || errno == ENOENT) return true;
    return fail_system(error, "cannot remove %s: %s", path, strerror(errno));
}

/* A part's name depends only on the file's, so writing the file again clears what a killed run left.
 * The price is that two live processes can meet in it; the second waits, then starts a new one. */
static int claim_part(const char *part) {
    for (;;) {
        const int descriptor = open(part, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (descriptor < 0) return -1;
        flock(descriptor, LOCK_EX); /* a file system without locks is still worth writing to */
        struct stat held, named;
        if (fstat(descriptor, &held) == 0 && stat(part, &named) == 0 && held.st_ino == named.st_ino) {
            /* ext4 flushes a file to disk on close once it has been truncated, so only when needed. */
            if (held.st_size == 0 || ftruncate(descriptor, 0) == 0) return descriptor;
            close(descriptor);
            return -1;
        }
        close(descriptor);
    }
}

static bool name_part(const char *path, Path *part, Error *error) {
    return path_format(part, error, "%.*s.%s" PART_EXTENSION, (int)(path_name(path) - path), path, path_name(path));
}

bool part_is_held_elsewhere(int descriptor) {
    return flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

bool output_remove_part(const char *path, Error *error) {
    Path target, part;
    if (links_follow(path, &target) != 0) return true;
    if (!name_part(target.text, &part, error)) return false;
    const int descriptor = open(part.text, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return true;
    const bool ok = part_is_held_elsewhere(descriptor) || file_remove(part.text, error);
    close(descriptor);
    return ok;
}

static bool make_folder_of(const char *path, Error *error) {
    Path folder;
    return path_beside(&folder, path, "", error) && folder_make(folder.text, error);
}

/* On a copy of the descriptor, so that the stream can be closed, and that checked, while the first stays open. */
static bool open_stream(OutputFile *file, int original, Error *error) {
    const int descriptor = fcntl(original, F_DUPFD_CLOEXEC, 0);
    file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (file->stream) return true;
    cannot_write(file->path, errno, error);
    if (descriptor >= 0) close(descriptor);
    output_discard(file);
    return false;
}

static bool open_part(OutputFile *file, Error *error) {
    /* The target's folders come first, because a link among those of the path may dangle until then. */
    if (!make_folder_of(file->target.text, error) || !make_folder_of(file->path, error) ||
        !name_part(file->target.text, &file->part, error))
        return false;
    /* The system may forbid following a link, such as a stranger's in /tmp, that it allows us to read. */
    if (access(file->path, F_OK) != 0 && errno == EACCES) return cannot_write(file->path, EACCES, error);
    file->lock = claim_part(file->part.text);
    return file->lock < 0 ? cannot_write(file->path, errno, error) : open_stream(file, file->lock, error);
}

bool output_open(OutputFile *file, const char *path, Error *error) {
    *file = (OutputFile){.path = path, .lock = -1};
    const int failure = links_follow(path, &file->target);
    if (failure) return cannot_write(path, failure, error);
    const int descriptor = links_descriptor(&file->target);
    if (descriptor >= 0) return open_stream(file, descriptor, error);
    if (file_kind(path) != FILE_SPECIAL) return open_part(file, error);
    file->stream = fopen(path, "wbe");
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
    if (file->lock >= 0) fsetxattr(file->lock, ATTACHED_NAME, bytes, size, 0);
}

bool output_commit(OutputFile *file, Error *error) {
    if (fclose(file->stream) != 0) note_failure(file);
    file->stream = NULL;
    if (!file->failure && file->lock >= 0 && rename(file->part.text, file->target.text) != 0) note_failure(file);
    if (file->failure) {
        output_discard(file);
        return cannot_write(file->path, file->failure, error);
    }
    if (file->lock >= 0) close(file->lock);
    return true;
}

void output_discard(OutputFile *file) {
    if (file->stream) fclose(file->stream);
    if (file->lock < 0) return;
    unlink(file->part.text);
    close(file->lock);
}
