#include "api/passes.h"

const PassFacts PASSES[PASS_COUNT] = {
    [PASS_COLOR] = {"color", OVERFLY_PASS_COLOR, offsetof(overfly_images, color), 1},
    [PASS_DEPTH] = {"depth", OVERFLY_PASS_DEPTH, offsetof(overfly_images, depth), _Alignof(float)},
    [PASS_NORMAL] = {"normal", OVERFLY_PASS_NORMAL, offsetof(overfly_images, normal), 1},
    [PASS_CLASS] = {"class", OVERFLY_PASS_CLASS, offsetof(overfly_images, classes), 1},
    [PASS_FLOW] = {"flow", OVERFLY_PASS_FLOW, offsetof(overfly_images, flow), _Alignof(float)},
    [PASS_ALPHA] = {"alpha", OVERFLY_PASS_ALPHA, offsetof(overfly_images, alpha), 1},
    [PASS_NORMAL_VECTOR] = {"normal_vector", OVERFLY_PASS_NORMAL_VECTOR, offsetof(overfly_images, normal_vectors),
                            _Alignof(float)},
};
