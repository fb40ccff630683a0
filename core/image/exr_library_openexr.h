/* OpenEXR's functions, under their own names. Only *.openexr.c files include this. */
#pragma once

#include "core/base/error.h"

#include <openexr.h>

// clang-format off
#define EXR_FUNCTIONS(X) \
    X(exr_decoding_choose_default_routines) X(exr_decoding_destroy) X(exr_decoding_initialize) X(exr_decoding_run) \
    X(exr_finish) X(exr_get_channels) X(exr_get_data_window) X(exr_get_default_error_message) \
    X(exr_get_scanlines_per_chunk) X(exr_get_storage) X(exr_get_tile_sizes) X(exr_read_scanline_chunk_info) \
    X(exr_read_tile_chunk_info) X(exr_start_read) \
    X(exr_add_channel) X(exr_add_part) X(exr_attr_set_string) X(exr_encoding_choose_default_routines) \
    X(exr_encoding_destroy) X(exr_encoding_initialize) X(exr_encoding_run) X(exr_initialize_required_attr_simple) \
    X(exr_start_write) X(exr_write_header) X(exr_write_scanline_chunk_info)
// clang-format on

typedef struct {
#define EXR_MEMBER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    EXR_FUNCTIONS(EXR_MEMBER)
#undef EXR_MEMBER
} ExrLibrary;

bool exr_library_load(ExrLibrary *library, Error *error);

/* In place of the library's own handler, which prints. */
void exr_ignore_message(exr_const_context_t context, exr_result_t code, const char *message);
