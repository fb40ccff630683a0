#include "raster/shade/trees/card_list.h"

#include <string.h>

#include "core/os/memory.h"

bool card_list_reserve(CardList *list, size_t more, Error *error) {
    if (list->count + more <= list->room) return true;
    CardList larger = {.count = list->count, .room = 2 * (list->count + more)};
    const bool ok = (larger.cards = memory_new_bulk(larger.room, sizeof(Card), error)) &&
                    (larger.turns = memory_new_bulk(2 * larger.room, sizeof(Turn), error));
    if (ok && list->count > 0) {
        memcpy(larger.cards, list->cards, list->count * sizeof(Card));
        memcpy(larger.turns, list->turns, list->count * sizeof(Turn));
    }
    card_list_free(ok ? list : &larger);
    if (ok) *list = larger;
    return ok;
}

void card_list_free(CardList *list) {
    free(list->cards);
    free(list->turns);
    *list = (CardList){0};
}

static void sort_by_byte(Turn *to, const Turn *from, size_t count, int shift) {
    uint32_t starts[257] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].rank >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].rank >> shift & 255]++] = from[i];
}

void card_list_sort(CardList *list) {
    if (list->count < 2) return;
    sort_by_byte(list->turns + list->count, list->turns, list->count, 0);
    sort_by_byte(list->turns, list->turns + list->count, list->count, 8);
}
