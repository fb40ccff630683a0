/* What the machine has: cores, a clock, a terminal, memory. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* The cores that this process may use, within its affinity mask and its container's quota. */
int system_core_count(void);

/* An environment variable, or NULL if it is unset or empty. */
const char *system_setting(const char *name);

/* From an arbitrary start; never runs backwards. */
double system_seconds(void);

/* The width of the terminal that `stream` goes to, or 0 if it goes elsewhere. */
int system_terminal_columns(FILE *stream);

/* Aligned to a cache line, and on huge pages where that pays. NULL on failure; release with free(). */
void *system_allocate_bulk(size_t bytes);

/* It changes in the child of a fork. */
int system_process_id(void);
