#include "core/geo/stream_gdal.h"

#include "core/os/memory.h"
#include "core/os/stream.h"

typedef struct {
    const Gdal *gdal;
    VSILFILE *handle;
} Stream;

static size_t read_bytes(void *context, char *bytes, size_t size) {
    const Stream *stream = context;
    return stream->gdal->VSIFReadL(bytes, 1, size, stream->handle);
}

/* GDAL's offsets are unsigned. */
static bool seek(void *context, int64_t *offset, int origin) {
    const Stream *stream = context;
    const Gdal *gdal = stream->gdal;
    if (origin == SEEK_END && gdal->VSIFSeekL(stream->handle, 0, SEEK_END) != 0) return false;
    if (origin != SEEK_SET) *offset += (int64_t)gdal->VSIFTellL(stream->handle);
    return *offset >= 0 && gdal->VSIFSeekL(stream->handle, (vsi_l_offset)*offset, SEEK_SET) == 0;
}

static void close_stream(void *context) {
    Stream *stream = context;
    stream->gdal->VSIFCloseL(stream->handle);
    free(stream);
}

FILE *gdal_stream_open(const GdalFile *file, const char *name, Error *error) {
    Stream *stream = memory_new(1, sizeof *stream, error);
    if (!stream) return NULL;
    *stream = (Stream){&file->gdal, file->gdal.VSIFOpenL(name, "rb")};
    if (stream->handle) return stream_open_reader((Reader){read_bytes, seek, close_stream, stream}, error);
    free(stream);
    gdal_fail(file, error);
    return NULL;
}

bool gdal_store_scratch(const Gdal *gdal, FILE *scratch, const char *name, Error *error) {
    VSILFILE *copy = !ferror(scratch) && fseek(scratch, 0, SEEK_SET) == 0 ? gdal->VSIFOpenL(name, "wb") : NULL;
    bool ok = copy != NULL;
    char block[1 << 14];
    for (size_t size; ok && (size = fread(block, 1, sizeof block, scratch)) > 0;)
        ok = gdal->VSIFWriteL(block, 1, size, copy) == size;
    if ((copy && gdal->VSIFCloseL(copy) != 0) || ferror(scratch)) ok = false;
    fclose(scratch);
    return ok || fail_system(error, "out of memory, or of room for a temporary file");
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
