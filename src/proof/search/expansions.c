#include "proof/search/expansions.h"

#include "base/memory.h"
#include "rules/movegen.h"

#include <string.h>

enum { CHILDREN_A_SLOT = 4 };

bool expansions_create(Expansions *expansions, size_t bytes) {
    size_t slots = MAX_MOVES + bytes / (sizeof(Expansion) + CHILDREN_A_SLOT * sizeof(DfpnChild));
    *expansions = (Expansions){memory_allocate_large(slots * sizeof(Expansion)),
                               memory_allocate_large(slots * CHILDREN_A_SLOT * sizeof(DfpnChild)),
                               slots, slots * CHILDREN_A_SLOT, 0};
    expansions_clear(expansions);
    return expansions->slots && expansions->ring;
}

void expansions_destroy(Expansions *expansions) {
    memory_free_large(expansions->slots, expansions->slot_count * sizeof(Expansion));
    memory_free_large(expansions->ring, expansions->ring_size * sizeof(DfpnChild));
}

// Going on by more than a round makes every slot too old.
void expansions_clear(Expansions *expansions) {
    expansions->end += 2 * expansions->ring_size - expansions->end % expansions->ring_size;
}

static Expansion *slot_of(const Expansions *expansions, uint64_t key) {
    return &expansions->slots[((key >> 32) * expansions->slot_count) >> 32];
}

static bool holds(const Expansions *expansions, const Expansion *slot, uint64_t key) {
    return slot->key == key && expansions->end - slot->start <= expansions->ring_size;
}

void expansions_save(Expansions *expansions, uint64_t key, const DfpnChild *children, int made,
                     int count) {
    Expansion *slot = slot_of(expansions, key);
    // One that is half way to being forgotten moves to the front.
    if (!holds(expansions, slot, key) ||
        expansions->end - slot->start > expansions->ring_size / 2) {
        size_t room = expansions->ring_size - (size_t)(expansions->end % expansions->ring_size);
        expansions->end += room < (size_t)count ? room : 0;
        *slot = (Expansion){key, expansions->end, .count = (uint16_t)count};
        expansions->end += (uint64_t)count;
    }
    slot->made = (uint16_t)made;
    memcpy(expansions->ring + slot->start % expansions->ring_size, children,
           slot->count * sizeof(DfpnChild));
}

bool expansions_load(const Expansions *expansions, uint64_t key, DfpnChild *children, int *made,
                     int *count) {
    const Expansion *slot = slot_of(expansions, key);
    if (!holds(expansions, slot, key))
        return false;
    *made = slot->made;
    *count = slot->count;
    memcpy(children, expansions->ring + slot->start % expansions->ring_size,
           slot->count * sizeof(DfpnChild));
    return true;
}
