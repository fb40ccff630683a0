#include "core/geo/stream_gdal.h"

#include "core/os/memory.h"

typedef struct {
    const Gdal *gdal;
    VSILFILE *handle;
} Stream;

static ssize_t read_bytes(void *context, char *bytes, size_t size) {
    const Stream *stream = context;
    return (ssize_t)stream->gdal->VSIFReadL(bytes, 1, size, stream->handle);
}

static ssize_t write_bytes(void *context, const char *bytes, size_t size) {
    const Stream *stream = context;
    return (ssize_t)stream->gdal->VSIFWriteL(bytes, 1, size, stream->handle);
}

/* GDAL's offsets are unsigned, so each is made absolute. */
static int seek(void *context, off64_t *offset, int origin) {
    const Stream *stream = context;
    const Gdal *gdal = stream->gdal;
    if (origin == SEEK_END && gdal->VSIFSeekL(stream->handle, 0, SEEK_END) != 0) return -1;
    if (origin != SEEK_SET) *offset += (off64_t)gdal->VSIFTellL(stream->handle);
    return *offset < 0 ? -1 : gdal->VSIFSeekL(stream->handle, (vsi_l_offset)*offset, SEEK_SET);
}

static int close_stream(void *context) {
    Stream *stream = context;
    const int status = stream->handle ? stream->gdal->VSIFCloseL(stream->handle) : 0;
    free(stream);
    return status;
}

FILE *gdal_stream_open(const GdalFile *file, const char *name, const char *mode, Error *error) {
    Stream *stream = memory_new(1, sizeof *stream, error);
    if (!stream) return NULL;
    *stream = (Stream){&file->gdal, file->gdal.VSIFOpenL(name, mode[0] == 'w' ? "wb" : "rb")};
    const cookie_io_functions_t functions = {read_bytes, write_bytes, seek, close_stream};
    FILE *opened = stream->handle ? fopencookie(stream, mode, functions) : NULL;
    if (opened) return opened;
    if (stream->handle)
        error_set(error, ERROR_SYSTEM, "out of memory");
    else
        gdal_fail(file, error);
    close_stream(stream);
    return NULL;
}

FileStart gdal_file_start(const GdalFile *file, const char *name) {
    FileStart start = {0};
    VSILFILE *handle = file->gdal.VSIFOpenL(name, "rb");
    if (!handle) return start;
    start.size = file->gdal.VSIFReadL(start.text, 1, sizeof start.text - 1, handle);
    file->gdal.VSIFCloseL(handle);
    return start;
}

bool file_start_is_text(const FileStart *start) {
    enum { DOS_END_OF_FILE = 0x1a };
    for (size_t i = 0; i < start->size; i++) {
        const unsigned char byte = (unsigned char)start->text[i];
        if (byte < ' ' && (byte < '\t' || byte > '\r') && byte != DOS_END_OF_FILE) return false;
    }
    return start->size > 0;
}
