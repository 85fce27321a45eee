// Weighs each move played against the best one.
#include "coach/review/review.h"

#include "base/number.h"
#include "coach/play_out.h"

#include <stdlib.h>
#include <string.h>

// In per cent of edge lost.
enum { LOSS_SUSPECT = 12, LOSS_DUBIOUS = 20, LOSS_MISTAKE = 32, LOSS_BLUNDER = 50 };

enum {
    SECOND_LOOK_EFFORT = 4,
    SECOND_LOOK_DEPTH = 2,

    RUN_UP = 3 // later moves searched first, for what they leave in the hash table
};

typedef struct {
    Review *review;
    Engine *engine;
    SearchRequest first_look; // the limits for each position
    SearchRequest second_look;
    Game game;           // before the move in hand
    SearchResult result; // of the last search
} BackwardPass;

static int edge_lost(const SearchLine *best, const SearchLine *played) {
    return score_edge(best->score) - score_edge(played->score);
}

Mark mistake_mark(const SearchLine *best, const SearchLine *played) {
    if (played->verdict != VERDICT_UNKNOWN && best->verdict > played->verdict)
        return MARK_BLUNDER;
    Standing before = score_standing(best->score);
    Standing after = score_standing(played->score);
    int loss = edge_lost(best, played);
    if (before == STANDS_LOST || after == STANDS_WON || loss < LOSS_DUBIOUS)
        return MARK_NONE;
    if (loss >= LOSS_BLUNDER && (after == STANDS_LOST || before == STANDS_WON))
        return MARK_BLUNDER;
    return loss >= LOSS_MISTAKE ? MARK_MISTAKE : MARK_DUBIOUS;
}

static SearchLine search_for(BackwardPass *pass, const SearchRequest *limits) {
    engine_search(pass->engine, &pass->game, limits, &pass->result);
    return pass->result.lines[0];
}

// For searching some of the moves as deeply as the best was searched, unless that search ended
// early because it had found the end of the game.
static SearchRequest as_deep_as(const ReviewedMove *reviewed, SearchRequest limits) {
    if (!score_is_exact(reviewed->best.score))
        limits.depth = max_int(reviewed->depth, 1);
    limits.nodes *= 2;
    return limits;
}

static void weigh(BackwardPass *pass, const SearchRequest *limits, ReviewedMove *reviewed) {
    reviewed->played = reviewed->best = search_for(pass, limits);
    reviewed->depth = pass->result.depth;
    reviewed->verdict = pass->result.verdict;
    if (move_equal(reviewed->best.moves[0], reviewed->move))
        return;
    reviewed->played =
        search_among(pass->engine, &pass->game, as_deep_as(reviewed, *limits), &reviewed->move, 1);
    if (reviewed->played.score >= reviewed->best.score)
        reviewed->best = reviewed->played;
}

// Whether the move looks bad, or the next position showed something that this search did not see.
static bool needs_second_look(const ReviewedMove *reviewed, const SearchLine *reply) {
    if (reviewed->best.verdict != VERDICT_UNKNOWN && reviewed->played.verdict != VERDICT_UNKNOWN)
        return false;
    int surprise = reply ? score_edge(reviewed->played.score) + score_edge(reply->score) : 0;
    return edge_lost(&reviewed->best, &reviewed->played) >= LOSS_SUSPECT ||
           abs(surprise) >= LOSS_DUBIOUS;
}

static SearchLine variation_before(Move move, const SearchLine *reply) {
    int score = -reply->score;
    if (score_plies(score) >= 0)
        score += score > 0 ? -1 : 1;
    SearchLine variation = {.score = score,
                            .verdict = verdict_opposite(reply->verdict),
                            .length = min_int(reply->length + 1, MAX_SHOWN_PLIES),
                            .moves = {move}};
    memcpy(variation.moves + 1, reply->moves, (size_t)(variation.length - 1) * sizeof(Move));
    return variation;
}

// The best of the moves that were not played; there must be one.
static SearchLine search_others(BackwardPass *pass, const ReviewedMove *reviewed) {
    return search_other_than(pass->engine, &pass->game, as_deep_as(reviewed, pass->first_look),
                             reviewed->move);
}

// The rest of the game shows more than a search can. That may clear a move but never convicts one,
// as its rivals had no such trial. Returns what the position is worth in hindsight.
static SearchLine apply_hindsight(BackwardPass *pass, ReviewedMove *reviewed,
                                  const SearchLine *reply) {
    if (reviewed->played.verdict != VERDICT_UNKNOWN)
        return reviewed->best;
    SearchLine later = variation_before(reviewed->move, reply);
    if (edge_lost(&later, &reviewed->played) >= LOSS_SUSPECT) {
        reviewed->played = later;
        reviewed->best = later.score >= reviewed->best.score ? later : reviewed->best;
    }
    SearchLine rival = reviewed->best;
    if (move_equal(rival.moves[0], reviewed->move)) {
        if (edge_lost(&rival, &later) < LOSS_SUSPECT)
            return later;
        rival = search_others(pass, reviewed);
    }
    return rival.score > later.score ? rival : later;
}

// One move's exact draw or loss is only an opinion of the position, whose verdict is given.
static SearchLine position_value(SearchLine best, Verdict verdict) {
    if (best.verdict != VERDICT_WIN && best.verdict != verdict) {
        best.verdict = VERDICT_UNKNOWN;
        best.score = max_int(best.score, -SCORE_MAX_OPINION);
    }
    return best;
}

// Where the lines show no cause, stronger play by both sides often does.
static void play_out(BackwardPass *pass, ReviewedMove *reviewed) {
    const SearchRequest *efforts[] = {&pass->first_look, &pass->second_look};
    for (size_t i = 0; i < COUNT_OF(efforts); i++) {
        line_play_out(pass->engine, &pass->game, efforts[i], &reviewed->played);
        line_play_out(pass->engine, &pass->game, efforts[i], &reviewed->best);
        if (reviewed->mark != MARK_MISTAKE && reviewed->mark != MARK_BLUNDER)
            return;
        Fault fault =
            fault_find(pass->game.rules, reviewed->position, &reviewed->played, &reviewed->best);
        if (fault.allowed.kind || fault.missed.kind)
            return;
    }
}

// `reply` is the best in the next position, or NULL. Returns the same for this one.
static SearchLine judge_move(BackwardPass *pass, ReviewedMove *reviewed, const SearchLine *reply) {
    if (reviewed->forced && reply) {
        reviewed->played = reviewed->best = variation_before(reviewed->move, reply);
        reviewed->verdict = reviewed->best.verdict;
        return reviewed->best;
    }
    weigh(pass, &pass->first_look, reviewed);
    if (needs_second_look(reviewed, reply))
        weigh(pass, &pass->second_look, reviewed);
    SearchLine outlook = reply ? apply_hindsight(pass, reviewed, reply) : reviewed->best;
    reviewed->mark = mistake_mark(&reviewed->best, &reviewed->played);
    // A small slip may yet turn out to be the one that lost the game.
    reviewed->played_out = reviewed->mark != MARK_NONE ||
                           (edge_lost(&reviewed->best, &reviewed->played) >= LOSS_SUSPECT &&
                            score_standing(reviewed->played.score) < STANDS_LEVEL &&
                            score_standing(reviewed->best.score) > STANDS_LOST);
    if (reviewed->played_out)
        play_out(pass, reviewed);
    return position_value(outlook, reviewed->verdict);
}

// The terms of a move, as the game went on from it.
static Terms terms_in_game(const Review *review, int index) {
    const ReviewedMove *moves = review->moves.items;
    int start = max_int(moves[index].first, index - EXPLAIN_CONTEXT);
    Move line[2 * EXPLAIN_CONTEXT];
    int count = 0;
    for (int i = start; i < min_int((int)review->moves.count, index + EXPLAIN_CONTEXT) &&
                        moves[i].first == moves[index].first;
         i++)
        line[count++] = moves[i].move;
    return explain_move(review->tree.rules, moves[start].position, line, count, index - start);
}

static bool deserves_praise(BackwardPass *pass, const ReviewedMove *reviewed) {
    if (reviewed->forced || !(reviewed->terms & COMBINATION_TERMS) ||
        !move_equal(reviewed->best.moves[0], reviewed->move))
        return false;
    // Shots are always worth a word, but steals and sacrifices that merely hold are routine.
    LineSummary summary = line_summarise(pass->game.rules, reviewed->position, &reviewed->played,
                                         reviewed->position.turn);
    bool wins = score_standing(reviewed->played.score) == STANDS_WON;
    if (!summary.has_idea || summary.idea.ply > 0 ||
        summary.idea.term > (wins ? TERM_SACRIFICE : TERM_SHOT))
        return false;
    SearchLine next = search_others(pass, reviewed);
    Mark mark = mistake_mark(&reviewed->best, &next);
    return mark == MARK_MISTAKE || mark == MARK_BLUNDER;
}

static bool judge_moves(BackwardPass *pass, ThreadPool *pool, int first, int end, Error *error) {
    Review *review = pass->review;
    ReviewedMove *moves = review->moves.items;
    int last = min_int(end + RUN_UP, (int)review->moves.count) - 1;
    SearchLine reply = {0};
    for (int i = last; i >= first; i--) {
        bool has_reply = i < last && moves[i + 1].first == moves[i].first;
        if (has_reply) {
            game_undo(&pass->game);
        } else {
            game_free(&pass->game);
            if (!review_game_at(review, i, &pass->game, error))
                return false;
        }
        if (i >= end) {
            reply = search_for(pass, &pass->first_look);
            reply = position_value(reply, pass->result.verdict);
            continue;
        }
        reply = judge_move(pass, &moves[i], has_reply ? &reply : NULL);
        moves[i].terms = terms_in_game(review, i);
        if (deserves_praise(pass, &moves[i]))
            moves[i].mark = MARK_GOOD;
        pool_advance(pool, 1);
        if (progress_cancelled(&pool->going))
            return error_set(error, ERROR_CANCELLED, "the review was stopped");
    }
    return true;
}

bool review_judge(Review *review, Engine *engine, const SearchRequest *limits, ThreadPool *pool,
                  int first, int end, Error *error) {
    BackwardPass pass = {review, engine, *limits, *limits, .game = {0}};
    pass.first_look.seconds /= 2; // --time covers both looks at a position, and both moves
    pass.second_look.nodes *= SECOND_LOOK_EFFORT;
    if (limits->depth)
        pass.second_look.depth = min_int(limits->depth + SECOND_LOOK_DEPTH, MAX_DEPTH);
    engine_clear(engine);
    bool done = judge_moves(&pass, pool, first, end, error);
    game_free(&pass.game);
    return done;
}
