// Proof and disproof numbers. One side, the attacker, aims to win; the other aims only not to lose.
// Exactly one of them can reach its aim.
#pragma once

#include "rules/position.h"

// An estimate of the work left. Sums stop at EFFORT_MOST, so only a settled position has NEVER.
typedef uint64_t Effort;

#define EFFORT_MOST ((Effort)1 << 54)
#define EFFORT_NEVER ((Effort)1 << 55)

typedef struct {
    Effort efforts[2]; // by Side: 0 once it has reached its aim
    Effort weight;     // once settled, the size of the proof as a tree; before, the nodes spent
    int height;        // of a win: the most kings' steps before a capture or a man's move
} Outlook;

static inline Effort effort_min(Effort first, Effort second) {
    return first < second ? first : second;
}

static inline Effort effort_max(Effort first, Effort second) {
    return first > second ? first : second;
}

static inline Effort effort_sum(Effort first, Effort second) {
    return effort_min(first + second, EFFORT_MOST);
}

// Sixteen bits, of which ten are precision; it rounds up.
static inline uint16_t effort_pack(Effort effort) {
    if (effort < 2048)
        return (uint16_t)effort;
    int shift = 53 - __builtin_clzll(effort);
    return (uint16_t)(((Effort)shift << 10) + ((effort - 1) >> shift) + 1);
}

static inline Effort effort_unpack(uint16_t packed) {
    return packed < 2048 ? packed : (Effort)(1024 + packed % 1024) << (packed / 1024 - 1);
}

static inline Outlook outlook_settled(Side holder, Effort size, int height) {
    return (Outlook){
        {holder == BLACK ? 0 : EFFORT_NEVER, holder == WHITE ? 0 : EFFORT_NEVER}, size, height};
}

static inline bool outlook_is_settled(const Outlook *outlook) {
    return outlook->efforts[BLACK] == 0 || outlook->efforts[WHITE] == 0;
}

// For a king's step. Without it a chase that always looks nearly over is followed for a thousand
// plies.
static inline void outlook_charge_for_wandering(Outlook *outlook, Side attacker, int toll) {
    Effort *effort = &outlook->efforts[attacker];
    *effort = effort_sum(*effort, *effort / (Effort)toll);
}
