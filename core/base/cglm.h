/* The only way in to cglm. Its SSE, AVX and NEON paths round differently from each other, and AVX changes
 * the alignment of its types, so they are hidden from it. Do not call what uses libm's trigonometry
 * (glm_perspective, glm_rotate). */
#pragma once

#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__SSE3__")
#pragma push_macro("__SSE4_1__")
#pragma push_macro("__SSE4_2__")
#pragma push_macro("__AVX__")
#pragma push_macro("__ARM_NEON")
#pragma push_macro("__ARM_NEON_FP")
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON_FP

#include <cglm/cglm.h>

#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE3__")
#pragma pop_macro("__SSE4_1__")
#pragma pop_macro("__SSE4_2__")
#pragma pop_macro("__AVX__")
#pragma pop_macro("__ARM_NEON")
#pragma pop_macro("__ARM_NEON_FP")

#include "core/base/vec3.h"

static inline void vec3_to_floats(Vec3 v, vec3 result) {
    glm_vec3_copy((vec3){(float)v.x, (float)v.y, (float)v.z}, result);
}
