#include "proof/search/pn_network.h"

#include "base/bytes.h"
#include "base/embedded.h"
#include "base/number.h"

#include <assert.h>
#include <string.h>

extern const EmbeddedFolder embedded_pn_network;

static const char signature[] = "spearhit-pn-network 2\n";

enum { WEIGHT_BYTES = 2, WEIGHTS = sizeof(PnNetwork) / sizeof(int16_t) };

typedef struct {
    PnInputs inputs;
    int next; // the first input that is still to be set
} PnInputWriter;

// These come before the groups, so that none straddles two words.
ALWAYS_INLINE void add_squares(PnInputWriter *writer, Squares squares) {
    writer->inputs.on[writer->next / 64] |= (uint64_t)squares << writer->next % 64;
    writer->next += SQUARE_COUNT;
}

// Turns on one input of a group of `size`.
ALWAYS_INLINE void add_group(PnInputWriter *writer, int value, int size) {
    unsigned input = (unsigned)(writer->next + clamp_int(value, 0, size - 1));
    writer->inputs.on[input / 64] |= (uint64_t)1 << input % 64;
    writer->next += size;
}

// The squares on which a piece could be jumped along this diagonal by one of the men.
ALWAYS_INLINE Squares exposed(Squares enemies, Squares empty, Direction direction) {
    Direction back = direction_opposite(direction);
    return (squares_step(enemies, direction) & squares_step(empty, back)) |
           (squares_step(enemies, back) & squares_step(empty, direction));
}

typedef struct {
    Squares offers; // where a man could step, to be jumped there
    int offer_count;
    int safe_count;
} PnSteps;

ALWAYS_INLINE void add_steps(PnSteps *steps, Position position, Side side, Direction ahead,
                             Direction across) {
    Squares empty = ~position_occupied(position);
    Squares enemies = position_pieces(position, side_other(side));
    Squares all = squares_step(position_men(position, side), ahead) & empty;
    Squares offers =
        all & INNER_SQUARES &
        (squares_step(enemies, direction_opposite(ahead)) | exposed(enemies, empty, across));
    steps->offers |= offers;
    steps->offer_count += squares_count(offers);
    steps->safe_count += squares_count(all & ~offers);
}

ALWAYS_INLINE PnSteps steps_of(Position position, Side side) {
    PnSteps steps = {0};
    add_steps(&steps, position, side, forward_left(side), forward_right(side));
    add_steps(&steps, position, side, forward_right(side), forward_left(side));
    return steps;
}

static Squares threatened(Position position) {
    Squares own = position_pieces(position, position.turn);
    Squares enemies = position_pieces(position, side_other(position.turn));
    Squares empty = ~position_occupied(position);
    Squares victims = own & (exposed(enemies, empty, UP_LEFT) | exposed(enemies, empty, UP_RIGHT));
    for (Squares kings = enemies & position.kings; kings;)
        victims |= king_victims(squares_pop(&kings), own, empty);
    return victims;
}

static int half_doublings(int spread) {
    return 31 - __builtin_clz((unsigned)(spread * spread) | 1U);
}

PnInputs pn_inputs(Position position, Side attacker, StaticEvaluation opinion, int table_pieces) {
    if (attacker == WHITE)
        position = position_reversed(position);
    bool defending = position.turn == WHITE;
    PnSteps steps[2] = {steps_of(position, BLACK), steps_of(position, WHITE)};
    Squares victims = threatened(position);
    PnInputWriter writer = {.inputs.phase = 2 * (position.kings != 0) + defending};
    add_squares(&writer, victims);
    for (Side side = BLACK; side <= WHITE; side++) {
        add_squares(&writer, position_men(position, side));
        add_squares(&writer, position_kings(position, side));
        add_squares(&writer, steps[side].offers);
    }
    for (Side side = BLACK; side <= WHITE; side++) {
        add_group(&writer, squares_count(position_pieces(position, side)), 13);
        add_group(&writer, squares_count(position_kings(position, side)), 4);
        add_group(&writer, steps[side].safe_count, 12);
        add_group(&writer, steps[side].offer_count, 7);
    }
    add_group(&writer, 2 * defending + (victims != 0), 4);
    int score = defending ? -opinion.score : opinion.score;
    add_group(&writer, (score + 375) / 15, 80);
    add_group(&writer, position_piece_count(position) - table_pieces - 1, 20);
    add_group(&writer, table_pieces - 4, 3);
    add_group(&writer, (score + 21) / 3, 15); // most positions of a draw are this near to level
    add_group(&writer, half_doublings(defending ? opinion.risk : opinion.hope), 15);
    add_group(&writer, half_doublings(defending ? opinion.hope : opinion.risk), 15);
    assert(writer.next <= PN_INPUTS);
    return writer.inputs;
}

static void exchange_rows(int16_t *restrict sums, const int16_t *came, const int16_t *went) {
#pragma GCC unroll 16
    for (int i = 0; i < PN_WIDTH; i++)
        sums[i] = (int16_t)(sums[i] + came[i] - went[i]);
}

void pn_accumulate(PnAccumulator *accumulator, const PnNetwork *network, const PnInputs *inputs) {
    static const int16_t no_row[PN_WIDTH];
    const int16_t *rows[2][PN_INPUTS]; // those that went, and those that came
    int counts[2] = {0};
    for (int word = 0; word < PN_INPUT_WORDS; word++) {
        uint64_t on = inputs->on[word];
        for (uint64_t changed = on ^ accumulator->inputs.on[word]; changed;
             changed &= changed - 1) {
            int bit = __builtin_ctzll(changed);
            rows[on >> bit & 1][counts[on >> bit & 1]++] = network->inputs[64 * word + bit];
        }
    }
    for (int i = 0; i < counts[0] || i < counts[1]; i++)
        exchange_rows(accumulator->sums, i < counts[1] ? rows[1][i] : no_row,
                      i < counts[0] ? rows[0][i] : no_row);
    accumulator->inputs = *inputs;
}

ALWAYS_INLINE void activate(int16_t *restrict units, const int16_t *sums, int count) {
    for (int i = 0; i < count; i++) {
        int16_t unit = (int16_t)(sums[i] > 0 ? sums[i] : 0);
        units[i] = (int16_t)(unit < PN_MOST_WEIGHT ? unit : PN_MOST_WEIGHT);
    }
}

ALWAYS_INLINE int weighted_sum(const int16_t *units, const int16_t *weights, int count) {
    int32_t sum = 0;
#pragma GCC unroll 16
    for (int i = 0; i < count; i++)
        sum += units[i] * weights[i];
    return sum / PN_ONE;
}

void pn_network_outputs(const PnNetwork *network, const PnAccumulator *accumulator,
                        int outputs[PN_OUTPUTS]) {
    int phase = accumulator->inputs.phase;
    int16_t first[PN_WIDTH];
    int16_t second[PN_UNITS];
    activate(first, accumulator->sums, PN_WIDTH);
    for (int i = 0; i < PN_UNITS; i++)
        second[i] = (int16_t)clamp_int(weighted_sum(first, network->hidden[phase][i], PN_WIDTH), 0,
                                       PN_MOST_WEIGHT);
    for (int i = 0; i < PN_OUTPUTS; i++)
        outputs[i] = weighted_sum(second, network->outputs[phase][i], PN_UNITS);
}

int pn_policy_rows(Position position, Side attacker, Move move, int rows[2]) {
    bool by_king = squares_have(position.kings, move.from);
    int first = position.turn == attacker ? 0 : PN_POLICY_ROWS / 2;
    if (position.turn == WHITE)
        move = move_reversed(move);
    bool leftwards =
        squares_have(squares_step(square_set(move.from), forward_left(BLACK)), move.to);
    rows[0] = first + (by_king ? 2 : leftwards) * SQUARE_COUNT + move.from;
    rows[1] = first + 3 * SQUARE_COUNT + move.to;
    return 1 + by_king;
}

void pn_network_rank(const PnNetwork *network, const PnAccumulator *accumulator, Position position,
                     Side attacker, const MoveList *moves, int *gaps) {
    int16_t units[PN_POLICY_WIDTH];
    activate(units, accumulator->sums, PN_POLICY_WIDTH);
    int best = INT32_MIN;
    for (int i = 0; i < moves->count; i++) {
        int rows[2];
        gaps[i] = 0;
        for (int row = pn_policy_rows(position, attacker, moves->moves[i], rows); row-- > 0;)
            gaps[i] += weighted_sum(units, network->policy[rows[row]], PN_POLICY_WIDTH);
        best = max_int(best, gaps[i]);
    }
    for (int i = 0; i < moves->count; i++)
        gaps[i] = best - gaps[i];
}

// Between whole doublings, both go in straight lines.
ProofNumber pn_of_doublings(int doublings) {
    doublings = clamp_int(doublings, 0, PN_ONE * PN_MOST_DOUBLINGS);
    return ((ProofNumber)(PN_ONE + doublings % PN_ONE) << doublings / PN_ONE) / (PN_ONE / 16);
}

int pn_surprise(int odds) {
    int distance = min_int(odds < 0 ? -odds : odds, 16 * PN_ONE);
    return max_int(-odds, 0) + ((PN_ONE - distance % PN_ONE / 2) >> distance / PN_ONE);
}

bool pn_network_parse(PnNetwork *network, const unsigned char *bytes, size_t size, Error *error) {
    size_t start = strlen(signature);
    if (size != start + sizeof *network || memcmp(bytes, signature, start) != 0)
        return error_set(error, ERROR_SYSTEM, "the prover's network is of the wrong kind");
    for (size_t i = 0; i < WEIGHTS; i++) {
        uint16_t weight = (uint16_t)bytes_load(bytes + start + WEIGHT_BYTES * i, WEIGHT_BYTES);
        memcpy((char *)network + sizeof weight * i, &weight, sizeof weight);
    }
    return true;
}

bool pn_network_built_in(PnNetwork *network, Error *error) {
    const EmbeddedFile *file = embedded_find(&embedded_pn_network, "pn.net");
    return pn_network_parse(network, file ? file->bytes : NULL, file ? file->size : 0, error);
}

void pn_network_format(const PnNetwork *network, Text *out) {
    text_add(out, signature);
    for (size_t i = 0; i < WEIGHTS; i++) {
        uint16_t weight;
        unsigned char bytes[WEIGHT_BYTES];
        memcpy(&weight, (const char *)network + sizeof weight * i, sizeof weight);
        bytes_store(bytes, sizeof bytes, weight);
        text_add_bytes(out, bytes, sizeof bytes);
    }
}
