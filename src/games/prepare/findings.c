// Habits, weaknesses and a level, from the record and the reviews.
#include "games/prepare/preparation.h"

#include "base/number.h"

#include <stdlib.h>

enum {
    HABIT_SHARE = 3,    // he plays a habit in at least one game in this many
    OPENING_PLIES = 20, // a slip this early is one that he can be led back to
    USUAL_LEVEL = 6,
    USUAL_CHOICES = 10 // at that level, which are counted in, so that one game proves little
};

// The edge that each playing level gives away in a move, smoothed from `bench_prepare levels`.
static const double level_losses[STRONGEST_OPPONENT] = {17, 12, 10, 8.5, 7, 5.1, 3.3, 1.9, 0.7};

static int compare_findings(const void *first_finding, const void *second_finding) {
    const Finding *first = first_finding, *second = second_finding;
    if (first->weight != second->weight)
        return first->weight < second->weight ? 1 : -1;
    if (first->index != second->index)
        return first->index - second->index;
    return (first->game > second->game) - (first->game < second->game);
}

static void sort_findings(Findings *findings) {
    if (findings->count)
        qsort(findings->items, findings->count, sizeof(Finding), compare_findings);
}

bool find_habits(Preparation *preparation) {
    const PlayerRecord *record = &preparation->record;
    for (size_t i = 0; i < record->positions.count; i++) {
        const RecordedPosition *place = &record->positions.items[i];
        for (int next = place->has_choice ? place->first_move : -1; next >= 0;
             next = record->moves.items[next].next) {
            const RecordedMove *move = &record->moves.items[next];
            Finding habit = {&preparation->games.items[move->game],
                             move->index,
                             move->games,
                             place->games,
                             move->results,
                             .weight = move->games};
            if (move->games >= LEAST_HABIT && move->games * HABIT_SHARE >= place->games &&
                !ARRAY_PUSH(&preparation->habits, habit))
                return false;
        }
    }
    sort_findings(&preparation->habits);
    return true;
}

// `seen` has the position after each slip that is listed.
static bool add_position(Preparation *preparation, PositionMap *seen, const PlayedGame *game,
                         const Slip *slip) {
    Position position = played_position(game, slip->index);
    Move move = game->moves.items[slip->index];
    // The record has only the move that a game made at its first visit.
    int games = max_int(record_played(&preparation->record, position, move), 1);
    Finding finding = {game,
                       slip->index,
                       games,
                       record_reached(&preparation->record, position),
                       .slip = slip,
                       .weight = (int64_t)games * games * slip_cost(slip) *
                                 (slip->index < OPENING_PLIES ? 2 : 1)};
    return position_map_add(seen, position_after(position, move), 0) &&
           ARRAY_PUSH(&preparation->slips, finding);
}

typedef struct {
    Finding finding;
    const PlayedGame *last;
} IdeaTally;

static void count_idea(IdeaTally *tally, const PlayedGame *game, const Slip *slip) {
    Finding *idea = &tally->finding;
    idea->games += tally->last != game;
    idea->weight += slip_cost(slip);
    tally->last = game;
    if (!idea->slip || slip_cost(slip) > slip_cost(idea->slip)) {
        idea->game = game;
        idea->index = slip->index;
        idea->slip = slip;
    }
}

static int level_of(Accuracy accuracy) {
    double loss = (accuracy.edge_lost + USUAL_CHOICES * level_losses[USUAL_LEVEL - FIRST_LEVEL]) /
                  (accuracy.choices + USUAL_CHOICES);
    int level = FIRST_LEVEL;
    while (level < STRONGEST_OPPONENT &&
           loss * loss < level_losses[level - FIRST_LEVEL] * level_losses[level + 1 - FIRST_LEVEL])
        level++;
    return level;
}

bool find_weaknesses(Preparation *preparation, size_t count) {
    Side side = preparation->record.side;
    IdeaTally tallies[2 * CAUSE_COUNT] = {0};
    Accuracy accuracy = {0};
    PositionMap seen = {0};
    bool going = true;
    preparation->slips.count = preparation->ideas.count = 0;
    for (size_t i = 0; i < count; i++) {
        const PlayedGame *game = &preparation->games.items[i];
        accuracy.choices += game->accuracy[side].choices;
        accuracy.edge_lost += game->accuracy[side].edge_lost;
        for (size_t j = 0; j < game->slips.count; j++) {
            const Slip *slip = &game->slips.items[j];
            if (played_position(game, slip->index).turn != side)
                continue;
            // A slip that he repeats is a habit, and counts once against his level.
            if (position_map_find(&seen, played_position(game, slip->index + 1)))
                accuracy_add(&accuracy, slip, -1);
            else
                going = going && add_position(preparation, &seen, game, slip);
            if (slip->cause)
                count_idea(&tallies[2 * slip->cause + slip->missed], game, slip);
        }
    }
    position_map_free(&seen);
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        Finding idea = tallies[i].finding;
        idea.out_of = (int)count;
        idea.is_idea = true;
        going = going && (idea.games < LEAST_HABIT || ARRAY_PUSH(&preparation->ideas, idea));
    }
    sort_findings(&preparation->slips);
    sort_findings(&preparation->ideas);
    preparation->reviewed = (int)count;
    preparation->level = preparation->plan.level ? preparation->plan.level : level_of(accuracy);
    return going;
}
