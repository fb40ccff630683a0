/* The helper's side of the conversation. Every failure is final, so these exit instead of returning one. */
#pragma once

#include "raster/d3d11/protocol.h"

#include <stdbool.h>
#include <stddef.h>

void pipe_open(void);

/* Exits quietly when Overfly has gone. */
void pipe_read(void *bytes, size_t size);
void pipe_write(const void *bytes, size_t size);
void pipe_reply(ReplyKind kind, const char *text);

/* Reports that `action` failed, and exits, if `result` is a failed HRESULT. */
void require(long result, const char *action);

/* Zeroed. */
void *allocate(size_t count, size_t size);

/* Wine's version, or NULL on Windows. */
const char *wine_version(void);
