/* What the libFuzzer targets share. Each parses its input, and checks that the result is sound or the refusal
 * is clear. */
#pragma once

#include "core/scene.h"

#include <assert.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A copy with a NUL after it, as the parsers expect. Release it with free(). */
char *text_of(const uint8_t *data, size_t size);

/* Writes a file in the working folder. */
void write_input(const char *name, const uint8_t *data, size_t size);

/* Returns `ok`. A failure must be the input's fault, and say so. */
bool accepted(bool ok, const Error *error);

/* Plans the script's flight over a small terrain with a void, and checks a few of its poses. */
void fly(const Script *script);
