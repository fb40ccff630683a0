/* What a folder already holds: --resume and --verify. */
#pragma once

#include "cli/common/selection.h"
#include "cli/output/frame_files.h"

/* Takes the frames that are done out of the selection, and clears what a killed run left of them. */
bool survey_resume(const FrameFiles *files, Selection *selection, int threads, Error *error);

typedef struct {
    bool json, quiet;
} Listing;

/* Lists the selected frames that are not done, and sets how many there are. Changes no file. */
bool survey_verify(const FrameFiles *files, const Selection *selection, Listing listing, int threads, int *undone,
                   Error *error);
