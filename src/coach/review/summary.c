// What a coach says about the whole game: its opening, and where it was won and lost.
#include "coach/review/remarks.h"

#include "base/number.h"
#include "coach/terms/material.h"

enum {
    BOOK_WORTH_NAMING = 4, // plies; to leave the book sooner is only to play another opening
    TROUBLE_SCORE = -60,   // from here down, a fault only adds to an earlier one
    LIKELY_LOST_EDGE = -50 // and from here down the game was more likely lost than not
};

static void trail_moves_format(Text *out, const Review *review, int index) {
    const MoveList *moves = &review->trail.moves;
    for (int i = 0; i < moves->count; i++) {
        text_add(out, i == 0 ? "" : i + 1 < moves->count ? ", " : " or ");
        review_move_format(out, review, index, moves->moves[i]);
    }
}

void remark_on_opening(Review *review, const Book *book) {
    int count = 0;
    while (count < (int)review->moves.count && review->moves.items[count].first == 0)
        count++;
    Game game;
    review->failed |= !review_game_at(review, count - 1, &game, NULL) ||
                      !game_play(&game, review->moves.items[count - 1].move, NULL);
    const BookTrail *trail = &review->trail;
    book_follow(book, &game, &review->trail);
    game_free(&game);

    int index = min_int((int)trail->plies, count - 1);
    bool followed = trail->plies >= BOOK_WORTH_NAMING;
    if (!trail->line || (!followed && !trail->opening))
        return;
    Remark *remark = remark_add(review, REMARK_OPENING, index);
    Text *out = &remark->text;
    if (trail->opening)
        text_format(out, "Opening: %s%s.", trail->opening,
                    trail->reversed ? ", with colours reversed" : "");
    const ReviewedMove *reviewed = &review->moves.items[index];
    remark->line = (SearchLine){.length = 1, .moves = {reviewed->move}};
    if (!followed)
        return;
    text_add(out, out->length ? " " : "");
    Voice voice = review_voice(review, index);
    Person mover = person_of(&voice, reviewed->position.turn);
    if ((int)trail->plies == count) {
        text_add(out, "Every move is in the book");
    } else if (trail->moves.count == 0) {
        text_add(out, "The book ends before ");
        review_numbered_format(out, review, index, reviewed->move);
    } else {
        text_format(out, "%s leave%s the book with ", mover.opening, mover.s);
        review_numbered_format(out, review, index, reviewed->move);
        text_add(out, "; it has ");
        trail_moves_format(out, review, index);
        remark->line.moves[0] = trail->moves.moves[0];
    }
    text_format(out, ", as in %s %s.", trail->line->chart->name, trail->line->name);
}

// After the move at `index`.
static int score_for(const Review *review, int index, Side side) {
    const ReviewedMove *reviewed = &review->moves.items[index];
    return reviewed->position.turn == side ? reviewed->played.score : -reviewed->played.score;
}

static Standing standing_for(const Review *review, int index, Side side) {
    return score_standing(score_for(review, index, side));
}

// The side that lost or, in an unfinished game, that stands lost.
static bool find_loser(const Review *review, Side *loser) {
    Standing black = standing_for(review, (int)review->moves.count - 1, BLACK);
    if (review->result == RESULT_NONE) {
        *loser = black == STANDS_LOST ? BLACK : WHITE;
        return black == STANDS_LOST || black == STANDS_WON;
    }
    *loser = review->result == RESULT_WHITE ? BLACK : WHITE;
    return review->result != RESULT_DRAW;
}

// The first of the last run of moves after which the side stands no better than `standing`.
static int run_start(const Review *review, Side side, Standing standing) {
    int index = (int)review->moves.count;
    while (index > 0 && standing_for(review, index - 1, side) <= standing)
        index--;
    return index;
}

// Of the faults after which the game never came back to level, the last that was made in a position
// that could well be held. Failing any that is marked, the greatest slip.
void find_decisive_move(Review *review) {
    Side loser;
    int count = (int)review->moves.count, first = NO_INDEX, greatest_fall = 0;
    if (!find_loser(review, &loser) || standing_for(review, count - 1, loser) != STANDS_LOST)
        return;
    for (int i = run_start(review, loser, STANDS_WORSE); i < count; i++) {
        const ReviewedMove *move = &review->moves.items[i];
        bool marked = mark_is_fault(move->mark);
        if (move->position.turn != loser || !(marked || move->played_out))
            continue;
        int fall = score_edge(move->best.score) - score_edge(move->played.score);
        bool held = move->best.score > TROUBLE_SCORE &&
                    (move->best.verdict == VERDICT_DRAW || !position_is_quiet(move->position) ||
                     material_lead(move->position, loser) >= 0 ||
                     score_standing(move->best.score) >= STANDS_LEVEL);
        if (first == NO_INDEX && score_edge(move->best.score) > LIKELY_LOST_EDGE)
            first = i;
        if (held && (marked || fall > greatest_fall)) {
            review->decisive = i;
            greatest_fall = marked ? 2 * EDGE_CERTAIN : fall;
        }
    }
    if (review->decisive == NO_INDEX)
        review->decisive = first;
    if (review->decisive != NO_INDEX && review->moves.items[review->decisive].mark != MARK_BLUNDER)
        review->moves.items[review->decisive].mark = MARK_MISTAKE;
}

// The reader's losing move, or else his greatest fault that has a cause.
void remark_on_lesson(Review *review) {
    int index = NO_INDEX, greatest = 0;
    Fault worst = {0};
    for (int i = 0; i < (int)review->moves.count; i++) {
        const ReviewedMove *move = &review->moves.items[i];
        int weight = score_edge(move->best.score) - score_edge(move->played.score) +
                     (i == review->decisive) * 2 * EDGE_CERTAIN;
        if ((int)move->position.turn != review->reader || !mark_is_fault(move->mark) ||
            weight <= greatest)
            continue;
        Fault fault = review_fault(review, i);
        if (fault.allowed.kind || fault.missed.kind) {
            index = i;
            greatest = weight;
            worst = fault;
        }
    }
    if (index == NO_INDEX)
        return;
    Remark *remark = remark_add(review, REMARK_LESSON, index);
    const Cause *cause = worst.allowed.kind ? &worst.allowed : &worst.missed;
    remark->line = cause->line;
    remark->term = cause->term;
    text_add(&remark->text, "The lesson of this game is at ");
    review_numbered_format(&remark->text, review, index, review->moves.items[index].move);
    text_add(&remark->text, ". ");
    cause_advice_format(&remark->text, cause, !worst.allowed.kind);
}

// The first move before `end` with which the side let a win go, or NO_INDEX.
static int find_missed_win(const Review *review, Side side, int end) {
    for (int i = 0; i < end; i++) {
        const ReviewedMove *reviewed = &review->moves.items[i];
        if (reviewed->position.turn == side && reviewed->mark == MARK_BLUNDER &&
            score_standing(reviewed->best.score) == STANDS_WON)
            return i;
    }
    return NO_INDEX;
}

// It is backed by the line of an earlier remark of `kind` on that move, or else by the move alone.
static Text *outcome_add(Review *review, int index, RemarkKind kind) {
    Remark *outcome = remark_add(review, REMARK_OUTCOME, index);

    outcome->line = (SearchLine){.length = 1, .moves = {review->moves.items[index].move}};
    for (size_t i = 0; i + 1 < review->remarks.count; i++)
        if (review->remarks.items[i].index == index && review->remarks.items[i].kind == kind)
            outcome->line = review->remarks.items[i].line;
    return &outcome->text;
}

static void remark_on_missed_win(Review *review, Side side, int end, bool won) {
    int index = find_missed_win(review, side, end);
    if (index == NO_INDEX)
        return;
    Text *out = outcome_add(review, index, REMARK_BETTER);
    bool sure = review->moves.items[index].best.verdict == VERDICT_WIN;
    Voice voice = review_voice(review, index);
    text_format(out, "%s missed %s%s win at ", person_of(&voice, side).opening,
                won ? "an earlier" : "a",
                sure  ? ""
                : won ? " chance to"
                      : " likely");
    review_numbered_format(out, review, index, review->moves.items[index].move);
    text_add_char(out, '.');
}

static void remark_on_loss(Review *review, Side loser) {
    int count = (int)review->moves.count;
    int slide = run_start(review, loser, STANDS_LOST);
    int index = review->decisive != NO_INDEX ? review->decisive : min_int(slide, count - 1);
    Text *out = outcome_add(review, index, REMARK_MISTAKE);
    Voice voice = review_voice(review, index);
    Person person = person_of(&voice, loser);
    const ReviewedMove *move = &review->moves.items[index];
    const char *was = slide < count && review->moves.items[slide].played.verdict != VERDICT_UNKNOWN
                          ? person.was
                          : "looked";
    if (review->decisive != NO_INDEX) {
        bool at_once = score_standing(move->played.score) == STANDS_LOST;
        text_format(out, at_once ? "%s lost the game with " : "%s never recovered from ",
                    person.opening);
        review_numbered_format(out, review, index, move->move);
        if (!at_once)
            text_format(out, ", and %s lost by move %d", was, review_ply(review, slide) / 2 + 1);
        text_add_char(out, '.');
    } else if (slide == count) {
        text_format(out, "%s lost, but this search finds no sure loss in the final position.",
                    person.opening);
    } else if (slide == 0) {
        text_format(out, "%s %s lost from the start.", person.opening, was);
    } else {
        text_format(out, "%s slipped by small steps, and %s lost after ", person.opening, was);
        review_numbered_format(out, review, index, move->move);
        text_add_char(out, '.');
    }
    remark_on_missed_win(review, side_other(loser), index, true);
}

static void remark_on_open_game(Review *review) {
    int count = (int)review->moves.count;
    size_t remarks = review->remarks.count;
    remark_on_missed_win(review, BLACK, count, false);
    remark_on_missed_win(review, WHITE, count, false);
    if (remarks < review->remarks.count)
        return;
    Text *out = outcome_add(review, count - 1, REMARK_OUTCOME);
    Standing black = standing_for(review, count - 1, BLACK);
    Voice voice = review_voice(review, count - 1);
    Person leader = person_of(&voice, black > STANDS_LEVEL ? BLACK : WHITE);
    if (review->moves.items[count - 1].played.verdict == VERDICT_DRAW)
        text_add(out, "The final position is an exact draw.");
    else if (black == STANDS_LEVEL)
        text_add(out, "The final position is level.");
    else if (black == STANDS_BETTER || black == STANDS_WORSE)
        text_format(out, "%s %s the better game in the final position.", leader.opening,
                    leader.has);
    else
        text_format(out, "The game was drawn, but %s should win the final position.", leader.name);
}

void remark_on_outcome(Review *review) {
    Side loser;
    if (find_loser(review, &loser))
        remark_on_loss(review, loser);
    else
        remark_on_open_game(review);
}
