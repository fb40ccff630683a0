/* The starter's camera for --map. */
#pragma once

#include "core/starter/chooser.h"

/* Straight down, on just the extent of the terrain's source. */
void plan_choose(Chooser *chooser);
