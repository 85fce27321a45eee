// Finds numbered things by a hash of each. They are added in order, from number 1, and those that
// share a hash are given newest first. It starts as {0}.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct {
    uint32_t hash;
    uint32_t older; // the one before it in its slot, or 0
} ChainLink;

typedef struct {
    ARRAY(ChainLink) links; // by number, less one
    uint32_t *slots;
    size_t slot_count;
} HashChains;

// False when memory runs out.
bool chains_add(HashChains *chains, uint32_t hash);
// The next with this hash after `previous`, which is 0 at first. 0 after the last.
uint32_t chains_next(const HashChains *chains, uint32_t hash, uint32_t previous);
void chains_free(HashChains *chains);
