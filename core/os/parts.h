/* The hidden files that outputs are written to, until each takes its real name. */
#pragma once

#include "core/os/path.h"

#define PART_EXTENSION ".overfly-part"

typedef struct Part Part;

/* An empty one for `target`, which is locked against other processes. NULL on failure, which sets errno. */
Part *part_claim(const char *target);

const char *part_path(const Part *part);
int part_descriptor(const Part *part);

/* Each frees it. If it cannot be renamed, it is removed, and errno says why. */
bool part_rename(Part *part, const char *target);
void part_remove(Part *part);

/* The one that a killed process left for `target`, if there is one and nobody holds it. False sets errno. */
bool part_remove_abandoned(const char *target);

/* For threads that cannot be waited for. No part can be claimed or finished afterwards, so the process must end. */
void parts_remove_all(void);
