#include "core/os/native.h"
#include "core/os/posix/kernel.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool take_facts(const struct stat *status, FileFacts *facts) {
    const FileKind kind = S_ISREG(status->st_mode)   ? FILE_REGULAR
                          : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                                     : FILE_SPECIAL;
    *facts = (FileFacts){kind, (uint64_t)status->st_size, (uint64_t)status->st_dev, status->st_ino};
    return true;
}

bool native_facts(const char *path, FileFacts *facts) {
    struct stat status;
    return stat(path, &status) == 0 && take_facts(&status, facts);
}

bool native_descriptor_facts(int descriptor, FileFacts *facts) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && take_facts(&status, facts);
}

FILE *native_open_to_read(const char *path) {
    return fopen(path, "rbe");
}

FILE *native_open_device(const char *path) {
    return fopen(path, "wbe");
}

bool file_read_at(FILE *file, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t got = pread(fileno(file), (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0 || (got < 0 && errno != EINTR)) return false;
        if (got > 0) done += (size_t)got;
    }
    return true;
}

bool native_list(const char *folder, bool (*take)(void *context, const char *name), void *context) {
    DIR *entries = opendir(folder);
    if (!entries) return false;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(entries);
    } while (entry && take(context, entry->d_name));
    const int reason = entry ? 0 : errno;
    closedir(entries);
    errno = reason;
    return reason == 0;
}

bool native_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool native_remove(const char *path) {
    return unlink(path) == 0;
}

bool native_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool native_is_forbidden(const char *path) {
    return access(path, F_OK) != 0 && errno == EACCES;
}

bool native_is_program(const char *path) {
    return file_kind(path) == FILE_REGULAR && access(path, X_OK) == 0;
}

int native_open_lockable(const char *path, bool may_create) {
    return open(path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC | (may_create ? O_CREAT : O_NONBLOCK), 0666);
}

bool native_lock(int descriptor, bool wait) {
    return flock(descriptor, wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

int native_duplicate(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

bool pipe_open(int ends[2]) {
    int first[2];
    if (pipe(first) != 0) return false;
    for (int i = 0; i < 2; i++) {
        ends[i] = native_duplicate(first[i]);
        close(first[i]);
    }
    return ends[0] >= 0 && ends[1] >= 0;
}
