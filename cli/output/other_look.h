/* --resume never leaves two looks in a folder, so it also redraws frames of another pixel revision that it was not
 * asked for. */
#pragma once

#include "cli/output/frame_files.h"

/* Finds those outside `selection`, and says that they will be redrawn. Fails if one is not this run's to replace:
 * of another scene, and not in `all_shards`, which is the selection before --shard divided it. Release the frames
 * of `others` with free(), whatever the result. */
bool other_look_find(const FrameFiles *files, const Selection *selection, const Selection *all_shards,
                     Selection *others, Error *error);

/* Takes out of a list of frames those that another process has redrawn since. */
bool other_look_keep_remaining(const FrameFiles *files, int *frames, int *count, Error *error);
