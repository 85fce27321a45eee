#include "drill/endings/positions.h"

enum { ENDING_TRIES = 3000, FETCHED_TRIES = 20, WINS_COMPARED = 8 };

#define TOP_HALF 0x0000FFFFU

Position practice_odds(const Rules *rules, Side giver, int men) {
    // Black's squares, from the single corner out; the king row keeps its other guards.
    static const int given_first[MAX_ODDS] = {4, 8, 5, 12};
    Squares given = 0;
    for (int i = 0; i < men && i < MAX_ODDS; i++)
        given |= NUMBERED(given_first[i]);
    Position position = rules_start(rules);
    position.pieces[giver] &= ~(giver == BLACK ? given : squares_turned(given));
    return position;
}

// Puts `count` pieces on empty squares among those allowed, and returns them.
static Squares scatter(Position *position, Side side, int count, Squares allowed, Random *random) {
    Squares placed = 0;
    while (squares_count(placed) < count)
        placed |= square_set(random_below(random, SQUARE_COUNT)) & allowed &
                  ~position_occupied(*position);
    position->pieces[side] |= placed;
    return placed;
}

static bool is_fair_start(Position position) {
    return position_can_step(position) && position_is_quiet(position);
}

static Position random_ending(Forces forces, Random *random) {
    Position position = {.turn = WHITE};
    for (int side = BLACK; side <= WHITE; side++) {
        scatter(&position, (Side)side, forces.men[side], ~crowning_row((Side)side), random);
        position.kings |= scatter(&position, (Side)side, forces.kings[side], ~(Squares)0, random);
    }
    return position;
}

bool practice_ending(Tables *tables, Forces forces, Random *random, Position *position,
                     Error *error) {
    int wins = 0;
    int longest = 0;
    bool found = false;
    int fetched = 0;
    for (int i = 0; i < ENDING_TRIES && wins < WINS_COMPARED && fetched < FETCHED_TRIES; i++) {
        Position candidate = random_ending(forces, random);
        if (!is_fair_start(candidate))
            continue;
        Game game = game_start(tables_rules(tables), candidate);
        TableValue value = tables_probe(tables, &game);
        fetched += tables_must_fetch(tables, candidate);
        if (value.verdict == VERDICT_UNKNOWN && fetched > 0)
            return error_set(
                error, ERROR_SYSTEM,
                "that ending could not be fetched; check the connection and try again");
        if (value.verdict == VERDICT_UNKNOWN)
            return error_set(error, ERROR_INPUT,
                             "the tables here do not hold that ending; they hold all of up to "
                             "%d pieces",
                             tables_complete_pieces(tables));
        int length = value.plies != NO_PLIES ? value.plies : value.progress;
        bool won = value.verdict == VERDICT_WIN;
        if (won ? !wins++ || length > longest : !found && value.verdict == VERDICT_DRAW) {
            *position = candidate;
            longest = length;
            found = true;
        }
    }
    return found || error_set(error, ERROR_INPUT,
                              "White lost every such ending that was tried: give White more");
}

Position practice_last_move(int men, Random *random) {
    for (;;) {
        Position position = {.turn = (Side)random_below(random, 2)};
        scatter(&position, BLACK, men, TOP_HALF, random);
        scatter(&position, WHITE, men, ~TOP_HALF, random);
        if (is_fair_start(position))
            return position;
    }
}
