// Alpha-beta below the root.
#include "engine/search/ordering.h"

typedef struct {
    int ply;
    int depth;
    int alpha;
    int beta;
    bool principal; // the window is open, so the line is wanted
    bool capturing;
    uint64_t key;
    HashEntry known;
} Node;

static int search(Worker *worker, int ply, int depth, int alpha, int beta);

// Exact scores count plies from the root, but are stored counting from their own position.
static int score_shifted(int score, int plies) {
    return score > SCORE_EXACT ? score + plies : score < -SCORE_EXACT ? score - plies : score;
}

// Counts that decide a game soon are part of the key.
static uint64_t frame_key(const Worker *worker, const Frame *frame) {
    Counts counts = frame->counts;
    uint64_t soon = counts.thirteen + ((uint64_t)counts.short_plies << 8) +
                    ((uint64_t)counts.bandit_plies << 16);
    return position_hash(frame->position) ^ (worker->key_salt + soon * 0x9E3779B97F4A7C15U);
}

// Coming back to a position on the line is a draw, since it could be done again. The root, and a
// position from before it, must have stood twice.
static bool is_repetition(const Worker *worker, int ply) {
    const Frame *frame = &worker->frames[ply];
    int times = 0;
    int reach = min_int(frame->counts.king_plies, ply + worker->past_count);
    for (int back = 4; back <= reach && times < 2; back += 2) {
        Position old =
            back <= ply ? worker->frames[ply - back].position : worker->past[back - ply - 1];
        if (position_equal(old, frame->position))
            times += back < ply ? 2 : 1;
    }
    return times >= 2;
}

static bool is_drawn(const Worker *worker, int ply) {
    const Frame *frame = &worker->frames[ply];
    return counts_draw(worker->rules, worker->search->game->king_moves_limit, frame->counts,
                       frame->position) != DRAW_NONE ||
           is_repetition(worker, ply);
}

// Whether the game or the tables have already decided the position.
ALWAYS_INLINE bool is_decided(const Worker *worker, int ply, bool capturing, int *score) {
    const Frame *frame = &worker->frames[ply];
    if (!capturing && !position_can_step(frame->position)) {
        *score = ply - SCORE_WIN;
        return true;
    }
    *score = 0;
    if (ply >= MAX_PLY || (frame->position.kings && is_drawn(worker, ply)))
        return true;
    if (capturing || position_piece_count(frame->position) > worker->search->table_pieces)
        return false;
    Verdict verdict = tables_verdict(worker->search->tables, frame->position);
    if (verdict != VERDICT_DRAW)
        *score = verdict == VERDICT_WIN ? SCORE_TABLE_WIN - ply : ply - SCORE_TABLE_WIN;
    return verdict != VERDICT_UNKNOWN;
}

static int distance(const Accumulator *accumulator, Position position) {
    return squares_count(accumulator->position.pieces[BLACK] ^ position.pieces[BLACK]) +
           squares_count(accumulator->position.pieces[WHITE] ^ position.pieces[WHITE]);
}

// Starts from the nearer of two: the last position evaluated, and the last on this line.
ALWAYS_INLINE int evaluate(Worker *worker, int ply) {
    Frame *frame = &worker->frames[ply];
    const Accumulator *from = frame->accumulator;
    if (distance(worker->latest, frame->position) < distance(from, frame->position))
        from = worker->latest;
    Accumulator *to = &worker->accumulators[ply];
    frame->accumulator = worker->latest = to;
    return kernel_score(worker->search->kernel, worker->search->network, from, to, frame->position);
}

ALWAYS_INLINE void make_move(Worker *worker, int ply, Move move) {
    const Frame *frame = &worker->frames[ply];
    Frame *next = &worker->frames[ply + 1];
    Position after = position_after(frame->position, move);
    next->position = after;
    // Every count needs a king, and starts afresh when the first is crowned.
    next->counts = after.kings ? counts_after(worker->rules, frame->counts, frame->position, move)
                               : (Counts){0};
    next->move_kind = move_kind(frame->position, move);
    next->accumulator = frame->accumulator;
    next->line_length = 0;
    if (++worker->nodes >= worker->next_poll)
        worker_poll(worker);
}

static void keep_line(Worker *worker, int ply, Move move) {
    Frame *frame = &worker->frames[ply];
    const Frame *next = frame + 1;
    int rest = min_int(next->line_length, MAX_LINE - 1);
    frame->line[0] = move;
    memcpy(frame->line + 1, next->line, (size_t)rest * sizeof(Move));
    frame->line_length = rest + 1;
}

// Plays out the captures. At the horizon itself, a side that is threatened gets one more move.
static int settle(Worker *worker, int ply, bool at_horizon, int alpha, int beta) {
    Position position = worker->frames[ply].position;
    bool capturing = position_can_capture(position, position.turn);
    int best;
    if (is_decided(worker, ply, capturing, &best))
        return best;
    if (!capturing) {
        if (at_horizon && position_can_capture(position, side_other(position.turn)))
            return search(worker, ply, 0, alpha, beta);
        return evaluate(worker, ply);
    }
    MoveList list;
    moves_generate_captures(worker->rules, position, &list);
    best = -SCORE_INFINITE;
    for (int i = 0; i < list.count && best < beta; i++) {
        make_move(worker, ply, list.moves[i]);
        int score = -settle(worker, ply + 1, false, -beta, -max_int(alpha, best));
        if (score > best) {
            best = score;
            if (beta - alpha > 1)
                keep_line(worker, ply, list.moves[i]);
        }
    }
    return best;
}

// Searches the position that a move has just made, for the mover.
ALWAYS_INLINE int descend(Worker *worker, int ply, int depth, int alpha, int beta) {
    if (depth <= 0)
        return -settle(worker, ply + 1, depth == 0, -beta, -alpha);
    return -search(worker, ply + 1, depth, -beta, -alpha);
}

// Late moves with a poor history are tried less deeply first.
static int reduction(const Node *node, int tried, int history) {
    if (node->depth < 2 || tried < 1 + node->principal || node->capturing)
        return 0;
    static const int logarithms[] = {0, 0, 7, 11, 14, 16, 18, 19, 21, 22, 23, 24, 25, 26, 26, 27};
    int hundredths = 50 +
                     logarithms[min_int(node->depth, 15)] * logarithms[min_int(tried + 1, 15)] / 2 -
                     history / 128;
    return clamp_int(hundredths / 100 - node->principal, 0, node->depth - 1);
}

static void remember_refutation(HistoryRows history, const int *kinds, int count, int depth) {
    int bonus = min_int(128 * (depth + 1), 1536);
    history_add(history, kinds[count - 1], bonus);
    for (int i = 0; i < count - 1; i++)
        history_add(history, kinds[i], -bonus);
}

// Returns the best score, and sets the node's best move if one beats alpha.
static int search_moves(Worker *worker, Node *node, const MoveList *list) {
    int ply = node->ply;
    HistoryRows history = history_rows(worker, ply);
    int ranks[MAX_MOVES];
    int kinds[MAX_MOVES];
    ranks_assign(ranks, list, worker->frames[ply].position, node->capturing, history,
                 node->known.move_index);
    int best = -SCORE_INFINITE;
    int depth = node->depth - 1;
    for (int tried = 0; tried < list->count; tried++) {
        int index = ranks_take_best(ranks, list->count);
        int alpha = max_int(node->alpha, best);
        make_move(worker, ply, list->moves[index]);
        kinds[tried] = worker->frames[ply + 1].move_kind;
        int score = alpha + 1;
        int less = reduction(node, tried, history_score(history, kinds[tried]));
        if (less > 0)
            score = descend(worker, ply, depth - less, alpha, alpha + 1);
        if (score > alpha && (tried > 0 || !node->principal))
            score = descend(worker, ply, depth, alpha, alpha + 1);
        if (node->principal && (tried == 0 || (score > alpha && score < node->beta)))
            score = descend(worker, ply, depth, alpha, node->beta);
        if (worker->stopped)
            return 0;
        best = max_int(best, score);
        if (score <= alpha)
            continue;
        node->known.move_index = (uint8_t)index;
        if (node->principal)
            keep_line(worker, ply, list->moves[index]);
        if (score >= node->beta) {
            remember_refutation(history, kinds, tried + 1, node->depth);
            break;
        }
    }
    return best;
}

// Whether the hash table's entry settles the node.
static bool is_known(Worker *worker, Node *node, int *score) {
    if (!hash_table_find(&worker->search->hash, node->key, &node->known)) {
        node->known = (HashEntry){.evaluation = NO_EVALUATION, .move_index = NO_MOVE_INDEX};
        return false;
    }
    *score = score_shifted(node->known.score, -node->ply);
    Bound needed = *score >= node->beta ? BOUND_LOWER : BOUND_UPPER;
    return !node->principal && node->known.depth >= node->depth && (node->known.bound & needed);
}

// Whether the side to move is so far ahead that a shallower look will do.
static bool is_far_ahead(Worker *worker, Node *node, int *score) {
    if (node->principal || score_is_exact(node->beta))
        return false;
    Position position = worker->frames[node->ply].position;
    if (!node->capturing && node->depth <= 3 &&
        !position_can_capture(position, side_other(position.turn))) {
        if (node->known.evaluation == NO_EVALUATION)
            node->known.evaluation = (int16_t)evaluate(worker, node->ply);
        *score = node->known.evaluation;
        if (*score - 20 * node->depth >= node->beta)
            return true;
    }
    if (node->depth < 4)
        return false;
    int margin = 6 * node->depth + 10;
    int raised = node->beta + margin;
    *score = search(worker, node->ply, node->depth * 2 / 5, raised - 1, raised);
    if (*score < raised)
        return false;
    if (!score_is_exact(*score))
        *score -= margin;
    return true;
}

static int search(Worker *worker, int ply, int depth, int alpha, int beta) {
    Frame *frame = &worker->frames[ply];
    Node node = {
        ply, depth, alpha, beta, .principal = beta - alpha > 1, .key = frame_key(worker, frame)};
    __builtin_prefetch(hash_table_bucket(&worker->search->hash, node.key));
    node.capturing = position_can_capture(frame->position, frame->position.turn);
    int score;
    if (is_decided(worker, ply, node.capturing, &score))
        return score;
    // No win from here can be as quick as one already found.
    if (alpha >= SCORE_WIN - ply - 1)
        return alpha;

    MoveList list;
    if (node.capturing)
        moves_generate_captures(worker->rules, frame->position, &list);
    else
        moves_generate_steps(frame->position, &list);
    // A forced move costs no depth, so that a stroke is seen to its end.
    if (list.count == 1 && depth > 0) {
        score = worker_search_move(worker, ply, list.moves[0], depth, alpha, beta);
        if (node.principal)
            keep_line(worker, ply, list.moves[0]);
        return score;
    }
    if (is_known(worker, &node, &score) || is_far_ahead(worker, &node, &score))
        return score;
    score = search_moves(worker, &node, &list);
    if (worker->stopped)
        return 0;
    node.known.score = (int16_t)score_shifted(score, ply);
    node.known.depth = (uint8_t)depth;
    node.known.bound = score >= beta ? BOUND_LOWER : score <= alpha ? BOUND_UPPER : BOUND_EXACT;
    hash_table_store(&worker->search->hash, node.key, node.known);
    return score;
}

int worker_search_move(Worker *worker, int ply, Move move, int depth, int alpha, int beta) {
    make_move(worker, ply, move);
    return descend(worker, ply, depth, alpha, beta);
}
