/* Repeatable chance, for growing and painting trees. */
#pragma once

#include "core/base/hash.h"
#include "core/base/numbers.h"

typedef struct {
    uint64_t seed, throws;
} Dice;

/* C does not say in which order it works out arguments or operands, so throw once in a statement. */
static inline double dice_between(Dice *dice, double low, double high) {
    return lerp(low, high, (double)(hash_add(dice->seed, dice->throws++) >> 40) * 0x1p-24);
}
