#include "games/explore.h"

#include "games/internal.h"
#include "games/scan.h"

#include <assert.h>

typedef uint32_t ResultsByRank[MAX_MOVES + 1][RESULT_DRAW + 1];

static void add_counts(GameResults *counts, const uint32_t by_result[RESULT_DRAW + 1]) {
    for (Result result = RESULT_NONE; result <= RESULT_DRAW; result++) {
        counts->games += by_result[result];
        counts->by_result[result] += by_result[result];
    }
}

static void add_moves(Exploration *out, const Rules *rules, Position position,
                      ResultsByRank results) {
    MoveList legal;
    moves_generate(rules, position, &legal);
    add_counts(&out->all, results[0]);
    for (int i = 0; i < legal.count; i++) {
        const uint32_t *played = results[move_rank(&legal, legal.moves[i])];
        size_t before = out->all.games;
        add_counts(&out->all, played);
        int at = 0;
        while (at < out->move_count && !move_equal(out->moves[at].move, legal.moves[i]))
            at++;
        if (out->all.games == before || at == MAX_MOVES)
            continue;
        if (at == out->move_count)
            out->moves[out->move_count++] = (ExploredMove){legal.moves[i], .rules = rules};
        add_counts(&out->moves[at].counts, played);
    }
}

static int most_played_first(const void *first, const void *second) {
    const ExploredMove *ours = first, *theirs = second;
    if (ours->counts.games != theirs->counts.games)
        return ours->counts.games > theirs->counts.games ? -1 : 1;
    return move_order(ours->move) < move_order(theirs->move) ? -1 : 1;
}

bool collection_explore(Collection *collection, const GameFilter *filter, Exploration *out,
                        Error *error) {
    assert(filter->position);
    if (!blocks_begin(&collection->blocks, false, error))
        return false;
    // The legal moves, and so their ranks, depend on the rules.
    ResultsByRank results[RULES_COUNT] = {0};
    GameScan scan = scan_start(&collection->blocks, filter);
    while (scan_next(&scan))
        results[facts_rules(scan.facts)][scan.position.move][facts_result(scan.facts)]++;
    scan_free(&scan);
    out->all = (GameResults){0};
    out->move_count = 0;
    for (int i = 0; i < RULES_COUNT; i++)
        add_moves(out, &rules_all[i], *filter->position, results[i]);
    qsort(out->moves, (size_t)out->move_count, sizeof *out->moves, most_played_first);
    return collection_end_reading(collection, error);
}
