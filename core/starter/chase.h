/* The starter's choices for --follow; and with --title, a whole film around the chase. */
#pragma once

#include "core/starter/chooser.h"

/* The draft's first step follows a track. One that cannot be followed is no failure here: loading the scene says so. */
bool chase_choose(Chooser *chooser, Error *error);
