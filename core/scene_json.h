/* A scene described for other programs. Release each text with free(); it is NULL on failure. */
#pragma once

#include "core/scene.h"

/* What `info --json` prints. */
char *scene_info_json(const Scene *scene, Error *error);

/* A line of `poses`. */
char *flight_pose_json(const Flight *flight, int frame, Error *error);
