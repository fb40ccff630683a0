#include "core/os/windows/wide.h"

#include "core/os/native.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

#define LONG_FORM L"\\\\?\\"
#define LONG_SHARE_FORM L"\\\\?\\UNC\\"

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

WidePath wide_path(const char *path) {
    enum { SHORT_ENOUGH = MAX_PATH - 12 };
    WidePath given, full = {L""};
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, given.text, WIDE_PATH_LENGTH)) return full;
    const DWORD length = GetFullPathNameW(given.text, sizeof(Path), full.text, NULL);
    if (length == 0 || length >= sizeof(Path)) return (WidePath){L""};
    if (length < SHORT_ENOUGH || starts_with(full.text, LONG_FORM)) return full;
    const bool is_on_share = starts_with(full.text, L"\\\\");
    WidePath long_form;
    swprintf(long_form.text, WIDE_PATH_LENGTH, L"%ls%ls", is_on_share ? LONG_SHARE_FORM : LONG_FORM,
             is_on_share ? full.text + 2 : full.text);
    return long_form;
}

bool path_of_wide(const wchar_t *wide, Path *path) {
    const bool is_on_share = starts_with(wide, LONG_SHARE_FORM);
    if (starts_with(wide, LONG_FORM)) wide += is_on_share ? wcslen(LONG_SHARE_FORM) - 2 : wcslen(LONG_FORM);
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path->text, sizeof path->text, NULL, NULL)) return false;
    if (is_on_share) path->text[0] = '/';
    for (char *backslash = path->text; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    return true;
}

char *text_of_wide(const wchar_t *wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text) WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

ptrdiff_t native_utf8_from_utf16(Bytes text, char *utf8, size_t room) {
    if (text.size % 2 || room > INT_MAX) return -1;
    const bool is_big_endian = text.data[0] == 0xfe;
    if (is_big_endian) _swab((char *)text.data, (char *)text.data, (int)text.size);
    const int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (const wchar_t *)text.data,
                                         (int)(text.size / 2), utf8, (int)room, NULL, NULL);
    return size > 0 ? size : -1;
}

static int errno_for(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NOT_READY: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    default: return EIO;
    }
}

bool fail_as_windows_did(void) {
    errno = errno_for(GetLastError());
    return false;
}
