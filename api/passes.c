#include "api/passes.h"

const PassFacts PASSES[PASS_COUNT] = {
    [PASS_COLOR] = {"color", OVERFLY_PASS_COLOR, offsetof(overfly_images, color), 1},
    [PASS_DEPTH] = {"depth", OVERFLY_PASS_DEPTH, offsetof(overfly_images, depth), _Alignof(float)},
    [PASS_NORMAL] = {"normal", OVERFLY_PASS_NORMAL, offsetof(overfly_images, normal), 1},
    [PASS_CLASS] = {"class", OVERFLY_PASS_CLASS, offsetof(overfly_images, classes), 1},
};
