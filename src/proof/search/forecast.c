#include "proof/search/forecast.h"

#include "base/bytes.h"
#include "base/embedded.h"
#include "base/number.h"
#include "engine/network.h"
#include "rules/movegen.h"

#include <assert.h>
#include <string.h>

extern const EmbeddedFolder embedded_forecast;

static const char signature[] = "spearhit-forecast 1\n";

enum { WEIGHT_BYTES = 2, WEIGHTS = sizeof(Forecaster) / sizeof(int16_t) };

typedef struct {
    ForecastInputs *inputs;
    int count;
    int next; // the first input of the next group
} Groups;

// Turns on one input of a group of `size`.
static void add_group(Groups *groups, int value, int size) {
    groups->inputs->groups[groups->count++] =
        (uint16_t)(groups->next + clamp_int(value, 0, size - 1));
    groups->next += size;
}

// Where a man that steps `ahead` could be jumped by one of `enemies`.
ALWAYS_INLINE Squares exposed(Squares enemies, Squares empty, Direction ahead, Direction across) {
    Direction back = direction_opposite(across);
    return squares_step(enemies, direction_opposite(ahead)) |
           (squares_step(enemies, across) & squares_step(empty, back)) |
           (squares_step(enemies, back) & squares_step(empty, across));
}

ALWAYS_INLINE void add_side(Groups *groups, Position position, Side side) {
    Squares empty = ~position_occupied(position);
    Squares enemies = position_pieces(position, side_other(side));
    Direction left = forward_left(side);
    Direction right = forward_right(side);
    Squares lefts = squares_step(position_men(position, side), left) & empty;
    Squares rights = squares_step(position_men(position, side), right) & empty;
    // A man on the edge cannot be jumped.
    Squares inner = squares_step(~0U, UP_LEFT) & squares_step(~0U, DOWN_RIGHT);
    int offers = squares_count(lefts & inner & exposed(enemies, empty, left, right)) +
                 squares_count(rights & inner & exposed(enemies, empty, right, left));
    add_group(groups, squares_count(position_pieces(position, side)), 13);
    add_group(groups, squares_count(position_kings(position, side)), 4);
    add_group(groups, squares_count(lefts) + squares_count(rights) - offers, 12);
    add_group(groups, offers, 7);
}

void forecast_inputs(Position position, Side attacker, int score, int table_pieces,
                     ForecastInputs *inputs) {
    if (attacker == WHITE)
        position = position_reversed(position);
    bool defending = position.turn == WHITE;
    bool threatened = position_can_capture(position, side_other(position.turn));
    inputs->position = position;
    inputs->head = defending ? 2 : 0;
    Groups groups = {inputs, 0, 4 * SQUARE_COUNT};
    add_group(&groups, 2 * defending + threatened, 4);
    add_group(&groups, ((defending ? -score : score) + 300) / 15, 80);
    add_group(&groups, position_piece_count(position) - table_pieces - 1, 20);
    add_side(&groups, position, BLACK);
    add_side(&groups, position, WHITE);
    assert(groups.count == FORECAST_GROUPS && groups.next == FORECAST_INPUTS);
}

// Sixteen stands for one position, to leave room for fractions.
static Effort effort_from(const int16_t *units, const int16_t *weights, int trust) {
    int32_t sum = 0;
    for (int i = 0; i < FORECAST_WIDTH; i++)
        sum += units[i] * weights[i];
    int sixteenths = clamp_int(sum / (FORECAST_ONE * FORECAST_ONE / 16) * trust / FULL_TRUST, 0,
                               16 * FORECAST_MOST_DOUBLINGS);
    return (Effort)(16 + sixteenths % 16) << sixteenths / 16;
}

static void exchange_rows(int16_t *restrict units, const int16_t *came, const int16_t *went) {
#pragma GCC unroll 16
    for (int i = 0; i < FORECAST_WIDTH; i++)
        units[i] = (int16_t)(units[i] + came[i] - went[i]);
}

static const int16_t *pop_row(const Forecaster *forecaster, Position position, Squares *squares) {
    static const int16_t no_row[FORECAST_WIDTH];
    return *squares ? forecaster->inputs[network_input(position, squares_pop(squares))] : no_row;
}

// An empty board, with input 0 standing for every group.
void forecast_sums_reset(ForecastSums *sums, const Forecaster *forecaster) {
    *sums = (ForecastSums){0};
    for (int i = 0; i < FORECAST_WIDTH; i++)
        sums->units[i] = (int16_t)(FORECAST_GROUPS * forecaster->inputs[0][i]);
}

static void update_sums(const Forecaster *forecaster, ForecastSums *sums,
                        const ForecastInputs *inputs) {
    Position old = sums->inputs.position;
    Position position = inputs->position;
    Squares changed = position_changed_squares(old, position);
    Squares came = changed & position_occupied(position);
    Squares went = changed & position_occupied(old);
    while (came | went)
        exchange_rows(sums->units, pop_row(forecaster, position, &came),
                      pop_row(forecaster, old, &went));
    for (int i = 0; i < FORECAST_GROUPS; i++)
        if (inputs->groups[i] != sums->inputs.groups[i])
            exchange_rows(sums->units, forecaster->inputs[inputs->groups[i]],
                          forecaster->inputs[sums->inputs.groups[i]]);
    sums->inputs = *inputs;
}

Outlook forecast_outlook(const Forecaster *forecaster, ForecastSums *sums,
                         const ForecastInputs *inputs, Side attacker, int trust) {
    update_sums(forecaster, sums, inputs);
    int16_t units[FORECAST_WIDTH];
    for (int i = 0; i < FORECAST_WIDTH; i++)
        units[i] = (int16_t)max_int(sums->units[i], 0);
    Outlook outlook = {0};
    outlook.efforts[attacker] = effort_from(units, forecaster->outputs[inputs->head], trust);
    outlook.efforts[side_other(attacker)] =
        effort_from(units, forecaster->outputs[inputs->head + 1], trust);
    return outlook;
}

bool forecaster_built_in(Forecaster *forecaster, Error *error) {
    const EmbeddedFile *file = embedded_find(&embedded_forecast, "forecast.net");
    size_t start = strlen(signature);
    if (!file || file->size != start + sizeof *forecaster ||
        memcmp(file->bytes, signature, start) != 0)
        return error_set(error, ERROR_SYSTEM, "the prover's built-in network is of the wrong kind");
    for (size_t i = 0; i < WEIGHTS; i++) {
        uint16_t weight =
            (uint16_t)bytes_load(file->bytes + start + WEIGHT_BYTES * i, WEIGHT_BYTES);
        memcpy((char *)forecaster + sizeof weight * i, &weight, sizeof weight);
    }
    return true;
}

void forecaster_format(const Forecaster *forecaster, Text *out) {
    text_add(out, signature);
    for (size_t i = 0; i < WEIGHTS; i++) {
        uint16_t weight;
        unsigned char bytes[WEIGHT_BYTES];
        memcpy(&weight, (const char *)forecaster + sizeof weight * i, sizeof weight);
        bytes_store(bytes, sizeof bytes, weight);
        text_add_bytes(out, bytes, sizeof bytes);
    }
}
