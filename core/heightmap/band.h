/* terrain.band: a number from 1, or a name. */
#pragma once

#include "core/heightmap/reading.h"

/* 0 if `band` is a name, or NULL. */
int band_number(const char *band);

/* For a file that has one grid of plain numbers: refuses terrain.encoding, and any band but 1. */
bool check_single_band(Reading *reading, Error *error);
