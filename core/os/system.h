/* What the machine has: cores, a clock, a terminal, memory. */
#pragma once

#include "core/os/path.h"

#include <stddef.h>
#include <stdio.h>

/* For a program to call first. Its arguments become UTF-8 and its standard streams plain bytes. A closed pipe and a
 * limit on a file's size show as failed writes, instead of ending the process. */
bool system_start(int *count, char ***arguments, Error *error);

/* Whether the write that has just failed was to a closed pipe. */
bool system_reader_has_gone(void);

/* The cores that this process may use, within its affinity mask and its container's quota. */
int system_core_count(void);

/* An environment variable, or NULL if it is unset or empty. The text lasts until the process ends. */
const char *system_setting(const char *name);

/* From an arbitrary start; never runs backwards. */
double system_seconds(void);
void system_sleep(double seconds);

/* The width of the terminal that `stream` goes to, or 0 if it goes elsewhere. */
int system_terminal_columns(FILE *stream);

/* Aligned to a cache line and on huge pages, where the system can. NULL on failure; release with free(). */
void *system_allocate_bulk(size_t bytes);

/* It changes in the child of a fork. */
int system_process_id(void);
