#include "drill/verify.h"

#include "coach/play_out.h"
#include "cooks/safety.h"
#include "drill/endings/grade.h"

enum {

    SECOND_LOOK = 5,               // times the nodes
    SOUND_FALL = SCORE_MAN * 2 / 5 // the most that an answer may give away
};

static const double play_out_effort = 0.25;

// These two search `effort` times as far as usual: a move, and the best but the card's own.
static SearchLine line_of(const Verifier *verifier, Card card, Move move, int effort) {
    Game game = game_start(card.rules, card.position);
    return search_among(verifier->engine, &game, limits_scaled(&verifier->limits, effort), &move,
                        1);
}

static SearchLine best_other(const Verifier *verifier, Card card, int effort) {
    Game game = game_start(card.rules, card.position);
    return search_other_than(verifier->engine, &game, limits_scaled(&verifier->limits, effort),
                             card.move);
}

// A move that is left in doubt gets longer searches still, for a pupil is to learn it or to shun
// it.
static SearchLine safety_of(const Verifier *verifier, Card card, Move move) {
    Game game = game_start(card.rules, card.position);
    uint64_t nodes = 0;
    SearchLine line = safety_search(verifier->engine, &game, &verifier->limits, move, 0, &nodes);
    if (line.score <= LOSING_SCORE || line.score > DOUBTFUL_SCORE)
        return line;
    return line_of(verifier, card, move, SECOND_LOOK * SECOND_LOOK);
}

// The game is lost by the end of the line. The trap is the step with the greatest fall from a move
// that holds, if there is one.
static void find_trap(const Verifier *verifier, DrillLine *line) {
    int marked = line->trap, greatest_fall = 0;
    line->trap = NO_TRAP;
    for (int step = line->count - 1; step >= 0; step--) {
        Card card = drill_line_card(line, step, CARD_AVOID);
        if (!line->steps[step].choice)
            continue;
        SearchLine other = best_other(verifier, card, 1);
        SearchLine own = line_of(verifier, card, card.move, 1);
        if (other.score <= LOSING_SCORE ||
            safety_of(verifier, card, other.moves[0]).score <= DOUBTFUL_SCORE)
            continue;
        bool certain = step == marked || grade_lines(&other, &own).grade == GRADE_LOSES;
        if (certain || line->trap == NO_TRAP || other.score - own.score > greatest_fall) {
            line->trap = step;
            line->escape = other.moves[0];
            greatest_fall = other.score - own.score;
        }
        if (certain)
            break;
    }
    line->count = line->trap + 1;
}

// A pupil's own mistake is always asked. The review's move stands unless another is clearly better.
static void verify_escape(const Verifier *verifier, DrillLine *line) {
    Card card = drill_line_card(line, line->trap, CARD_AVOID);
    SearchLine best = best_other(verifier, card, SECOND_LOOK);
    if (!move_equal(best.moves[0], line->escape) &&
        !verify_answer(verifier, card, best.moves[0], line->escape))
        line->escape = best.moves[0];
}

static void explain_trap(const Verifier *verifier, DrillLine *line) {
    Card card = drill_line_card(line, line->trap, CARD_AVOID);
    SearchLine played = line_of(verifier, card, card.move, 1),
               best = line_of(verifier, card, line->escape, 1);
    SearchRequest limits = limits_scaled(&verifier->limits, play_out_effort);
    Game game = game_start(card.rules, card.position);
    line_play_out(verifier->engine, &game, &limits, &played);
    line_play_out(verifier->engine, &game, &limits, &best);
    game_free(&game);
    line->fault = fault_find(card.rules, card.position, &played, &best);
}

// Going backwards lets the hash table carry bad news to earlier moves.
void verify_line(const Verifier *verifier, DrillLine *line, int first) {
    if (line->source.trusted && line->trap == NO_TRAP)
        return;
    bool lost = line->source.rank == RANK_LOSING || line->trap != NO_TRAP;
    for (int step = line->count - 1; step >= first; step--) {
        Card card;
        if (step != line->trap && drill_line_move_card(line, step, &card) &&
            safety_of(verifier, card, card.move).score <= LOSING_SCORE) {
            line->count = step + 1;
            line->trap = NO_TRAP;
            lost = true;
        }
    }
    if (line->source.mistake && line->trap == 0)
        verify_escape(verifier, line);
    else if (lost)
        find_trap(verifier, line);
    if (line->trap != NO_TRAP)
        explain_trap(verifier, line);
}

bool verify_answer(const Verifier *verifier, Card card, Move expected, Move given) {
    if (card.kind == CARD_AVOID && move_equal(given, card.move))
        return false;
    // With the opponent's pieces gone, no move can spoil the win and none can be searched.
    if (!position_pieces(card.position, side_other(card.position.turn)))
        return true;
    SearchLine wanted = line_of(verifier, card, expected, SECOND_LOOK);
    SearchLine played = line_of(verifier, card, given, SECOND_LOOK);
    if (played.score <= DOUBTFUL_SCORE && played.score < wanted.score)
        return false;
    return grade_lines(&wanted, &played).grade <= GRADE_SOUND &&
           (played.score >= WINNING_SCORE || wanted.score - played.score <= SOUND_FALL ||
            (played.verdict != VERDICT_UNKNOWN && played.verdict == wanted.verdict));
}
