#include "match/tourney.h"

#include "base/number.h"
#include "base/threads.h"

#include <stdlib.h>

int tourney_engine(const Tourney *tourney, int index, Side side) {
    return (index & 1) ^ (side != tourney->rules->first_mover);
}

bool standing_has(const Standing *standing, int index) {
    return (size_t)index < standing->results.count && standing->results.items[index] != RESULT_NONE;
}

// The first engine's.
static int half_points(const Standing *standing, const Tourney *tourney, int index) {
    Side side = tourney_engine(tourney, index, BLACK) == FIRST_ENGINE ? BLACK : WHITE;
    return (int)result_verdict(standing->results.items[index], side) - VERDICT_LOSS;
}

static void add_effort(Effort *total, const Effort *more) {
    total->moves += more->moves;
    total->seconds += more->seconds;
    total->nodes += more->nodes;
    total->depth += more->depth;
}

bool standing_add(Standing *standing, const Tourney *tourney, int index, const Outcome *outcome,
                  Error *error) {
    while (standing->results.count <= (size_t)index)
        if (!ARRAY_PUSH(&standing->results, RESULT_NONE))
            return error_out_of_memory(error);
    standing->results.items[index] = outcome->result;

    Tally *tally = &standing->tally;
    int scored = half_points(standing, tourney, index);
    tally->losses += scored == 0;
    tally->draws += scored == 1;
    tally->wins += scored == 2;
    if (standing_has(standing, index ^ 1))
        tally->pairs[scored + half_points(standing, tourney, index ^ 1)]++;
    if (outcome->ending == ENDED_BY_FORFEIT)
        standing->forfeits[scored ? SECOND_ENGINE : FIRST_ENGINE]++;
    for (Side side = BLACK; side <= WHITE; side++)
        add_effort(&standing->effort[tourney_engine(tourney, index, side)], &outcome->effort[side]);
    return true;
}

void standing_free(Standing *standing) {
    free(standing->results.items);
    *standing = (Standing){0};
}

// What the workers share, under the lock.
typedef struct {
    const Tourney *tourney;
    Standing *standing;
    Lock *lock;
    int next_index;
    bool failed;
    Error failure;
} Hall;

static bool is_open(const Hall *hall) {
    const Sprt *sprt = hall->tourney->sprt;
    return !hall->failed && (!sprt || sprt_verdict(sprt, &hall->standing->tally) == SPRT_OPEN);
}

static bool report(void *context, const char *task, double done, double total) {
    (void)task, (void)done, (void)total;
    Hall *hall = context;
    lock_acquire(hall->lock);
    bool going =
        is_open(hall) && progress_report(hall->tourney->progress, "Playing",
                                         tally_games(&hall->standing->tally), hall->tourney->games);
    lock_release(hall->lock);
    return going;
}

// The index of a game to play, or -1.
static int claim_game(Hall *hall) {
    lock_acquire(hall->lock);
    while (standing_has(hall->standing, hall->next_index))
        hall->next_index++;
    int index = is_open(hall) && hall->next_index < hall->tourney->games ? hall->next_index++ : -1;
    lock_release(hall->lock);
    return index;
}

// Once the match is decided or has failed, the games still under way do not count.
static void hand_in(Hall *hall, bool played, const FinishedGame *finished, Error *error) {
    const Tourney *tourney = hall->tourney;
    lock_acquire(hall->lock);
    if (is_open(hall) &&
        !(played &&
          standing_add(hall->standing, tourney, finished->index, finished->outcome, error) &&
          tourney->on_game(tourney->context, finished, error))) {
        hall->failed = true;
        hall->failure = *error;
    }
    lock_release(hall->lock);
}

static void play_game(Hall *hall, Contestant engines[2], int index) {
    const Tourney *tourney = hall->tourney;
    Contestant *const sides[2] = {&engines[tourney_engine(tourney, index, BLACK)],
                                  &engines[tourney_engine(tourney, index, WHITE)]};
    const Game *opening = &tourney->openings.items[(size_t)index / 2 % tourney->openings.count];
    Game game = {0};
    Outcome outcome;
    Error error = {0};
    bool played = game_copy(&game, opening, &error) &&
                  referee_game(&game, sides, &tourney->adjudication,
                               mix64(tourney->seed) + (uint64_t)index, &outcome, &error);
    hand_in(hall, played, &(FinishedGame){index, &game, &outcome}, &error);
    game_free(&game);
}

static void play_games(void *context, int worker) {
    (void)worker;
    Hall *hall = context;
    const Tourney *tourney = hall->tourney;
    Progress progress = {report, hall};
    Contestant engines[2];
    for (int i = 0; i < 2; i++)
        engines[i] = (Contestant){.entrant = &tourney->entrants[i],
                                  .rules = tourney->rules,
                                  .grace = tourney->grace,
                                  .progress = &progress};
    for (int index; (index = claim_game(hall)) >= 0;)
        play_game(hall, engines, index);
    for (int i = 0; i < 2; i++)
        contestant_dismiss(&engines[i]);
}

bool tourney_run(const Tourney *tourney, Standing *standing, Error *error) {
    Hall hall = {.tourney = tourney, .standing = standing, .lock = lock_create()};
    if (!hall.lock)
        return error_out_of_memory(error);
    threads_run(min_int(tourney->parallel, tourney->games), play_games, &hall);
    lock_destroy(hall.lock);
    return !hall.failed || error_set(error, hall.failure.kind, "%s", hall.failure.message);
}
