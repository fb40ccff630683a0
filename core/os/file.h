/* Reading files and folders. Every error names the path. Bytes that are read are followed by a NUL that their
 * size does not count; release them with free(). */
#pragma once

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/os/memory.h"

#include <stdint.h>
#include <stdio.h>

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

/* Follows links. */
FileKind file_kind(const char *path);

/* What a checkout holds in place of a large file that it has not fetched. */
bool file_is_lfs_pointer(const char *path);
#define LFS_HINT "it is a Git LFS pointer; fetch the file itself with `git lfs pull`"

/* Opens a regular file and gives its size. Refuses such a pointer, a folder, and a device or pipe, which could block.
 */
FILE *file_open(const char *path, uint64_t *size, Error *error);

/* Fails where file_open would. */
bool file_check_readable(const char *path, Error *error);

/* Exactly `size` bytes, from any thread. Seek before reading the stream in any other way. */
bool file_read_at(FILE *file, uint64_t offset, void *bytes, size_t size);

/* The whole of a regular file. */
bool file_read(const char *path, Bytes *bytes, Error *error);

/* Up to `limit` bytes from a file or a pipe; "-" is standard input. */
bool file_read_start(const char *path, size_t limit, Bytes *bytes, Error *error);

/* What output_attach gave a file. False unless there are exactly `size` bytes of it. */
bool file_read_attached(const char *path, void *bytes, size_t size);

/* Text that starts with the mark of UTF-16, as PowerShell writes it, becomes UTF-8. Any other is left as it is. */
bool file_bytes_to_utf8(Bytes *bytes, Error *error);

/* Called with the name of an entry; returning false ends the visit with that failure. */
typedef bool FolderVisitor(void *context, const char *name, Error *error);

/* Visits a folder's entries in byte order, whatever the locale, leaving out hidden ones. */
bool folder_visit(const char *path, FolderVisitor *visit, void *context, Error *error);
