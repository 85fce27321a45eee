// The children of the unsolved positions that one thread has lately left. The search often comes
// back to one, and then need not make its moves or estimate them again.
#pragma once

#include "proof/search/dfpn_child.h"

#include <stddef.h>

typedef struct {
    uint64_t key;
    uint64_t start; // in the ring, counting every round
    uint16_t made;  // the first so many have been made; the rest are only moves
    uint16_t count;
} Expansion;

typedef struct {
    Expansion *slots;
    DfpnChild *ring;
    size_t slot_count;
    size_t ring_size;
    uint64_t end;
} Expansions;

// It is to be destroyed even on failure.
bool expansions_create(Expansions *expansions, size_t bytes);
void expansions_destroy(Expansions *expansions);
void expansions_clear(Expansions *expansions);
void expansions_save(Expansions *expansions, uint64_t key, const DfpnChild *children, int made,
                     int count);
// False if they have been forgotten.
bool expansions_load(const Expansions *expansions, uint64_t key, DfpnChild *children, int *made,
                     int *count);
