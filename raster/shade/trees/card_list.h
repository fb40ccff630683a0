/* Cards that wait to be laid in order. */
#pragma once

#include "core/base/error.h"
#include "raster/shade/trees/sprite.h"

/* At (x, y) pixels from its middle, a card is nearness = 1 + nearer . (x, y) times as near, and the place on it is
 * across . (x, y) / nearness and along . (x, y) / nearness, each -1..1. The kernels have the same fields as vectors. */
#define CARD_FIELDS(number, whole) \
    number x, y, across[2], along[2], nearer[2]; \
    number w, q;   /* of its middle; the q is for the test against the ground */ \
    number most_q; /* anywhere on it */ \
    number opacity; \
    number facing[3];      /* a texel's brightness, across and toward -> how squarely the sun strikes it */ \
    number unshaded[3];    /* 1, the place along the card, and the brightness -> the share of the sun that arrives */ \
    number sun[3], sky[3]; /* the colours that the sun and the brightness give */ \
    whole left, right, top, bottom /* its blocks of pixels; the ends are not included */

typedef struct {
    CARD_FIELDS(float, int32_t);
    const Sprite *sprite;
} Card;

typedef struct {
    uint32_t rank, card;
} Turn;

/* Zeroed, it is empty. */
typedef struct {
    Card *cards;
    Turn *turns; /* with as many again to sort in */
    size_t count, room;
} CardList;

bool card_list_reserve(CardList *list, size_t more, Error *error);
void card_list_free(CardList *list);

/* There must be room. The lower of the 16 bits of `rank` is laid first, and of equals the one that was added first. */
static inline Card *card_list_add(CardList *list, uint32_t rank) {
    list->turns[list->count] = (Turn){rank, (uint32_t)list->count};
    return &list->cards[list->count++];
}

/* Puts the turns in order. */
void card_list_sort(CardList *list);
