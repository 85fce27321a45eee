// Heuristic initialisation of proof numbers. A network estimates how likely the attacker is to win,
// how large a proof of each side's aim would be if that aim can be reached, and which of the
// mover's moves lead to the smallest proof. tools/pn_train.c makes its weights.
#pragma once

#include "base/text.h"
#include "engine/network.h"
#include "proof/search/proof_numbers.h"
#include "rules/movegen.h"

enum {
    PN_INPUT_WORDS = 7,
    PN_INPUTS = 64 * PN_INPUT_WORDS,
    PN_WIDTH = 256,
    PN_UNITS = 32, // in the second layer
    PN_PHASES = 4, // each with its own second layer
    PN_POLICY_ROWS = 256,
    PN_POLICY_WIDTH = 128, // the first layer's units that rank the moves
    PN_ONE = 256,          // in weights, in units, and in the outputs, which count doublings
    PN_MOST_WEIGHT = 8 * PN_ONE - 1, // and the most that a unit passes on, so that no sum overflows
    PN_MOST_DOUBLINGS = 44
};

// The first two are the moves made in a proof; the last is the odds on a win.
enum { PN_WIN_SIZE, PN_HOLD_SIZE, PN_ODDS, PN_OUTPUTS };

// The type of a weight is the trainer's to choose.
#define PN_WEIGHTS(Weight)                                                                         \
    struct {                                                                                       \
        Weight inputs[PN_INPUTS][PN_WIDTH];                                                        \
        Weight hidden[PN_PHASES][PN_UNITS][PN_WIDTH];                                              \
        Weight outputs[PN_PHASES][PN_OUTPUTS][PN_UNITS];                                           \
        Weight policy[PN_POLICY_ROWS][PN_POLICY_WIDTH];                                            \
    }

typedef PN_WEIGHTS(int16_t) PnNetwork;

// As if Black were the attacker.
typedef struct {
    uint64_t on[PN_INPUT_WORDS]; // a bit for each input
    int phase;
} PnInputs;

// The first layer's sums for the last position, from which the next differs little. It starts as
// {0}.
typedef struct {
    int16_t sums[PN_WIDTH];
    PnInputs inputs;
} PnAccumulator;

// No capture may be due. `opinion` is the engine's, for the side to move.
PnInputs pn_inputs(Position position, Side attacker, StaticEvaluation opinion, int table_pieces);
void pn_accumulate(PnAccumulator *accumulator, const PnNetwork *network, const PnInputs *inputs);

// These two speak of the accumulator's position, in doublings times PN_ONE.
void pn_network_outputs(const PnNetwork *network, const PnAccumulator *accumulator,
                        int outputs[PN_OUTPUTS]);
// How much less likely each move is to be the best than the likeliest is.
void pn_network_rank(const PnNetwork *network, const PnAccumulator *accumulator, Position position,
                     Side attacker, const MoveList *moves, int *gaps);
// The rows of the policy whose sum judges a step: one for a man's, and two for a king's.
int pn_policy_rows(Position position, Side attacker, Move move, int rows[2]);

// Sixteen stands for one move made, to leave room for fractions.
ProofNumber pn_of_doublings(int doublings);
// The doublings in one over the chance of an event, from the doublings in the odds on it.
int pn_surprise(int odds);

bool pn_network_built_in(PnNetwork *network, Error *error);
bool pn_network_parse(PnNetwork *network, const unsigned char *bytes, size_t size, Error *error);
void pn_network_format(const PnNetwork *network, Text *out);
