// The ideas that begin by giving a piece: pitches, trades, shots and their kinds.
#include "coach/terms/detectors.h"

#include "rules/counts.h"
#include "rules/route.h"

// The plies from a move that forces a capture, for as long as the opponent does nothing else.
typedef struct {
    int start;
    int end; // just after its last capture
    int gives;
    int takes;
} Combination;

static bool offers_a_piece(const MoveContext *context, int ply) {
    return !context_captured(context, ply) && context_captured(context, ply + 1);
}

static Combination combination_from(const MoveContext *context, int start) {
    Combination combination = {start, start, 0, 0};
    for (int ply = start; ply < context->count; ply++) {
        int captured = squares_count(context_captured(context, ply));
        bool own = (ply - start) % 2 == 0;
        if (!own && !captured)
            break;
        *(own ? &combination.takes : &combination.gives) += captured;
        combination.end = captured ? ply + 1 : combination.end;
    }
    return combination;
}

// The combination that the offer at `ply` belongs to.
static Combination combination_around(const MoveContext *context, int ply) {
    int start = ply;
    for (; ply >= 0 && context_captured(context, ply + 1); ply -= 2)
        if (offers_a_piece(context, ply))
            start = ply;
    return combination_from(context, start);
}

static void name_in(const MoveContext *context, const Combination *combination, Term term,
                    Squares squares) {
    Idea *idea = context_name(context, term, squares);
    idea->length = combination->end - context->focus;
    idea->gives = combination->gives;
    idea->takes = combination->takes;
}

static bool wins_pieces_back(const MoveContext *context, const Combination *combination) {
    if (combination->takes >= combination->gives)
        return true;
    Position before = context->positions[combination->start];
    int lead = material_lead(before, before.turn);
    for (int ply = combination->end; ply <= context->count && ply <= combination->end + DEPTH_FAR;
         ply++) {
        Position position = context->positions[ply];
        if (material_lead(position, before.turn) >= lead &&
            !position_can_capture(position, position.turn))
            return true;
    }
    // The giver's next move, where the line has it, lets the search see further.
    int ply = combination->end;
    ply += ply < context->count && context->positions[ply].turn == before.turn;
    return material_reaches(context->rules, context->positions[ply], before.turn, lead, DEPTH_FAR);
}

// The square of a king that one of the giver's captures made and that is still there at the end.
static Squares king_gained(const MoveContext *context, const Combination *combination) {
    Squares king = 0;
    for (int ply = combination->start; ply < combination->end; ply++) {
        Move move = context->moves[ply];
        if ((ply - combination->start) % 2)
            king &= ~move.captured;
        else if (move.captured && (move.crowns || squares_have(king, move.from)))
            king = square_set(move.to);
    }
    return king;
}

// The square on which the opponent is made to crown, if that king must then capture its way out.
static Squares king_drawn_out(const MoveContext *context, const Combination *combination) {
    Squares crowned = 0;
    for (int ply = combination->start + 1; ply < combination->end; ply += 2) {
        Move move = context->moves[ply];
        if (squares_have(crowned, move.from))
            return square_set(move.from);
        crowned |= move.crowns ? square_set(move.to) : 0;
    }
    return 0;
}

// Whether it comes straight after a shot or stroke by the opponent, and is the larger.
static bool answers_a_shot(const MoveContext *context, const Combination *combination) {
    int ply = combination->start - 1;
    while (context_captured(context, ply))
        ply--;
    if (ply < 0 || !offers_a_piece(context, ply) || (combination->start - ply) % 2 == 0)
        return false;
    Combination shot = combination_around(context, ply);
    int balance = combination->takes - combination->gives - (shot.takes - shot.gives);
    bool shot_gained = shot.takes > shot.gives || king_gained(context, &shot);
    return shot.takes >= 2 && shot_gained &&
           (balance > 0 || (balance == 0 && combination->takes >= shot.takes));
}

static void name_shots(const MoveContext *context, const Combination *combination) {
    name_in(context, combination, combination->gives == 1 ? TERM_SHOT : TERM_STROKE, 0);
    Squares king = king_gained(context, combination);
    if (king)
        name_in(context, combination, TERM_KING_SHOT, king);
    Squares drawn_out = king_drawn_out(context, combination);
    if (drawn_out)
        name_in(context, combination, TERM_IN_AND_OUT_SHOT, drawn_out);
    if (answers_a_shot(context, combination))
        name_in(context, combination, TERM_BOOMERANG, 0);
}

static void name_whole(const MoveContext *context, const Combination *combination, bool regained) {
    Position before = context->positions[combination->start];
    int end = combination->end;
    if (combination->takes >= 2)
        name_shots(context, combination);
    if (combination->takes == combination->gives)
        name_in(context, combination, TERM_TRADE, 0);
    if (!regained)
        name_in(context, combination, TERM_SACRIFICE, 0);
    if (position_is_three_kings_to_one(before) && material_lead(before, before.turn) > 0 &&
        material_wins_game(context->rules, context->positions[end], before.turn, DEPTH_FAR))
        name_in(context, combination, TERM_TRAP, 0);
    if (regained && combination->gives == 1 && combination->takes == 0 && end < context->count) {
        Squares squeezed =
            squeeze_targets(context->rules, context->positions[end], context->moves[end]);
        Combination with_squeeze = {combination->start, end + 1, 1, 0};
        if (squeezed)
            name_in(context, &with_squeeze, TERM_PITCH_AND_SQUEEZE, squeezed);
    }
}

// The man that the reply draws off, if a later jump turns a corner on its square.
static Squares elbow_drawn_off(const MoveContext *context, const Combination *combination) {
    int elbow = context->moves[context->focus + 1].from;
    Position position = context->positions[context->focus + 1];
    Squares arms = squares_around(square_set(elbow)) & position_pieces(position, position.turn);
    for (int ply = context->focus + 2; ply < combination->end; ply += 2) {
        if (squares_count(context->moves[ply].captured & arms) < 2)
            continue;
        Route route = route_of(context->rules, context->positions[ply], context->moves[ply]);
        for (int i = 1; i + 1 < route.length; i++) {
            int first = route.victims[i - 1];
            int second = route.victims[i];
            bool right_angle = square_row(first) == square_row(second) ||
                               square_column(first) == square_column(second);
            if (route.squares[i] == elbow && right_angle && squares_have(arms, first) &&
                squares_have(arms, second))
                return square_set(elbow);
        }
    }
    return 0;
}

// The ways of offering a man that is won back at once.
static void name_hits(const MoveContext *context, const Combination *combination) {
    Position before = context->positions[context->focus];
    Move move = context->moves[context->focus];
    Move reply = context->moves[context->focus + 1];
    Squares recaptured = context_captured(context, context->focus + 2);
    if (!recaptured || squares_have(before.kings, move.from))
        return;
    Squares shaft = square_behind(move) & position_pieces(before, before.turn);
    if (!squares_have(reply.captured, move.to)) {
        Route route = route_of(context->rules, context->positions[context->focus + 1], reply);
        Squares prop = square_set(route.victims[0]);
        if (route.squares[1] == move.from && (squares_around(prop) & square_set(reply.from)))
            name_in(context, combination, TERM_UNPROP, prop);
    } else if (shaft) {
        name_in(context, combination, TERM_SPEAR, shaft | square_set(move.from));
        name_in(context, combination, TERM_SPEARHIT, square_set(move.to));
        Squares frame = squares_ahead(square_set(move.to), before.turn);
        if (squares_count(frame & position_men(before, side_other(before.turn))) == 2)
            name_in(context, combination, TERM_WINDOW, square_set(move.to));
    } else if (squares_count(recaptured) >= 2 && squares_have(recaptured, reply.to)) {
        name_in(context, combination, TERM_SIDE_SPEARHIT, square_set(move.to));
    }
}

static void name_offer(const MoveContext *context, const Combination *combination) {
    Position before = context->positions[context->focus];
    Squares given = context_captured(context, context->focus + 1);
    bool plain_trade = combination->gives == 1 && combination->takes == 1 &&
                       combination->end == context->focus + 3;
    Squares already_due =
        given & pieces_attacked_by(context->rules, before, side_other(before.turn));
    if (already_due) {
        name_in(context, combination, TERM_TIME_MOVE, already_due);
        if (combination->takes >= 2)
            name_in(context, combination, TERM_SPARE_MOVE, already_due);
    } else if (!plain_trade) {
        name_in(context, combination, TERM_PITCH, given);
        if (squares_count(given) >= 2)
            name_in(context, combination, TERM_DOUBLE_PITCH, given);
    }
    Squares elbow = elbow_drawn_off(context, combination);
    if (elbow)
        name_in(context, combination, TERM_ELBOW, elbow);
}

void detect_combinations(const MoveContext *context) {
    if (context->offset + context->focus == 0 && context_captured(context, 0)) {
        Combination rest = combination_from(context, 0); // the line opens in mid-exchange
        if (rest.gives == rest.takes)
            name_in(context, &rest, TERM_TRADE, 0);
    }
    if (!offers_a_piece(context, context->focus))
        return;
    Combination combination = combination_around(context, context->focus);
    bool regained = wins_pieces_back(context, &combination);
    if (combination.start == context->focus)
        name_whole(context, &combination, regained);
    name_hits(context, &combination);
    if (regained)
        name_offer(context, &combination);
}
