#include "match/referee.h"

#include <math.h>
#include <stdio.h>

enum { LEVEL_FROM_PLY = 50, LEVEL_PLIES = 16 };
static const double level_score = 0.1; // in men
static const double flag_margin = 0.1; // seconds by which a clock may be overstepped

typedef struct {
    Game *game;
    Contestant *const *sides;
    const Adjudication *adjudication;
    Outcome *outcome;
    HubLimits limits[2];
    int level_plies; // in a row, not counting forced moves
} Referee;

static bool declare(Referee *referee, Result result, Ending ending, const char *who,
                    const char *why) {
    Outcome *outcome = referee->outcome;
    outcome->result = result;
    outcome->ending = ending;
    snprintf(outcome->reason, sizeof outcome->reason, "%s %s", who, why);
    // It may quote what an engine wrote.
    for (char *at = outcome->reason; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = '?';
    return true;
}

static bool ended_by_rules(Referee *referee) {
    const Game *game = referee->game;
    Result result = game_result(game);
    if (result == RESULT_DRAW)
        return declare(referee, result, ENDED_BY_RULES, "Drawn by",
                       draw_reason_text(game_draw_reason(game)));
    return result != RESULT_NONE &&
           declare(referee, result, ENDED_BY_RULES, side_name(game->position.turn), "has no move");
}

static bool ended_by_tables(Referee *referee) {
    const Game *game = referee->game;
    Tables *tables = referee->adjudication->tables;
    if (!tables || position_piece_count(game->position) > tables_pieces(tables))
        return false;
    Verdict verdict = tables_probe(tables, game->position, game->counts).verdict;
    if (verdict == VERDICT_DRAW)
        return declare(referee, RESULT_DRAW, ENDED_BY_ADJUDICATION, "Drawn", "by the tables");
    // The short limits of the other draw rules void many of the tables' wins.
    if (verdict == VERDICT_UNKNOWN || game->rules->draws != DRAWS_POOL)
        return false;
    Side winner = verdict == VERDICT_WIN ? game->position.turn : side_other(game->position.turn);
    return declare(referee, result_win_for(winner), ENDED_BY_ADJUDICATION, side_name(winner),
                   "wins by the tables");
}

static bool ended_as_level(Referee *referee) {
    return referee->adjudication->level_games && referee->level_plies >= LEVEL_PLIES &&
           referee->game->history.count >= LEVEL_FROM_PLY &&
           declare(referee, RESULT_DRAW, ENDED_BY_ADJUDICATION, "Drawn", "by both engines' scores");
}

// False if the flag has fallen.
static bool run_clock(HubLimits *clock, const HubLimits *full, double seconds) {
    if (!clock->on_clock)
        return true;
    double left = clock->time + clock->increment - seconds;
    clock->time = fmax(left, 0);
    if (clock->moves && --clock->moves == 0) {
        clock->moves = full->moves;
        clock->time += full->time;
    }
    return left >= -flag_margin;
}

static void note_answer(Referee *referee, const Answer *answer) {
    MoveList legal;
    game_moves(referee->game, &legal);
    if (legal.count == 1)
        return;
    Effort *effort = &referee->outcome->effort[referee->game->position.turn];
    effort->moves++;
    effort->seconds += answer->seconds;
    effort->nodes += answer->nodes;
    effort->depth += answer->depth;
    bool level = answer->has_score && fabs(answer->score) <= level_score;
    referee->level_plies = level ? referee->level_plies + 1 : 0;
}

static Conduct play_move(Referee *referee, Side side, Error *error) {
    Contestant *mover = referee->sides[side];
    Answer answer;
    Conduct conduct = contestant_move(mover, referee->game, &referee->limits[side], &answer, error);
    if (conduct != CONDUCT_GOOD)
        return conduct;
    if (!run_clock(&referee->limits[side], &mover->entrant->limits, answer.seconds)) {
        error_set(error, ERROR_INPUT, "ran out of time");
        return CONDUCT_FORFEIT;
    }
    note_answer(referee, &answer);
    return game_play(referee->game, answer.move, error) ? CONDUCT_GOOD : CONDUCT_ABANDON;
}

static bool end_by_conduct(Referee *referee, Side side, Conduct conduct, Error *error) {
    if (conduct == CONDUCT_FORFEIT)
        return declare(referee, result_win_for(side_other(side)), ENDED_BY_FORFEIT, side_name(side),
                       error->message);
    if (error->kind != ERROR_CANCELLED)
        error_prefix(error, "%s", referee->sides[side]->entrant->command);
    return false;
}

bool referee_game(Game *game, Contestant *const sides[2], const Adjudication *adjudication,
                  uint64_t seed, Outcome *outcome, Error *error) {
    *outcome = (Outcome){0};
    Referee referee = {
        .game = game, .sides = sides, .adjudication = adjudication, .outcome = outcome};
    for (Side side = BLACK; side <= WHITE; side++) {
        referee.limits[side] = sides[side]->entrant->limits;
        Conduct conduct = contestant_new_game(sides[side], mix64(2 * seed + side), error);
        if (conduct != CONDUCT_GOOD)
            return end_by_conduct(&referee, side, conduct, error);
    }
    while (!ended_by_rules(&referee) && !ended_by_tables(&referee) && !ended_as_level(&referee)) {
        Side side = game->position.turn;
        Conduct conduct = play_move(&referee, side, error);
        if (conduct != CONDUCT_GOOD)
            return end_by_conduct(&referee, side, conduct, error);
    }
    return true;
}
