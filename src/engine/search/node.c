// Alpha-beta below the root.
#include "engine/search/frame.h"

enum {
    SHALLOW_DEPTH = 4, // up to here the evaluation may stand in for a search
    NEAR_TABLE_DEPTH = 1,
    SHARED_DEPTH = 3,      // from here on, threads keep out of each other's way
    AHEAD_MARGIN = 30,     // for each ply, by which it must pass beta
    FUTILE_MARGIN = 35,    // for each ply, by which it must miss alpha
    HOPELESS_MARGIN = 100, // what position can make up for, against a deficit of men
    NO_EVALUATION = INT16_MIN
};

typedef struct {
    Frame *frame;
    int depth;
    int alpha;
    int beta;
    bool principal; // the window is open, so the line is wanted
    int evaluation; // or NO_EVALUATION
    int best_index;
} Node;

static int search(Worker *worker, Frame *frame, int depth, int alpha, int beta);

// Exact scores count plies from the root, but are stored counting from their own position.
static int score_shifted(int score, int plies) {
    return score > SCORE_EXACT ? score + plies : score < -SCORE_EXACT ? score - plies : score;
}

// On a full board with no kings, two men are too many for the network to change the picture.
ALWAYS_INLINE int evaluate_leaf(Worker *worker, Frame *frame, int alpha, int beta) {
    int pieces = position_piece_count(frame->position);
    int lead = 2 * squares_count(position_pieces(frame->position, frame->position.turn)) - pieces;
    if (!frame->position.kings && pieces >= 10) {
        if (lead <= -2 && SCORE_MAN * lead + HOPELESS_MARGIN <= alpha)
            return SCORE_MAN * lead + HOPELESS_MARGIN;
        if (lead >= 2 && SCORE_MAN * lead - HOPELESS_MARGIN >= beta && !frame_is_threatened(frame))
            return SCORE_MAN * lead - HOPELESS_MARGIN;
    }
    return frame_evaluate(worker, frame);
}

static int play_out_captures(Worker *worker, Frame *frame, int alpha, int beta);

// Scores a position past the horizon. At the horizon, a side that is threatened gets one more move.
ALWAYS_INLINE int settle(Worker *worker, Frame *frame, bool at_horizon, int alpha, int beta) {
    int score;
    if (frame_is_decided(worker, frame, &score))
        return score;
    if (frame->capturing)
        return play_out_captures(worker, frame, alpha, beta);
    if (at_horizon && frame_is_threatened(frame))
        return search(worker, frame, 0, alpha, beta);
    return evaluate_leaf(worker, frame, alpha, beta);
}

static int play_out_captures(Worker *worker, Frame *frame, int alpha, int beta) {
    MoveList list;
    moves_generate_captures(worker->rules, frame->position, &list);
    int best = -SCORE_INFINITE;
    for (int i = 0; i < list.count && best < beta; i++) {
        frame_make_move(worker, frame, list.moves[i]);
        int score = -settle(worker, frame + 1, false, -beta, -max_int(alpha, best));
        if (beta - alpha > 1 && score > best)
            frame_keep_line(frame, list.moves[i]);
        best = max_int(best, score);
    }
    return best;
}

// Searches the position that a move has just made, for the mover.
ALWAYS_INLINE int descend(Worker *worker, Frame *frame, int depth, int alpha, int beta) {
    if (depth <= 0)
        return -settle(worker, frame + 1, depth == 0, -beta, -alpha);
    return -search(worker, frame + 1, depth, -beta, -alpha);
}

// Late moves are tried less deeply first: more so with a poor history, from behind, or for a pitch,
// whose forced captures cost no depth.
ALWAYS_INLINE int reduction(const Node *node, int tried, int history) {
    if (node->depth < 2 || tried < 1 + node->principal || node->frame->capturing)
        return 0;
    static const int tenth_logs[] = {0, 0, 7, 11, 14, 16, 18, 19, 21, 22, 23, 24, 25, 26, 26, 27};
    int lateness = tenth_logs[min_int(node->depth, 15)] * tenth_logs[min_int(tried + 1, 15)];
    int hundredths = 70 + lateness * 5 / 8 - history / 128 + 50 * node->frame[1].capturing;
    if (node->evaluation != NO_EVALUATION)
        hundredths += clamp_int(node->alpha - node->evaluation, -100, 150);
    return clamp_int(hundredths / 100 - node->principal, 0, node->depth - 1);
}

// The most that the move just made can be hoped to score. Near the horizon, only a pitch can bring
// much more than the evaluation.
ALWAYS_INLINE int best_hope(const Node *node) {
    return node->evaluation == NO_EVALUATION || node->frame[1].capturing
               ? SCORE_INFINITE
               : node->evaluation + FUTILE_MARGIN * node->depth;
}

// Scores the move just made: first cheaply, then fully if it may be the best.
ALWAYS_INLINE int try_move(Worker *worker, const Node *node, int tried, int less, int alpha) {
    int depth = node->depth - 1;
    bool open = node->principal && tried == 0;
    for (;;) {
        int score =
            descend(worker, node->frame, depth - less, alpha, open ? node->beta : alpha + 1);
        if (score <= alpha || open || (less == 0 && score >= node->beta))
            return score;
        open = less == 0;
        less = 0;
    }
}

// The next move to try, passing over those that another thread is in until only they are left.
static int take_free_move(Traffic *traffic, uint64_t key, int *ranks, int count) {
    for (;;) {
        int rank = ranks_best(ranks, count);
        int index = rank_index(rank);
        bool is_free = rank_is_put_off(rank) || !traffic_has(traffic, traffic_tag(key, index));
        ranks[index] = is_free ? RANK_TAKEN : rank_put_off(index);
        if (is_free)
            return index;
    }
}

// Returns the best score, and sets the node's best move if one beats alpha.
ALWAYS_INLINE int search_moves(Worker *worker, Node *node, uint64_t key, const MoveList *list) {
    Frame *frame = node->frame;
    HistoryRows history = history_rows(worker, frame);
    int ranks[MAX_MOVES];
    int kinds[MAX_MOVES];
    ranks_assign(ranks, list, frame, history, node->best_index);
    int best = -SCORE_INFINITE;
    Traffic *traffic = node->depth >= SHARED_DEPTH ? worker->search->traffic : NULL;
    for (int tried = 0; tried < list->count; tried++) {
        // Every thread needs the first move, which most often settles the node.
        bool shared = traffic && tried > 0;
        int index = shared ? take_free_move(traffic, key, ranks, list->count)
                           : ranks_take_best(ranks, list->count);
        int alpha = max_int(node->alpha, best);
        frame_make_move(worker, frame, list->moves[index]);
        kinds[tried] = frame[1].move_kind;
        if (tried > 0 && best_hope(node) <= alpha) {
            best = max_int(best, best_hope(node));
            continue;
        }
        int less = reduction(node, tried, history_score(history, kinds[tried]));
        if (shared)
            traffic_set(traffic, traffic_tag(key, index), true);
        int score = try_move(worker, node, tried, less, alpha);
        if (shared)
            traffic_set(traffic, traffic_tag(key, index), false);
        best = max_int(best, score);
        if (worker->stopped)
            break;
        if (score <= alpha)
            continue;
        node->best_index = index;
        if (node->principal)
            frame_keep_line(frame, list->moves[index]);
        if (score >= node->beta) {
            history_remember_refutation(history, kinds, tried + 1, node->depth);
            break;
        }
    }
    return best;
}

// Whether the side to move is so far ahead, near the horizon, that no search is needed.
ALWAYS_INLINE bool is_far_ahead(Worker *worker, Node *node) {
    if (node->principal || node->depth > SHALLOW_DEPTH || node->depth == 0 ||
        node->frame->capturing || score_is_exact(node->beta) || frame_is_threatened(node->frame))
        return false;
    node->evaluation = frame_evaluate(worker, node->frame);
    return node->evaluation - AHEAD_MARGIN * node->depth >= node->beta;
}

// Most nodes are next to the horizon, and soon forgotten. A table that fits in the processor's
// cache serves them better than the large one.
ALWAYS_INLINE const HashTable *table_for(const Worker *worker, int depth) {
    return depth <= NEAR_TABLE_DEPTH ? &worker->near_table : &worker->search->hash;
}

// Whether the hash table settles the node. If not, it may still know the best move.
ALWAYS_INLINE bool is_known(const Worker *worker, Node *node, uint64_t key, int *score) {
    HashEntry known;
    if (!hash_table_find(table_for(worker, node->depth), key, &known) &&
        !(node->depth == NEAR_TABLE_DEPTH + 1 && hash_table_find(&worker->near_table, key, &known)))
        return false;
    node->best_index = known.move_index;
    *score = score_shifted(known.score, -node->frame->ply);
    Bound needed = *score >= node->beta ? BOUND_LOWER : BOUND_UPPER;
    return !node->principal && known.depth >= node->depth && (known.bound & needed);
}

// A forced capture costs no depth, so that a stroke is seen to its end.
ALWAYS_INLINE int follow_capture(Worker *worker, const Node *node, Move move) {
    frame_make_move(worker, node->frame, move);
    int score = -search(worker, node->frame + 1, node->depth, -node->beta, -node->alpha);
    if (node->principal)
        frame_keep_line(node->frame, move);
    return score;
}

static int search(Worker *worker, Frame *frame, int depth, int alpha, int beta) {
    Node node = {frame, depth, alpha, beta, beta - alpha > 1, NO_EVALUATION, NO_MOVE_INDEX};
    int score;
    if (frame_is_decided(worker, frame, &score))
        return score;
    // No win from here can be as quick as one already found.
    if (alpha >= SCORE_WIN - frame->ply - 1)
        return alpha;
    MoveList list;
    list.count = 0;
    if (frame->capturing) {
        moves_generate_captures(worker->rules, frame->position, &list);
        if (list.count == 1)
            return follow_capture(worker, &node, list.moves[0]);
    }

    // The hash table is slow to answer, so it is asked early and read late.
    uint64_t key = frame_key(worker, frame);
    __builtin_prefetch(hash_table_bucket(table_for(worker, depth), key));
    if (is_far_ahead(worker, &node))
        return node.evaluation;
    if (list.count == 0)
        moves_generate_steps(frame->position, &list);
    if (is_known(worker, &node, key, &score))
        return score;
    // A deep node that no earlier depth has seen is unlikely to matter.
    if (node.best_index == NO_MOVE_INDEX && depth >= 4 && !frame->capturing)
        node.depth--;

    score = search_moves(worker, &node, key, &list);
    Bound bound = score >= beta ? BOUND_LOWER : score <= alpha ? BOUND_UPPER : BOUND_EXACT;
    if (!worker->stopped)
        hash_table_store(table_for(worker, depth), key,
                         (HashEntry){.score = score_shifted(score, frame->ply),
                                     .move_index = (uint8_t)node.best_index,
                                     .depth = (uint8_t)depth,
                                     .bound = (uint8_t)bound});
    return score;
}

int worker_search_move(Worker *worker, Move move, int depth, int alpha, int beta) {
    frame_make_move(worker, worker->frames, move);
    return descend(worker, worker->frames, depth, alpha, beta);
}
