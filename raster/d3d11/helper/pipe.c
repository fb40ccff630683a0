#include "raster/d3d11/helper/pipe.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

void pipe_open(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); /* a crash must not wait on a dialog */
}

void pipe_read(void *bytes, size_t size) {
    if (fread(bytes, 1, size, stdin) != size) exit(0);
}

void pipe_write(const void *bytes, size_t size) {
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout) != 0) exit(0);
}

void pipe_reply(ReplyKind kind, const char *text) {
    Reply reply = {PROTOCOL_MAGIC, PROTOCOL_VERSION, kind, wine_version() != NULL, ""};
    snprintf(reply.text, sizeof reply.text, "%s", text);
    pipe_write(&reply, sizeof reply);
}

void require(long result, const char *action) {
    if (SUCCEEDED(result)) return;
    char text[sizeof((Reply){0}.text)];
    snprintf(text, sizeof text, "%.200s (0x%08lx)", action, (unsigned long)result);
    pipe_reply(REPLY_FAILED, text);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    require(block ? S_OK : E_OUTOFMEMORY, "allocating memory");
    return block;
}

const char *wine_version(void) {
    typedef const char *Version(void);
    Version *version = (Version *)(void (*)(void))GetProcAddress(GetModuleHandleA("ntdll.dll"), "wine_get_version");
    return version ? version() : NULL;
}
