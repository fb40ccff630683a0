/* Between Windows' handles and the C library's descriptors. */
#pragma once

#include "core/os/windows/wide.h"

#include <io.h>

static inline HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}

static inline bool is_open(HANDLE handle) {
    return handle && (intptr_t)handle != -1;
}

static inline void close_once(HANDLE *handle) {
    if (is_open(*handle)) CloseHandle(*handle);
    *handle = NULL;
}

/* Others may still open, rename and remove the file, as they may elsewhere. */
static inline HANDLE open_shared(const wchar_t *path, DWORD access, DWORD creation, DWORD flags) {
    return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, creation, flags,
                       NULL);
}

/* Only to ask about it. It may be a folder. */
static inline HANDLE open_to_ask(const wchar_t *path) {
    return open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

/* Makes an empty file in the temporary folder. */
static inline bool name_temporary_file(WidePath *path) {
    WidePath folder;
    return GetTempPathW(WIDE_PATH_LENGTH, folder.text) && GetTempFileNameW(folder.text, L"ofl", 0, path->text);
}
