// Retrograde steps. Kings reach one position by many roads, and the descent would learn that it is
// won only by going down each. A king's step can be taken back, so the news is carried up them.
#include "proof/search/searcher.h"

enum { MOST_STEPS_BACK = 64 };

static void spread(Searcher *searcher, Position position, Outlook won, int steps);

// The outlook of a position with no capture due, from its branches as they stand now.
static Outlook reassess(Searcher *searcher, Position position) {
    MoveList moves;
    moves_generate_steps(position, &moves);
    Branch *branches = searcher->branches + searcher->branch_count;
    searcher->branch_count += (size_t)moves.count;
    for (int i = 0; i < moves.count; i++)
        branches[i] = branch_after(searcher, position, moves.moves[i]);
    for (int i = 0; i < moves.count; i++)
        branch_assess(searcher, &branches[i]);
    searcher->branch_count -= (size_t)moves.count;
    return branches_combine(branches, moves.count, position.turn);
}

// The news goes further only through positions that the search has met, or it would fill the table
// with wins that no proof needs.
static void tell(Searcher *searcher, Position before, Outlook won, int steps) {
    Prover *prover = searcher->prover;
    Side attacker = prover->attacker;
    uint64_t key = prover_key(prover, before);
    Outlook old = {0};
    bool met = node_table_find(prover->table, key, &old);
    searcher->nodes++;
    if (met ? outlook_is_settled(&old) : before.turn != attacker)
        return;
    Outlook now = before.turn == attacker
                      ? outlook_settled(attacker, effort_sum(won.weight, 1), won.height + 1)
                      : reassess(searcher, before);
    if (!outlook_is_settled(&now)) {
        outlook_charge_for_wandering(&now, attacker, searcher->manner.toll);
        now.weight = old.weight;
        if (now.efforts[attacker] >= old.efforts[attacker])
            return;
    }
    now = searcher_store(searcher, key, now);
    if (met && now.efforts[attacker] == 0 && steps < MOST_STEPS_BACK)
        spread(searcher, before, now, steps + 1);
}

static bool must_pause(Searcher *searcher) {
    if (searcher->nodes >= searcher->next_poll)
        searcher_poll(searcher);
    return atomic_load_explicit(&searcher->prover->pausing, memory_order_relaxed);
}

static void spread(Searcher *searcher, Position position, Outlook won, int steps) {
    Position passed = position_passed(position);
    Squares empty = ~position_occupied(position);
    for (Squares kings = position_kings(passed, passed.turn); kings;) {
        int king = squares_pop(&kings);
        for (Squares reach = squares_king_reach(king, empty); reach && !must_pause(searcher);) {
            Move back = {0, (uint8_t)king, (uint8_t)squares_pop(&reach), false};
            Position before = position_passed(position_after(passed, back));
            if (!position_can_capture(before, before.turn))
                tell(searcher, before, won, steps);
        }
    }
}

void searcher_spread_win(Searcher *searcher, Position position, Outlook won) {
    spread(searcher, position, won, 0);
}
