/* A 64-bit hash for repeatable randomness and for fingerprints. It resists accidents, not forgery. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Folds `value` into `hash`. For a given hash, different values give different results. */
static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    uint64_t bits = (hash ^ value) + 0x9e3779b97f4a7c15u; /* SplitMix64's constants */
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static inline uint64_t hash_add_bytes(uint64_t hash, const void *bytes, size_t size) {
    /* Four chains side by side keep the multiplier busy over a terrain's worth of bytes. */
    uint64_t chains[4] = {hash, size, 2, 3};
    for (size_t at = 0; at < size; at += sizeof chains) {
        uint64_t words[4] = {0};
        if (size - at >= sizeof words)
            memcpy(words, (const char *)bytes + at, sizeof words);
        else
            memcpy(words, (const char *)bytes + at, size - at);
        for (int i = 0; i < 4; i++)
            chains[i] = hash_add(chains[i], words[i]);
    }
    return hash_add(hash_add(hash_add(chains[0], chains[1]), chains[2]), chains[3]);
}

/* A number in 0..1 that belongs to a point of an integer lattice. */
static inline float hash_lattice(uint64_t seed, int x, int y) {
    return (float)(hash_add(seed, (uint64_t)(uint32_t)y << 32 | (uint32_t)x) >> 40) * 0x1p-24f;
}
