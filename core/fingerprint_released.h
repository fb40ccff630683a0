/* The fingerprint of release 0.1.0, by which its frames and goldens are recognised. It hashed the script as it was
 * spelled, and missed where a georeference put the camera or a texture. */
#pragma once

#include "core/fingerprint.h"

/* For the script as it is, and with the defaults of camera.yaw, camera.pitch and the steps' frames spelled out or
 * left out. A key added since counts only away from its default, where no frame of 0.1.0 can be right. */
void released_fingerprints(const Scene *scene, uint64_t heights_hash, uint64_t fingerprints[RELEASED_FINGERPRINTS]);
