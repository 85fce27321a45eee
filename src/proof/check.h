// The checker: plays one side's moves against every reply. It trusts the rules and the tables, and
// knows nothing of the prover. A win must come within every count and limit of the game. A draw
// needs no such test, since a limit can only end a game in a draw.
#pragma once

#include "endgame/tables.h"
#include "rules/position_map.h"

// With fewer, the 13-count could start before the tables are reached, and a FEN forgets the count.
enum { PROOF_LEAST_PIECES = 4 };

typedef struct {
    const Rules *rules;
    Position root;
    Side side;
    bool wins;  // otherwise it at least draws
    int pieces; // the tables settle positions with this many pieces or fewer
    int even;   // 0, or more: and those of up to this many, if they are shared evenly enough
} ProofClaim;

// Neither side may have more than half of `even`, rounded up. That is what a partial set has first.
static inline bool is_table_leaf(Position position, int pieces, int even) {
    int count = position_piece_count(position);
    return count <= pieces ||
           (count <= even && 2 * squares_count(position.pieces[BLACK]) <= even + 1 &&
            2 * squares_count(position.pieces[WHITE]) <= even + 1);
}

static inline int largest_leaf(int pieces, int even) {
    return even ? even : pieces;
}

// The legal moves by starting square, then ending square, then the pieces taken. Stored proofs
// count moves in this order, so it must never change.
void proof_moves(const Rules *rules, Position position, MoveList *list);

enum { NO_CHOICE = -1 };

// Gives the side's move as its place in `legal`, or NO_CHOICE. It is asked once about each position
// that is reached with more than one legal move, depth first, the last reply first.
typedef struct {
    int (*choose)(void *context, Position position, const MoveList *legal);
    void *context;
} MoveChooser;

typedef enum {
    FLAW_NONE,
    FLAW_MISSING_MOVE,
    FLAW_ILLEGAL_MOVE,
    FLAW_CYCLE,
    FLAW_FALSE_LEAF,
    FLAW_LIMIT
} ProofFlaw;

// The positions that a claim leaves to other proofs. `check` must check the same claim from one of
// them, with `entry` in its options and the same report.
typedef struct {
    const PositionMap *positions; // NULL if there are none
    bool (*check)(void *context, Position position, const Counts *entry, Error *error);
    void *context;
} JobChecker;

typedef struct {
    Tables *tables;           // for the claim's rules
    size_t most_positions;    // bounds the memory used
    const Progress *progress; // may be NULL
    const Game
        *game; // at the claim's root: its counts, its limit and the positions that it has seen
    // NULL, unless the claim is a job that the game reaches later, with these counts.
    const Counts *entry;
    JobChecker jobs;
} CheckOptions;

// It starts as {0}, and adds up over the claims checked.
typedef struct {
    ProofFlaw flaw;
    Position flawed;     // where, if there is a flaw
    Position failed_job; // the root of the job that failed, or else an empty board
    uint64_t nodes;      // moves made
    uint64_t leaves;     // finished games and positions from the tables
    int king_plies;      // in a win: the most with no capture and no man moved, before the tables
    int root_plies;      // the same, from the root of the last claim
    bool adjusted;       // the limit on moves by kings alone was not the rule set's
} CheckReport;

// A game with the same rules and limit that starts from another position. It needs no freeing.
static inline Game game_restarted(const Game *game, Position position) {
    Game fresh = game_start(game->rules, position);
    fresh.king_moves_limit = game->king_moves_limit;
    return fresh;
}

// Whether coming to this position would be its third repetition.
bool game_has_seen_twice(const Game *game, Position position);
// Whether the count of moves with no capture or crowning can draw, before one of those happens.
bool material_count_matters(const Rules *rules, Position position);

// True if the claim holds. If it is false and the report has no flaw, the check could not be made.
// The chooser's answers are added to `choices`, in order.
bool claim_check(const ProofClaim *claim, MoveChooser chooser, CheckOptions options,
                 PositionMap *choices, CheckReport *report, Error *error);
