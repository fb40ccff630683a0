#include "core/os/native.h"
#include "core/os/stream.h"
#include "core/os/system.h"
#include "core/os/windows/handles.h"

#include <errno.h>
#include <fcntl.h>
#include <wchar.h>

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static bool take_facts(HANDLE file, FileFacts *facts) {
    *facts = (FileFacts){.kind = FILE_SPECIAL};
    if (GetFileType(file) != FILE_TYPE_DISK) return true;
    BY_HANDLE_FILE_INFORMATION about;
    if (!GetFileInformationByHandle(file, &about)) return fail_as_windows_did();
    *facts = (FileFacts){about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
                         joined(about.nFileSizeHigh, about.nFileSizeLow), about.dwVolumeSerialNumber,
                         joined(about.nFileIndexHigh, about.nFileIndexLow)};
    return true;
}

bool native_facts(const char *path, FileFacts *facts) {
    const WidePath wide = wide_path(path);
    if (wcsncmp(wide.text, L"\\\\.\\", 4) == 0) { /* a device, or a pipe, which opening would use up */
        *facts = (FileFacts){.kind = FILE_SPECIAL};
        return true;
    }
    HANDLE file = open_to_ask(wide.text);
    const bool ok = is_open(file) ? take_facts(file, facts) : fail_as_windows_did();
    close_once(&file);
    return ok;
}

bool native_descriptor_facts(int descriptor, FileFacts *facts) {
    return take_facts(handle_of(descriptor), facts);
}

/* Takes over the handle, which has just been opened or has failed to. */
static int descriptor_of(HANDLE file) {
    if (!is_open(file)) {
        fail_as_windows_did();
        return -1;
    }
    const int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) CloseHandle(file);
    return descriptor;
}

static FILE *stream_of(HANDLE file, const char *mode) {
    const int descriptor = descriptor_of(file);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (!stream && descriptor >= 0) _close(descriptor);
    return stream;
}

FILE *native_open_to_read(const char *path) {
    errno = EISDIR;
    if (file_kind(path) == FILE_FOLDER) return NULL;
    return stream_of(open_shared(wide_path(path).text, GENERIC_READ, OPEN_EXISTING, 0), "rb");
}

FILE *native_open_device(const char *path) {
    return stream_of(open_shared(wide_path(path).text, GENERIC_WRITE, OPEN_EXISTING, 0), "wb");
}

FILE *native_open_scratch(void) {
    const DWORD fleeting = FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE;
    WidePath path;
    HANDLE file = name_temporary_file(&path)
                      ? open_shared(path.text, GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS, fleeting)
                      : NULL;
    return stream_of(file, "w+b");
}

FILE *stream_open_reader(Reader reader, Error *error) {
    return stream_open_copy(reader, error);
}

bool file_read_at(FILE *file, uint64_t offset, void *bytes, size_t size) {
    const size_t most_at_once = 1 << 30;
    for (size_t done = 0; done < size;) {
        OVERLAPPED place = {.Offset = (DWORD)(offset + done), .OffsetHigh = (DWORD)((offset + done) >> 32)};
        DWORD got = (DWORD)(size - done < most_at_once ? size - done : most_at_once);
        if (!ReadFile(handle_of(_fileno(file)), (char *)bytes + done, got, &got, &place) || got == 0)
            return fail_as_windows_did();
        done += got;
    }
    return true;
}

bool native_list(const char *folder, bool (*take)(void *context, const char *name), void *context) {
    Path pattern, name;
    Error too_long;
    errno = ENAMETOOLONG;
    if (!path_join(&pattern, folder, "*", &too_long)) return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_path(pattern.text).text, &entry);
    if (!is_open(search)) return GetLastError() == ERROR_FILE_NOT_FOUND || fail_as_windows_did();
    bool ok = true;
    while (path_of_wide(entry.cFileName, &name) && take(context, name.text)) {
        if (FindNextFileW(search, &entry)) continue;
        ok = GetLastError() == ERROR_NO_MORE_FILES || fail_as_windows_did();
        break;
    }
    FindClose(search);
    return ok;
}

bool native_make_folder(const char *path) {
    return CreateDirectoryW(wide_path(path).text, NULL) || fail_as_windows_did();
}

bool native_remove(const char *path) {
    return DeleteFileW(wide_path(path).text) || fail_as_windows_did();
}

/* A virus scanner or a viewer may have either file open for a moment. */
bool native_replace(const char *from, const char *to) {
    const double patience = 2, glance = 0.05;
    const WidePath wide_from = wide_path(from), wide_to = wide_path(to);
    for (const double start = system_seconds();; system_sleep(glance)) {
        if (MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING)) return true;
        fail_as_windows_did();
        if ((errno != EACCES && errno != EBUSY) || system_seconds() - start > patience) return false;
    }
}

bool native_is_forbidden(const char *path) {
    return false;
}

bool native_is_program(const char *path) {
    return file_kind(path) == FILE_REGULAR && path_has_extension(path, PROGRAM_EXTENSION);
}

int native_open_lockable(const char *path, bool may_create) {
    return descriptor_of(open_shared(wide_path(path).text, GENERIC_WRITE, may_create ? OPEN_ALWAYS : OPEN_EXISTING,
                                     FILE_FLAG_OPEN_REPARSE_POINT));
}

/* A lock here keeps others from the bytes that it covers, so it is on one that no file reaches. */
bool native_lock(int descriptor, bool wait) {
    OVERLAPPED place = {.OffsetHigh = 1 << 30};
    const DWORD how = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return LockFileEx(handle_of(descriptor), how, 0, 1, 0, &place) || GetLastError() != ERROR_LOCK_VIOLATION;
}

int native_duplicate(int descriptor) {
    return _dup(descriptor);
}

/* Nothing is attached to files here. */
void native_attach(int descriptor, const void *bytes, size_t size) {}

bool file_read_attached(const char *path, void *bytes, size_t size) {
    return false;
}
