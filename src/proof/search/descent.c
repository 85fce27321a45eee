// Depth-first proof-number search. At each position the mover works on the branch in which its aim
// looks cheapest, until either side's effort passes the limit that the position above has set.
#include "proof/search/searcher.h"

enum {
    // Assessing a branch plays out its captures, which takes room too.
    SPARE_BRANCHES = 24 * MAX_MOVES,
    PATIENCE = 16,
    ATTACKER_BENEFIT = 8,
    LEAST_SHARED_WORK = 64,
    LEAST_BOOK_WORK = 1024
};

typedef struct {
    Branch *self;
    int ply;
    Effort limits[2]; // by Side
    Outlook outlook;
    int suggestion; // the opening book's move, by its place; -1 for none
    Branch *branches;
    int count;
    uint32_t rests_on; // the oldest assumption that any branch needs
} Node;

static void descend(Searcher *searcher, Branch *self, const Effort limits[2], int ply);

static bool is_assumed_held(Searcher *searcher, Branch *branch) {
    if (!branch->by_king_step || branch->capturing || outlook_is_settled(&branch->outlook))
        return false;
    branch->rests_on = assumptions_find(&searcher->assumptions, branch->key);
    if (branch->rests_on != NO_ASSUMPTION)
        branch->outlook = outlook_settled(side_other(searcher->prover->attacker), 1, 0);
    return branch->rests_on != NO_ASSUMPTION;
}

static void note_assumption(Node *node, const Branch *branch) {
    if (branch->rests_on < node->rests_on)
        node->rests_on = branch->rests_on;
}

static void expand(Searcher *searcher, Node *node) {
    Position position = node->self->position;
    MoveList moves;
    moves_generate(searcher->prover->options.rules, position, &moves);
    node->branches = searcher->branches + searcher->branch_count;
    node->count = moves.count;
    searcher->branch_count += (size_t)moves.count;
    for (int i = 0; i < moves.count; i++)
        node->branches[i] = branch_after(searcher, position, moves.moves[i]);
    // Estimates are dear, and none is needed if a branch is known to reach the mover's aim.
    bool known[MAX_MOVES];
    for (int i = 0; i < moves.count; i++) {
        Branch *branch = &node->branches[i];
        known[i] = branch_recall(searcher, branch);
        if (is_assumed_held(searcher, branch)) {
            note_assumption(node, branch);
            known[i] = true;
        }
        if (branch->outlook.efforts[position.turn] == 0) {
            node->branches[0] = *branch;
            node->count = 1;
            return;
        }
    }
    for (int i = 0; i < moves.count; i++)
        if (!known[i])
            node->branches[i].outlook = searcher_estimate(searcher, node->branches[i].position);
}

// Work in one branch, or by another thread, may have reached the others.
static void refresh(Searcher *searcher, Node *node) {
    for (Branch *branch = node->branches; branch < node->branches + node->count; branch++) {
        if (branch->capturing || outlook_is_settled(&branch->outlook))
            continue;
        node_table_find(searcher->prover->table, branch->key, &branch->outlook);
        if (is_assumed_held(searcher, branch))
            note_assumption(node, branch);
    }
}

static _Atomic uint8_t *busy_count(const Searcher *searcher, const Branch *branch) {
    return &searcher->prover->busy[branch->key % BUSY_SLOTS];
}

// How many doublings dearer a branch is to look than it is: for not being the opening book's move,
// and for having other threads in it. Where the mover looks like failing, all its branches will be
// needed, so threads keep well apart.
static int handicap(const Searcher *searcher, const Node *node, int index) {
    int doublings = node->suggestion >= 0 && index != node->suggestion;
    if (searcher->prover->options.threads == 1)
        return doublings;
    Side mover = node->self->position.turn;
    bool failing = node->outlook.efforts[mover] > node->outlook.efforts[side_other(mover)];
    int others =
        atomic_load_explicit(busy_count(searcher, &node->branches[index]), memory_order_relaxed);
    return doublings + min_int(others * (failing ? 4 : 0), 8);
}

// Chooses the branch to work on, and sets the limits for it.
static Branch *choose(const Searcher *searcher, const Node *node, Effort limits[2]) {
    Side mover = node->self->position.turn;
    Side other = side_other(mover);
    Branch *best = node->branches;
    int best_handicap = 0;
    Effort least = UINT64_MAX;
    Effort second = UINT64_MAX;
    for (int i = 0; i < node->count; i++) {
        Branch *branch = &node->branches[i];
        if (outlook_is_settled(&branch->outlook))
            continue;
        int doublings = handicap(searcher, node, i);
        Effort effort = branch->outlook.efforts[mover] << doublings;
        second = effort_min(second, effort_max(least, effort));
        if (effort < least) {
            least = effort;
            best = branch;
            best_handicap = doublings;
        }
    }
    // Staying until the branch is well past the next saves coming and going.
    second = effort_min(second >> best_handicap, EFFORT_MOST);
    Effort margin = second / (Effort)searcher->manner.stay + 1;
    limits[mover] = effort_min(node->limits[mover], second + margin);
    Effort now = node->outlook.efforts[other];
    limits[other] =
        best->outlook.efforts[other] + (node->limits[other] - effort_min(now, node->limits[other]));
    // That the other side's task grows is only as expected, and no reason to turn back soon.
    if (mover == searcher->favourite)
        limits[other] = effort_min(limits[other] * PATIENCE, EFFORT_NEVER);
    return best;
}

static void look_up_from_work(Searcher *searcher, int ply) {
    searcher_poll(searcher);
    Prover *prover = searcher->prover;
    if (atomic_load(&prover->pausing))
        searcher->unwind_to = 0;
    for (int i = 0; prover->options.threads > 1 && i <= ply && i < searcher->unwind_to; i++) {
        Outlook outlook;
        if (node_table_find(prover->table, searcher->path[i], &outlook) &&
            outlook_is_settled(&outlook))
            searcher->unwind_to = i;
    }
}

static void visit(Searcher *searcher, const Node *node, Branch *branch, const Effort limits[2]) {
    bool shared =
        searcher->prover->options.threads > 1 && node->outlook.weight >= LEAST_SHARED_WORK;
    if (shared)
        atomic_fetch_add_explicit(busy_count(searcher, branch), 1, memory_order_relaxed);
    descend(searcher, branch, limits, node->ply + 1);
    if (shared)
        atomic_fetch_sub_explicit(busy_count(searcher, branch), 1, memory_order_relaxed);
    if (searcher->unwind_to == node->ply + 1)
        searcher->unwind_to = PROOF_MAX_PLY;
}

static bool is_past_limits(const Node *node) {
    const Effort *efforts = node->outlook.efforts;
    return efforts[BLACK] >= node->limits[BLACK] || efforts[WHITE] >= node->limits[WHITE];
}

static int opening_suggestion(const Prover *prover, Position position) {
    OpeningMoves playable;
    opening_book_moves(prover->options.book, position, &playable);
    if (playable.count == 0)
        return -1;
    MoveList moves;
    moves_generate(prover->options.rules, position, &moves);
    return moves_find(&moves, playable.moves[0].move);
}

// A hard win looks at first no easier than holding it, so the attacker has the benefit of the
// doubt.
static Side favourite(const Outlook *outlook, Side attacker) {
    Side defender = side_other(attacker);
    return outlook->efforts[attacker] / ATTACKER_BENEFIT < outlook->efforts[defender] ? attacker
                                                                                      : defender;
}

static void work(Searcher *searcher, Node *node) {
    Side mover = node->self->position.turn;
    Outlook *outlook = &node->outlook;
    // In a graph with cycles the numbers can rise with nothing new being tried, unless every
    // descent goes on until it reaches a new position.
    bool must_go_on = outlook->weight > 0 || node->self->capturing;
    uint64_t start = searcher->nodes;
    Effort earlier_work = outlook->weight;
    if (earlier_work >= LEAST_BOOK_WORK)
        node->suggestion = opening_suggestion(searcher->prover, node->self->position);
    for (expand(searcher, node);; must_go_on = false) {
        *outlook = branches_combine(node->branches, node->count, mover);
        if (outlook_is_settled(outlook))
            return;
        if (node->ply == 0)
            searcher->favourite = favourite(outlook, searcher->prover->attacker);
        if (node->self->by_king_step)
            outlook_charge_for_wandering(outlook, searcher->prover->attacker,
                                         searcher->manner.toll);
        outlook->weight = effort_sum(earlier_work, searcher->nodes - start);
        if (searcher->nodes >= searcher->next_poll)
            look_up_from_work(searcher, node->ply);
        if (node->ply >= searcher->unwind_to || (!must_go_on && is_past_limits(node)))
            return;
        Effort limits[2];
        Branch *next = choose(searcher, node, limits);
        visit(searcher, node, next, limits);
        note_assumption(node, next);
        refresh(searcher, node);
    }
}

// Publishes what holds whatever the path, and forgets what rested on a position that is not held.
static void conclude(Searcher *searcher, Node *node, uint32_t place) {
    Prover *prover = searcher->prover;
    Outlook *outlook = &node->outlook;
    bool held = outlook->efforts[side_other(prover->attacker)] == 0;
    if (held)
        outlook->height = 0;
    node->self->outlook = *outlook;
    if (prover->on_outlook && !node->self->capturing)
        prover->on_outlook(searcher, node->self->position, outlook);
    if (held && node->rests_on < place) {
        node->self->rests_on = node->rests_on;
        return;
    }
    bool batch = held && searcher->assumptions.stack.count > place + 1;
    if (batch)
        lock_acquire(prover->table->batch);
    while (searcher->assumptions.stack.count > place) {
        uint64_t key = assumptions_pop(&searcher->assumptions);
        if (held || key == node->self->key)
            node->self->outlook = searcher_store(searcher, key, *outlook);
    }
    if (batch)
        lock_release(prover->table->batch);
}

static void reuse_win(Searcher *searcher, const Branch *won) {
    Prover *prover = searcher->prover;
    formations_add_win(&prover->formations, won->position, prover->attacker);
    searcher_spread_win(searcher, won->position, won->outlook);
}

static bool has_room(Searcher *searcher, int ply) {
    int most_plies = searcher->prover->budget->plies;
    if (most_plies > 0 && ply >= most_plies)
        prover_halt(searcher->prover, STOP_LIMIT);
    return ply < (most_plies > 0 ? most_plies : PROOF_MAX_PLY) &&
           searcher->branch_count + SPARE_BRANCHES < MOST_BRANCHES;
}

static void descend(Searcher *searcher, Branch *self, const Effort limits[2], int ply) {
    Node node = {
        self, ply, {limits[BLACK], limits[WHITE]}, .suggestion = -1, .rests_on = NO_ASSUMPTION};
    if (!self->capturing && node_table_find(searcher->prover->table, self->key, &node.outlook) &&
        outlook_is_settled(&node.outlook)) {
        self->outlook = node.outlook;
        return;
    }
    uint32_t place = (uint32_t)searcher->assumptions.stack.count;
    if (!has_room(searcher, ply) ||
        (!self->capturing && !assumptions_push(&searcher->assumptions, self->key))) {
        for (int side = 0; side < 2; side++)
            self->outlook.efforts[side] =
                effort_sum(self->outlook.efforts[side], self->outlook.efforts[side]);
        searcher->nodes++;
        return;
    }
    size_t branch_count = searcher->branch_count;
    searcher->path[ply] = self->key;
    work(searcher, &node);
    searcher->branch_count = branch_count;
    conclude(searcher, &node, place);
    if (searcher->manner.reuses_wins && !self->capturing &&
        self->outlook.efforts[searcher->prover->attacker] == 0)
        reuse_win(searcher, self);
}

void searcher_run(Searcher *searcher) {
    static const Effort no_limits[2] = {EFFORT_NEVER, EFFORT_NEVER};
    Prover *prover = searcher->prover;
    searcher_poll(searcher);
    Branch root = branch_at(searcher, prover->root);
    branch_assess(searcher, &root);
    while (!outlook_is_settled(&root.outlook) && !atomic_load(&prover->pausing)) {
        searcher->unwind_to = PROOF_MAX_PLY;
        descend(searcher, &root, no_limits, 0);
    }
    searcher->root_outlook = root.outlook;
    atomic_store(&prover->pausing, true);
    searcher_poll(searcher);
}
