/* Why a golden failed, from what it says of itself. */
#pragma once

#include "cli/checks/check.h"
#include "cli/checks/recipe.h"

typedef struct {
    overfly_scene *scene;
    const Origin *origin;
    const Recipe *recipe; /* of the frame */
    int frame;
    Pass pass;
    Bytes golden;          /* a PNG of the same shot, which may be of another pass; or empty */
    const ImagePair *pair; /* the golden and the frame; NULL if their sizes differ */
    double tolerance;
} Failure;

/* Fills in the check's `changes`, and adds to its message. */
bool causes_name(Check *check, const Failure *failure, Error *error);
