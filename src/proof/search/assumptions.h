// The positions that one thread takes to be held by the defender: those on its path, since coming
// back to one draws, and those held only by coming back. As in Tarjan's algorithm for strongly
// connected components, they are kept in a stack, and none enters the shared table until the
// oldest that it rests on is held too. That is the whole answer to the graph-history problem.
#pragma once

#include "base/array.h"

#include <stdint.h>

enum { ASSUMPTION_CHAINS = 1 << 16 };

#define NO_ASSUMPTION UINT32_MAX

typedef struct {
    uint64_t key;
    uint32_t earlier; // one more than the place of the one before it in its chain, or 0
} Assumption;

// It starts as {0}.
typedef struct {
    ARRAY(Assumption) stack;
    uint32_t chains[ASSUMPTION_CHAINS];
} Assumptions;

static inline bool assumptions_push(Assumptions *assumptions, uint64_t key) {
    uint32_t *chain = &assumptions->chains[key % ASSUMPTION_CHAINS];
    if (!ARRAY_PUSH(&assumptions->stack, (Assumption){key, *chain}))
        return false;
    *chain = (uint32_t)assumptions->stack.count;
    return true;
}

// Returns its key.
static inline uint64_t assumptions_pop(Assumptions *assumptions) {
    Assumption last = assumptions->stack.items[--assumptions->stack.count];
    assumptions->chains[last.key % ASSUMPTION_CHAINS] = last.earlier;
    return last.key;
}

// Its place in the stack, or NO_ASSUMPTION.
static inline uint32_t assumptions_find(const Assumptions *assumptions, uint64_t key) {
    uint32_t next = assumptions->chains[key % ASSUMPTION_CHAINS];
    while (next && assumptions->stack.items[next - 1].key != key)
        next = assumptions->stack.items[next - 1].earlier;
    return next - 1;
}
