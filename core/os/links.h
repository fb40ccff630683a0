/* Where a path leads. */
#pragma once

#include "core/os/path.h"

/* The path with no symbolic link in it, and no ".." but at its start. What it names need not exist: a dangling
 * link is followed, and "missing/.." is where it will be once that folder is made. A path to one of our own
 * descriptors, such as /dev/stdout, ends at its name. Returns 0, or an errno. */
int links_follow(const char *path, Path *target);

/* Whether anything has this name, if only a dangling link. */
bool links_name_is_taken(const char *path);

/* The descriptor that a result of links_follow stands for, or -1. */
int links_descriptor(const Path *target);
