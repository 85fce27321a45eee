// The children of a position in the df-pn search, their numbers, and those that they give it.
#include "proof/search/dfpn.h"

// A run with no more plies left than this is counted from its start.
enum { SHORT_RUN_PLIES = 10 };
// First numbers for a position whose win is too slow.
enum { SLOW_WIN_PROOF = 16, SLOW_WIN_DISPROOF = 1 << 16 };

static DfpnChild child_at(DfpnThread *thread, Position position) {
    const Prover *prover = thread->prover;
    DfpnChild child = {.rests_on = NO_ASSUMPTION};
    while (!is_table_leaf(position, prover->options.pieces, prover->options.even) &&
           position_can_capture(position, position.turn)) {
        MoveList captures;
        moves_generate_captures(prover->options.rules, position, &captures);
        child.capturing = captures.count > 1;
        if (child.capturing)
            break;
        position = position_after(position, captures.moves[0]);
        thread->nodes++;
    }
    child.position = position;
    child.key = prover_key(prover, position);
    child.counted = prover->most_king_plies <= SHORT_RUN_PLIES;
    __builtin_prefetch(node_table_bucket(prover->table, child.key));
    return child;
}

DfpnChild child_after(DfpnThread *thread, const DfpnChild *parent, Move move) {
    const Prover *prover = thread->prover;
    Position after = position_after(parent->position, move);
    DfpnChild child = child_at(thread, after);
    child.move = move;
    thread->nodes++;
    if (move.captured || !squares_have(parent->position.kings, move.from))
        return child;
    child.by_king_step = true;
    child.in_run = position_equal(child.position, after);
    if (child.in_run) {
        child.king_plies = (uint16_t)(parent->king_plies + 1);
        child.counted = parent->counted;
    }
    child.drawn = (parent->counted && parent->king_plies + 1 >= prover->most_king_plies &&
                   position_can_move(after)) ||
                  (prover->has_repeated && game_has_seen_twice(prover->game, after));
    return child;
}

int child_height(const DfpnChild *child, Side attacker) {
    if (child->numbers.pn[attacker] != 0)
        return child->numbers.height;
    return child->in_run ? child->numbers.height + 1 : child->by_king_step;
}

ProofNumbers children_combine(const DfpnChild *children, int count, Side mover, Side attacker) {
    Side other = side_other(mover);
    ProofNumbers all = numbers_solved(other, 1, 0);
    const DfpnChild *proof = NULL; // the smallest that reaches the mover's aim
    int worst_hold = 0;            // any of them may be stored along with this position
    for (const DfpnChild *child = children; child < children + count; child++) {
        const ProofNumbers *numbers = &child->numbers;
        if (numbers->pn[mover] == 0 && (!proof || numbers->weight < proof->numbers.weight))
            proof = child;
        all.pn[mover] = pn_min(all.pn[mover], numbers->pn[mover]);
        all.pn[other] = pn_sum(all.pn[other], numbers->pn[other]);
        all.weight = pn_sum(all.weight, numbers->weight);
        int *height = numbers->pn[attacker] == 0 ? &all.height : &worst_hold;
        *height = max_int(*height, child_height(child, attacker));
    }
    if (proof) {
        all = numbers_solved(mover, pn_sum(proof->numbers.weight, 1),
                             mover == attacker ? child_height(proof, attacker) : worst_hold);
        all.hint = move_hint(proof->move);
        return all;
    }
    if (all.pn[other] != 0)
        return (ProofNumbers){.pn = {all.pn[BLACK], all.pn[WHITE]}};
    return numbers_solved(other, all.weight, mover == attacker ? worst_hold : all.height);
}

// `bounds` are for the side to move.
static ProofNumbers numbers_of_bounds(Prover *prover, VerdictBounds bounds, Side turn) {
    ProofNumbers least = numbers_of_verdict(bounds.at_least, turn, prover->attacker);
    ProofNumbers most = numbers_of_verdict(bounds.at_most, turn, prover->attacker);
    if (least.pn[BLACK] == most.pn[BLACK])
        return least;
    if (!tables_check(prover->options.tables, NULL))
        prover_halt(prover, STOP_DAMAGE);
    return numbers_solved(side_other(prover->attacker), 1, HELD_IN_DOUBT);
}

// The count against a lone king, which can run on into the tables, is left to the checker.
static ProofNumbers numbers_from_tables(Prover *prover, Position position) {
    Counts counts = counts_start(prover->options.rules, position);
    return numbers_of_bounds(
        prover,
        tables_bounds(prover->options.tables, position, counts, prover->game->king_moves_limit),
        position.turn);
}

static ProofNumbers numbers_from_captures(DfpnThread *thread, const DfpnChild *parent) {
    Position position = parent->position;
    MoveList captures;
    moves_generate_captures(thread->prover->options.rules, position, &captures);
    DfpnChild *children = thread->children + thread->child_count;
    thread->child_count += (size_t)captures.count;
    int count = 0;
    for (bool reached = false; !reached && count < captures.count; count++) {
        children[count] = child_after(thread, parent, captures.moves[count]);
        child_evaluate(thread, &children[count]);
        reached = children[count].numbers.pn[position.turn] == 0;
    }
    thread->child_count -= (size_t)captures.count;
    return children_combine(children, count, position.turn, thread->prover->attacker);
}

static void describe(DfpnThread *thread, Position position) {
    const Prover *prover = thread->prover;
    Accumulator *accumulator = &thread->accumulator;
    StaticEvaluation opinion =
        prover->kernel->evaluate(prover->network, accumulator, accumulator, position);
    PnInputs inputs = pn_inputs(position, prover->attacker, opinion, prover->options.pieces);
    pn_accumulate(&thread->pn_accumulator, &prover->pn_network, &inputs);
}

void dfpn_rank(DfpnThread *thread, Position position, const MoveList *moves, int *gaps) {
    describe(thread, position);
    pn_network_rank(&thread->prover->pn_network, &thread->pn_accumulator, position,
                    thread->prover->attacker, moves, gaps);
}

// An aim costs the size of its proof, and more for the risk that there is none.
static ProofNumber first_number(const DfpnMode *mode, int size, int odds, int caution) {
    return pn_of_doublings(max_int(size, 0) * mode->trust / TRUST_ONE +
                           pn_surprise(odds) * caution / 4);
}

ProofNumbers dfpn_estimate(DfpnThread *thread, Position position) {
    Prover *prover = thread->prover;
    const DfpnMode *mode = &thread->mode;
    Side attacker = prover->attacker;
    Side defender = side_other(attacker);
    int outputs[PN_OUTPUTS];
    describe(thread, position);
    pn_network_outputs(&prover->pn_network, &thread->pn_accumulator, outputs);
    ProofNumbers numbers = {0};
    numbers.pn[attacker] =
        first_number(mode, outputs[PN_WIN_SIZE], outputs[PN_ODDS], mode->win_caution);
    numbers.pn[defender] =
        first_number(mode, outputs[PN_HOLD_SIZE], -outputs[PN_ODDS], mode->hold_caution);
    if (mode->reuses_wins && position_kings(position, defender)) {
        ProofNumber record = formations_record(&prover->formations, position, attacker);
        numbers.pn[attacker] = 1 + numbers.pn[attacker] / (record * record * record);
    }
    return numbers;
}

ProofNumbers dfpn_store(DfpnThread *thread, uint64_t key, ProofNumbers numbers) {
    NodeTable *table = thread->prover->table;
    node_table_store(table, key, &numbers, &thread->added);
    if (numbers.pn[thread->prover->attacker] == 0)
        node_table_find(table, key, &numbers);
    return numbers;
}

bool child_find(const Prover *prover, DfpnChild *child) {
    Side attacker = prover->attacker;
    ProofNumbers found;
    bool known = node_table_find(prover->table, child->key, &found);
    bool too_slow = known && found.pn[attacker] == 0 && (child->counted || !child->in_run) &&
                    child->king_plies + found.height >= prover->most_king_plies;
    child->counted |= too_slow;
    if (known && !too_slow && (!child->counted || numbers_are_solved(&found))) {
        child->numbers = found;
        return true;
    }
    if (!child->counted)
        return false;
    if (node_table_find(prover->table, child_counted_key(child), &child->numbers))
        return true;
    if (!too_slow)
        return false;
    // A quicker win is likely, and the more so the fewer plies it has to save.
    ProofNumber excess = (ProofNumber)(child->king_plies + found.height - prover->most_king_plies);
    child->numbers = (ProofNumbers){.pn = {SLOW_WIN_DISPROOF, SLOW_WIN_DISPROOF}};
    child->numbers.pn[attacker] = SLOW_WIN_PROOF * (excess + 1);
    return true;
}

bool child_look_up(DfpnThread *thread, DfpnChild *child) {
    Prover *prover = thread->prover;
    Position position = child->position;
    if (child->drawn)
        child->numbers = numbers_solved(side_other(prover->attacker), 1, HELD_BY_LIMIT);
    else if (child->capturing)
        child->numbers = numbers_from_captures(thread, child);
    else if (is_table_leaf(position, prover->options.pieces, prover->options.even))
        child->numbers = numbers_from_tables(prover, position);
    else if (!position_can_step(position)) // a step that ends the game does not count
        child->numbers = numbers_solved(side_other(position.turn), 1,
                                        position.turn == prover->attacker ? 0 : -1);
    else if (!position_pieces(position, side_other(position.turn)))
        child->numbers = numbers_solved(position.turn, 1, 0);
    else if (!child_find(prover, child)) {
        child->numbers = (ProofNumbers){.pn = {1, 1}};
        return false;
    }
    return true;
}

void child_evaluate(DfpnThread *thread, DfpnChild *child) {
    if (!child_look_up(thread, child) && !thread->exact_only)
        child->numbers = dfpn_estimate(thread, child->position);
}

DfpnChild child_at_root(DfpnThread *thread) {
    Prover *prover = thread->prover;
    const Game *game = prover->game;
    DfpnChild root = child_at(thread, prover->gap ? *prover->gap : game->position);
    if (prover->gap) {
        root.numbers = (ProofNumbers){.pn = {1, 1}};
        return root;
    }
    if (position_equal(root.position, game->position))
        root.king_plies = game->counts.king_plies;
    root.counted = prover->most_king_plies - root.king_plies <= SHORT_RUN_PLIES;
    root.drawn = game_result(game) == RESULT_DRAW;
    child_evaluate(thread, &root);
    bool held = root.numbers.pn[prover->attacker] != 0 && root.numbers.height != HELD_IN_DOUBT;
    if (held || !is_table_leaf(game->position, prover->options.pieces, prover->options.even))
        return root;
    // The tables know what the counts and repetitions so far make of their win.
    Verdict verdict = tables_probe(prover->options.tables, game).verdict;
    root.numbers = numbers_of_bounds(
        prover, verdict ? (VerdictBounds){verdict, verdict} : BOUNDS_NONE, game->position.turn);
    if (root.numbers.pn[prover->attacker] != 0)
        root.numbers.height = max_int(root.numbers.height, HELD_BY_LIMIT);
    return root;
}
