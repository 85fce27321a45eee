// Proof and disproof numbers. The goal of a search is that one side, the attacker, wins. His number
// is the proof number; that of the defender, who aims only not to lose, is the disproof number.
#pragma once

#include "rules/movegen.h"

// An estimate of the work left. Sums stop at PN_MAX, so only a solved position has PN_INFINITE.
typedef uint64_t ProofNumber;

#define PN_MAX ((ProofNumber)1 << 54)
#define PN_INFINITE ((ProofNumber)1 << 55)

// How the defender holds a position, from the best way to the worst.
typedef enum {
    HELD_BY_STRATEGY,
    HELD_BY_LIMIT, // a count or a repetition is needed, and a proof's file cannot express those
    HELD_IN_DOUBT  // the tables cannot say whether a win that they know of comes within the limits
} HoldKind;

typedef struct {
    ProofNumber pn[2];  // by Side: 0 once it has reached its aim
    ProofNumber weight; // once solved, the size of the proof as a tree; before, the nodes spent
    // Of a win: the most kings' steps before a capture or a man's move. Of a hold: its HoldKind.
    int height;
    // Once solved, the `move_hint` of a move that reaches the mover's aim, or else 0.
    uint16_t hint;
} ProofNumbers;

static inline uint16_t move_hint(Move move) {
    return (uint16_t)(1 + move.from * SQUARE_COUNT + move.to);
}

static inline ProofNumber pn_min(ProofNumber first, ProofNumber second) {
    return first < second ? first : second;
}

static inline ProofNumber pn_max(ProofNumber first, ProofNumber second) {
    return first > second ? first : second;
}

static inline ProofNumber pn_sum(ProofNumber first, ProofNumber second) {
    return pn_min(first + second, PN_MAX);
}

// Sixteen bits, of which ten are precision; it rounds up.
static inline uint16_t pn_pack(ProofNumber number) {
    if (number < 2048)
        return (uint16_t)number;
    int shift = 53 - __builtin_clzll(number);
    return (uint16_t)(((ProofNumber)shift << 10) + ((number - 1) >> shift) + 1);
}

static inline ProofNumber pn_unpack(uint16_t packed) {
    return packed < 2048 ? packed : (ProofNumber)(1024 + packed % 1024) << (packed / 1024 - 1);
}

// `holder` is the side that has reached its aim.
static inline ProofNumbers numbers_solved(Side holder, ProofNumber size, int height) {
    return (ProofNumbers){{holder == BLACK ? 0 : PN_INFINITE, holder == WHITE ? 0 : PN_INFINITE},
                          .weight = size,
                          .height = height};
}

// For a position whose exact verdict is known.
static inline ProofNumbers numbers_of_verdict(Verdict verdict, Side turn, Side attacker) {
    bool won = verdict == (turn == attacker ? VERDICT_WIN : VERDICT_LOSS);
    return numbers_solved(won ? attacker : side_other(attacker), 1, 0);
}

static inline bool numbers_are_solved(const ProofNumbers *numbers) {
    return numbers->pn[BLACK] == 0 || numbers->pn[WHITE] == 0;
}

// Adds one part in `parts` to the proof number. Without it a chase by kings that always looks
// nearly over is followed for a thousand plies.
static inline void numbers_add_king_step_penalty(ProofNumbers *numbers, Side attacker, int parts) {
    numbers->pn[attacker] = pn_sum(numbers->pn[attacker], numbers->pn[attacker] / (unsigned)parts);
}
