#include "games/hash_chains.h"

#include <stdlib.h>

enum { FIRST_SLOTS = 256 };

static void put_in_slot(HashChains *chains, size_t index) {
    ChainLink *link = &chains->links.items[index];
    uint32_t *slot = &chains->slots[link->hash & (chains->slot_count - 1)];
    link->older = *slot;
    *slot = (uint32_t)index + 1;
}

bool chains_add(HashChains *chains, uint32_t hash) {
    if (chains->links.count == chains->slot_count) {
        size_t count = chains->slot_count ? 2 * chains->slot_count : FIRST_SLOTS;
        uint32_t *slots = calloc(count, sizeof *slots);
        if (!slots)
            return false;
        free(chains->slots);
        chains->slots = slots;
        chains->slot_count = count;
        for (size_t i = 0; i < chains->links.count; i++)
            put_in_slot(chains, i);
    }
    if (!ARRAY_PUSH(&chains->links, (ChainLink){hash, 0}))
        return false;
    put_in_slot(chains, chains->links.count - 1);
    return true;
}

uint32_t chains_next(const HashChains *chains, uint32_t hash, uint32_t previous) {
    uint32_t number = previous        ? chains->links.items[previous - 1].older
                      : chains->slots ? chains->slots[hash & (chains->slot_count - 1)]
                                      : 0;
    while (number && chains->links.items[number - 1].hash != hash)
        number = chains->links.items[number - 1].older;
    return number;
}

void chains_free(HashChains *chains) {
    free(chains->links.items);
    free(chains->slots);
    *chains = (HashChains){0};
}
