// Depth-first proof-number search (df-pn). At each position the mover searches the child in which
// his own number is least, until the proof or the disproof number reaches its threshold. The parent
// sets those thresholds, in `select_child`.
#include "proof/search/dfpn.h"

enum {
    // Evaluating a child plays out its captures, which takes room too.
    SPARE_CHILDREN = 24 * MAX_MOVES,
    PATIENCE = 256,         // multiplies the likely loser's threshold
    LOSER_MARGIN = 3,       // he leaves a move once it exceeds the next by this multiple
    ATTACKER_BENEFIT = 8,   // divides the attacker's number when the likely winner is picked
    DEFENDER_BENEFIT = 256, // the same for the defender's
    LEAST_SHARED_WORK = 64,
    MOST_GAP = 8 * PN_ONE,
    WIDENING = 2 * PN_ONE // a move is made once the best so far costs these doublings, and its gap
};

typedef struct {
    DfpnChild *self;
    int ply;
    ProofNumber thresholds[2]; // by Side
    ProofNumbers numbers;
    DfpnChild *children;
    int count; // of the children made so far
    int move_count;
    uint32_t rests_on; // the oldest assumption that any child needs
    bool ends_run;     // it is to be won again by a move that ends its run
} DfpnNode;

static void dfpn(DfpnThread *thread, DfpnChild *self, const ProofNumber thresholds[2], int ply);

static bool is_assumed_held(DfpnThread *thread, DfpnChild *child) {
    if (!child->in_run || child->counted || child->capturing || numbers_are_solved(&child->numbers))
        return false;
    child->rests_on = assumptions_find(&thread->assumptions, child->key);
    if (child->rests_on != NO_ASSUMPTION)
        child->numbers = numbers_solved(side_other(thread->prover->attacker), 1, 0);
    return child->rests_on != NO_ASSUMPTION;
}

static void note_assumption(DfpnNode *node, const DfpnChild *child) {
    if (child->rests_on < node->rests_on)
        node->rests_on = child->rests_on;
}

// Enhanced transposition cut-off: a move into a position that the defender already holds costs the
// proof nothing more, however unlikely it is. False if there is none.
static bool prefer_transposition(const Prover *prover, Position position, const MoveList *moves,
                                 int *gaps) {
    for (int i = 0; i < moves->count; i++) {
        ProofNumbers numbers;
        uint64_t key = prover_key(prover, position_after(position, moves->moves[i]));
        if (!node_table_find(prover->table, key, &numbers) || numbers.pn[position.turn] != 0)
            continue;
        for (int other = 0; other < moves->count; other++)
            gaps[other] = other == i ? 0 : MOST_GAP;
        return true;
    }
    return false;
}

// The likeliest move comes first. Where all will be needed, the network is not asked.
static void rank_moves(DfpnThread *thread, DfpnNode *node, const MoveList *moves) {
    Position position = node->self->position;
    int gaps[MAX_MOVES];
    bool ranked =
        thread->mode.is_narrow && !node->self->capturing && moves->count > 1 &&
        node->self->numbers.pn[position.turn] < pn_of_doublings(WIDENING + MOST_GAP + 4 * PN_ONE);
    bool defending = position.turn != thread->prover->attacker;
    if (ranked && !(defending && prefer_transposition(thread->prover, position, moves, gaps)))
        dfpn_rank(thread, position, moves, gaps);
    for (int i = 0; i < moves->count; i++) {
        int gap = ranked ? min_int(gaps[i], MOST_GAP) : 0;
        int at = i;
        for (; at > 0 && node->children[at - 1].gap > gap; at--) {
            node->children[at].move = node->children[at - 1].move;
            node->children[at].gap = node->children[at - 1].gap;
        }
        node->children[at].move = moves->moves[i];
        node->children[at].gap = (uint16_t)gap;
    }
}

static void make_child(DfpnThread *thread, DfpnNode *node, DfpnChild *child) {
    *child = child_after(thread, node->self, child->move);
    child->drawn |= node->ends_run && child->in_run;
    bool known = child_look_up(thread, child);
    if (is_assumed_held(thread, child))
        note_assumption(node, child);
    else if (!known)
        child->numbers = dfpn_estimate(thread, child->position);
}

// Work in one child, or by another thread, may have reached the others.
static void refresh(DfpnThread *thread, DfpnNode *node) {
    for (DfpnChild *child = node->children; child < node->children + node->count; child++) {
        if (child->capturing || numbers_are_solved(&child->numbers))
            continue;
        child_find(thread->prover, child);
        if (is_assumed_held(thread, child))
            note_assumption(node, child);
    }
}

// What follows a king's step depends on the path, so it is made again. A gap in the table is
// filled only by searching, whatever is remembered.
static void open_node(DfpnThread *thread, DfpnNode *node) {
    node->children = thread->children + thread->child_count;
    bool remembered =
        !thread->prover->gap && expansions_load(&thread->expansions, node->self->key,
                                                node->children, &node->count, &node->move_count);
    if (!remembered) {
        MoveList moves;
        moves_generate(thread->prover->options.rules, node->self->position, &moves);
        node->move_count = moves.count;
        rank_moves(thread, node, &moves);
    }
    thread->child_count += (size_t)node->move_count;
    for (DfpnChild *child = node->children; child < node->children + node->count; child++)
        if (child->by_king_step)
            make_child(thread, node, child);
    refresh(thread, node);
}

// Progressive widening: a move is made only once the best so far looks dear enough for its chance
// of being better to pay for it. A position is never given up with a move unmade.
static void widen(DfpnThread *thread, DfpnNode *node) {
    Side mover = node->self->position.turn;
    ProofNumber least = PN_INFINITE;
    for (int i = 0; i < node->count; i++)
        least = pn_min(least, node->children[i].numbers.pn[mover]);
    while (node->count < node->move_count &&
           least > (thread->mode.is_narrow
                        ? pn_of_doublings(WIDENING + node->children[node->count].gap)
                        : 0)) {
        DfpnChild *child = &node->children[node->count++];
        make_child(thread, node, child);
        least = pn_min(least, child->numbers.pn[mover]);
    }
}

static _Atomic uint8_t *busy_count(const DfpnThread *thread, const DfpnChild *child) {
    return &thread->prover->busy[child->key % BUSY_SLOTS];
}

// How many doublings dearer a child is to look than it is, for having other threads in it. Where
// the mover looks like failing, all its children will be needed, so threads keep well apart.
static int bias(const DfpnThread *thread, const DfpnNode *node, int index) {
    if (thread->prover->options.threads == 1)
        return 0;
    Side mover = node->self->position.turn;
    bool failing = node->numbers.pn[mover] > node->numbers.pn[side_other(mover)];
    int others =
        atomic_load_explicit(busy_count(thread, &node->children[index]), memory_order_relaxed);
    return min_int(others * (failing ? 4 : 0), 8);
}

static bool is_past_thresholds(const DfpnNode *node) {
    const ProofNumber *pn = node->numbers.pn;
    return pn[BLACK] >= node->thresholds[BLACK] || pn[WHITE] >= node->thresholds[WHITE];
}

// Chooses the most-proving child, and sets its proof-number thresholds.
static DfpnChild *select_child(const DfpnThread *thread, const DfpnNode *node,
                               ProofNumber thresholds[2]) {
    Side mover = node->self->position.turn;
    Side other = side_other(mover);
    DfpnChild *best = node->children;
    int best_bias = 0;
    ProofNumber least = UINT64_MAX;
    ProofNumber second = UINT64_MAX;
    for (int i = 0; i < node->count; i++) {
        DfpnChild *child = &node->children[i];
        if (numbers_are_solved(&child->numbers))
            continue;
        int doublings = bias(thread, node, i);
        ProofNumber number = child->numbers.pn[mover] << doublings;
        second = pn_min(second, pn_max(least, number));
        if (number < least) {
            least = number;
            best = child;
            best_bias = doublings;
        }
    }
    // Staying until the child is well past the next saves coming and going.
    second = pn_min(second >> best_bias, PN_MAX);
    ProofNumber margin = second / (ProofNumber)thread->mode.epsilon_inverse + 1;
    if (mover != thread->favourite && thread->mode.is_narrow)
        margin += LOSER_MARGIN * second;
    thresholds[mover] = pn_min(node->thresholds[mover], second + margin);
    // To keep away from another thread, a child may be chosen that is past this threshold already.
    // It must then change, or it would be chosen for ever.
    if (!is_past_thresholds(node))
        thresholds[mover] = pn_max(thresholds[mover], best->numbers.pn[mover] + 1);
    ProofNumber now = node->numbers.pn[other];
    thresholds[other] =
        best->numbers.pn[other] + (node->thresholds[other] - pn_min(now, node->thresholds[other]));
    // The likely loser's number grows whatever he does, so that is no reason to turn back soon.
    if (mover == thread->favourite)
        thresholds[other] = pn_min(thresholds[other] * PATIENCE, PN_INFINITE);
    return best;
}

static void poll_and_unwind(DfpnThread *thread, int ply) {
    dfpn_poll(thread);
    Prover *prover = thread->prover;
    if (atomic_load(&prover->pausing))
        thread->unwind_to = 0;
    for (int i = prover->gap != NULL;
         prover->options.threads > 1 && i <= ply && i < thread->unwind_to; i++) {
        ProofNumbers numbers;
        if (node_table_find(prover->table, thread->path[i], &numbers) &&
            numbers_are_solved(&numbers))
            thread->unwind_to = i;
    }
}

static void visit(DfpnThread *thread, const DfpnNode *node, DfpnChild *child,
                  const ProofNumber thresholds[2]) {
    bool shared = thread->prover->options.threads > 1 && node->numbers.weight >= LEAST_SHARED_WORK;
    if (shared)
        atomic_fetch_add_explicit(busy_count(thread, child), 1, memory_order_relaxed);
    dfpn(thread, child, thresholds, node->ply + 1);
    if (shared)
        atomic_fetch_sub_explicit(busy_count(thread, child), 1, memory_order_relaxed);
    if (thread->unwind_to == node->ply + 1)
        thread->unwind_to = PROOF_MAX_PLY;
}

// A hard win in an ending looks at first no easier than holding it, so there the attacker has the
// benefit of the doubt. In a level game the defender has it, since a draw is the dearer to prove.
static Side favourite(const DfpnThread *thread, const ProofNumbers *numbers) {
    Side attacker = thread->prover->attacker;
    Side defender = side_other(attacker);
    ProofNumber win = numbers->pn[attacker] / (thread->mode.is_narrow ? 1 : ATTACKER_BENEFIT);
    ProofNumber hold =
        numbers->pn[defender] / (thread->prover->expects_hold ? DEFENDER_BENEFIT : 1);
    return win < hold ? attacker : defender;
}

static void search_node(DfpnThread *thread, DfpnNode *node) {
    Side mover = node->self->position.turn;
    ProofNumbers *numbers = &node->numbers;
    uint64_t start = thread->nodes;
    ProofNumber earlier_work = numbers->weight;
    open_node(thread, node);
    // In a graph with cycles the numbers can rise with nothing new being tried, unless every
    // descent goes on until it reaches a new position.
    bool must_go_on = earlier_work > 0 || node->count > 0 || node->self->capturing;
    for (;; must_go_on = false) {
        widen(thread, node);
        *numbers = children_combine(node->children, node->count, mover, thread->prover->attacker);
        if (numbers_are_solved(numbers))
            return;
        if (node->ply == 0)
            thread->favourite = favourite(thread, numbers);
        if (node->self->in_run)
            numbers_add_king_step_penalty(numbers, thread->prover->attacker,
                                          thread->mode.king_step_penalty);
        numbers->weight = pn_sum(earlier_work, thread->nodes - start);
        if (thread->nodes >= thread->next_poll)
            poll_and_unwind(thread, node->ply);
        if (node->ply >= thread->unwind_to || (!must_go_on && is_past_thresholds(node)))
            return;
        ProofNumber thresholds[2];
        DfpnChild *next = select_child(thread, node, thresholds);
        visit(thread, node, next, thresholds);
        note_assumption(node, next);
        refresh(thread, node);
    }
}

// Publishes what holds whatever the path, and forgets what rested on a position that is not held.
static void conclude(DfpnThread *thread, DfpnNode *node, uint32_t place) {
    Prover *prover = thread->prover;
    ProofNumbers *numbers = &node->numbers;
    bool held = numbers->pn[side_other(prover->attacker)] == 0;
    node->self->numbers = *numbers;
    if (held && node->rests_on < place) {
        node->self->rests_on = node->rests_on;
        return;
    }
    bool batch = held && thread->assumptions.stack.count > place + 1;
    if (batch)
        lock_acquire(prover->table->batch);
    while (thread->assumptions.stack.count > place) {
        uint64_t key = assumptions_pop(&thread->assumptions);
        if (held || key == node->self->key)
            node->self->numbers = dfpn_store(thread, key, *numbers);
    }
    if (batch)
        lock_release(prover->table->batch);
    // A win, or a hold that needs no limit, is of use at other counts too.
    bool general = held ? numbers->height == HELD_BY_STRATEGY : numbers_are_solved(numbers);
    DfpnChild *self = node->self;
    if (self->counted && !self->capturing)
        self->numbers = dfpn_store(thread, general ? self->key : child_counted_key(self), *numbers);
}

static void reuse_win(DfpnThread *thread, const DfpnChild *won) {
    Prover *prover = thread->prover;
    formations_add(&prover->formations, won->position, prover->attacker);
    dfpn_propagate_win(thread, won->position, won->numbers);
}

static bool has_room(DfpnThread *thread, int ply) {
    int most_plies = thread->prover->budget->plies;
    if (most_plies > 0 && ply >= most_plies)
        prover_halt(thread->prover, STOP_LIMIT);
    return ply < (most_plies > 0 ? most_plies : PROOF_MAX_PLY) &&
           thread->child_count + SPARE_CHILDREN < MOST_CHILDREN;
}

static void dfpn(DfpnThread *thread, DfpnChild *self, const ProofNumber thresholds[2], int ply) {
    DfpnNode node = {self, ply, {thresholds[BLACK], thresholds[WHITE]}, .rests_on = NO_ASSUMPTION};
    if (!self->capturing && child_find(thread->prover, self)) {
        node.numbers = self->numbers;
        if (numbers_are_solved(&node.numbers) && (ply > 0 || !thread->prover->gap))
            return;
        // The rest of a won position's run is never given up without it.
        node.ends_run = node.numbers.pn[thread->prover->attacker] == 0;
    }
    uint32_t place = (uint32_t)thread->assumptions.stack.count;
    if (!has_room(thread, ply) || (!self->capturing && !self->counted &&
                                   !assumptions_push(&thread->assumptions, self->key))) {
        for (int side = 0; side < 2; side++)
            self->numbers.pn[side] = pn_sum(self->numbers.pn[side], self->numbers.pn[side]);
        thread->nodes++;
        return;
    }
    size_t child_count = thread->child_count;
    thread->path[ply] = self->counted ? child_counted_key(self) : self->key;
    search_node(thread, &node);
    if (!numbers_are_solved(&node.numbers))
        expansions_save(&thread->expansions, self->key, node.children, node.count, node.move_count);
    thread->child_count = child_count;
    conclude(thread, &node, place);
    if (self->capturing || self->numbers.pn[thread->prover->attacker] != 0)
        return;
    if (thread->mode.reuses_wins)
        reuse_win(thread, self);
    // At the start of a run, the win may prove too slow.
    if (!self->in_run && self->king_plies + self->numbers.height >= thread->prover->most_king_plies)
        child_find(thread->prover, self);
}

void dfpn_run(DfpnThread *thread) {
    static const ProofNumber no_thresholds[2] = {PN_INFINITE, PN_INFINITE};
    Prover *prover = thread->prover;
    dfpn_poll(thread);
    DfpnChild root = child_at_root(thread);
    while (!numbers_are_solved(&root.numbers) && !atomic_load(&prover->pausing)) {
        thread->unwind_to = PROOF_MAX_PLY;
        dfpn(thread, &root, no_thresholds, 0);
    }
    thread->root_numbers = root.numbers;
    atomic_store(&prover->pausing, true);
    dfpn_poll(thread);
}
