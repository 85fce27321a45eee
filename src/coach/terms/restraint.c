// The moves that threaten nothing and leave the opponent short of moves: lock, cramp, time move.
#include "coach/terms/detectors.h"

enum { MOST_MOVES_WHEN_CRAMPED = 2, FEWEST_BAD_MOVES = 3, FEWEST_MEN_LOCKED = 3 };

#define BLACK_HOME_ROWS 0x00000FFFU

// What the side to move, which has no capture, can do.
typedef struct {
    int legal;
    int safe;                      // moves that lose no piece
    Squares free;                  // the pieces that have one
    Squares holders[SQUARE_COUNT]; // by piece: the enemies that would take it if it moved
} Mobility;

static void mobility_measure(const Rules *rules, Position position, Mobility *mobility) {
    *mobility = (Mobility){0};
    int lead = material_lead(position, position.turn);
    MoveList list;
    moves_generate_steps(position, &list);
    mobility->legal = list.count;
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];
        Position after = position_after(position, move);
        bool taken = position_can_capture(after, after.turn);
        if (material_reaches(rules, after, position.turn, lead, DEPTH_NEAR)) {
            mobility->safe++;
            mobility->free |= square_set(move.from);
        } else if (taken) {
            mobility->holders[move.from] |= square_set(material_best_capture(rules, after).from);
        } else {
            mobility->free |= square_set(move.from); // it loses, but no piece holds it
        }
    }
}

bool has_safe_move(const Rules *rules, Position position) {
    Mobility mobility;
    mobility_measure(rules, position, &mobility);
    return mobility.safe > 0;
}

// The men of the side to move that the piece on `square` helps to hold, if they outnumber all
// their holders.
static Squares men_locked_by(Position position, const Mobility *mobility, int square) {
    Side side = position.turn;
    Squares own = position_pieces(position, side);
    Squares enemies = position_pieces(position, side_other(side));
    Squares stuck = position_men(position, side) & ~mobility->free;
    // A man behind a friend that can move is only waiting.
    for (Squares waiting = 1; waiting; stuck &= ~waiting)
        waiting = stuck & squares_ahead(own & ~stuck, side_other(side));

    Squares locked = stuck & squares_ahead(square_set(square), side_other(side));
    for (Squares men = stuck; men;) {
        int man = squares_pop(&men);
        locked |= squares_have(mobility->holders[man], square) ? square_set(man) : 0;
    }
    for (Squares added = 1; added; locked |= added)
        added = stuck & ~locked & squares_around(locked);

    Squares holders = squares_ahead(locked, side) & enemies;
    for (Squares men = locked; men;)
        holders |= mobility->holders[squares_pop(&men)];
    int count = squares_count(locked);
    return count >= FEWEST_MEN_LOCKED && count > squares_count(holders) ? locked : 0;
}

// A man's move inside its own ranks, while the two sides are at close quarters.
static bool keeps_formation(Position before, Move move) {
    Side side = before.turn;
    Squares home = squares_for(side, BLACK_HOME_ROWS);
    Squares own = position_pieces(before, side);
    Squares front = squares_around(squares_around(position_pieces(before, side_other(side))));
    return squares_have(home & position_men(before, side), move.from) &&
           squares_have(home, move.to) && (own & front & ~home);
}

void detect_restraint(const MoveContext *context, Position before, Move move, Position after) {
    const Rules *rules = context->rules;
    Side side = before.turn;
    if (move.captured || !position_is_quiet(after) || position_can_capture(before, after.turn) ||
        !position_can_step(after))
        return;
    if (squares_count(position_kings(after, after.turn)) > 1)
        return; // two kings are never short of moves
    int lead = material_lead(after, side);
    if (material_reaches(rules, position_passed(after), side, lead + 1, DEPTH_FORCING))
        return; // a threat, which is another matter
    Mobility now;
    mobility_measure(rules, after, &now);
    Squares locked = men_locked_by(after, &now, move.to);
    int bad = now.legal - now.safe;
    bool pressed = bad >= FEWEST_BAD_MOVES + now.safe / 2 && now.safe <= MOST_MOVES_WHEN_CRAMPED;
    if (!locked && !pressed && now.safe > 0)
        return;

    Mobility earlier;
    mobility_measure(rules, position_passed(before), &earlier);
    if (locked & earlier.free)
        context_name(context, TERM_LOCK, locked);
    bool has_men = position_men(after, after.turn);
    if (pressed && has_men && now.safe < earlier.safe)
        context_name(context, TERM_CRAMP, 0);
    if (now.safe == 0 || (pressed && keeps_formation(before, move)))
        context_name(context, TERM_TIME_MOVE, 0);
}
