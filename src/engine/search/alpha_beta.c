// Alpha-beta below the root: principal variation search, with its pruning and reductions.
#include "engine/search/frame.h"

#include <stdlib.h>

typedef struct {
    SearchFrame *frame;
    int depth;
    int alpha;
    int beta;
    bool is_pv; // the window is open, so the line is wanted
    bool is_evaluated;
    StaticEvaluation evaluation;
    int best_index;
} SearchNode;

static int search(SearchWorker *worker, SearchFrame *frame, int depth, int alpha, int beta);

// Exact scores count plies from the root, but are stored counting from their own position.
static int score_to_hash(int score, int plies) {
    return score > SCORE_EXACT ? score + plies : score < -SCORE_EXACT ? score - plies : score;
}

static int quiescence_captures(SearchWorker *worker, SearchFrame *frame, int alpha, int beta);

// Quiescence search: past the horizon, captures are played out. The network judges threats.
ALWAYS_INLINE int quiescence(SearchWorker *worker, SearchFrame *frame, int alpha, int beta) {
    int score;
    if (frame_is_decided(worker, frame, &score))
        return score;
    if (frame->capturing)
        return quiescence_captures(worker, frame, alpha, beta);
    return frame_evaluate(worker, frame).score;
}

static int quiescence_captures(SearchWorker *worker, SearchFrame *frame, int alpha, int beta) {
    MoveList list;
    moves_generate_captures(worker->rules, frame->position, &list);
    int best = -SCORE_INFINITE;
    for (int i = 0; i < list.count && best < beta; i++) {
        frame_make_move(worker, frame, list.moves[i]);
        int score = -quiescence(worker, frame + 1, -beta, -max_int(alpha, best));
        if (beta - alpha > 1 && score > best)
            frame_update_pv(frame, list.moves[i]);
        best = max_int(best, score);
    }
    return best;
}

// Searches the position that a move has just made, for the mover.
ALWAYS_INLINE int search_child(SearchWorker *worker, SearchFrame *frame, int depth, int alpha,
                               int beta) {
    if (depth <= 0)
        return -quiescence(worker, frame + 1, -beta, -alpha);
    return -search(worker, frame + 1, depth, -beta, -alpha);
}

// Late move reductions (LMR): late moves are tried less deeply first, and more so with a poor
// history, at a cut node, or if the evaluation falls short. A pitch has no evaluation to go by.
// The root has a simpler rule, in root.c.
ALWAYS_INLINE int late_move_reduction(SearchWorker *worker, const SearchNode *node, int tried,
                                      int history, int alpha) {
    if (node->depth < 2 || tried < 1 + node->is_pv)
        return 0;
    static const int tenth_logs[] = {0, 0, 7, 11, 14, 16, 18, 19, 21, 22, 23, 24, 25, 26, 26, 27};
    int lateness = tenth_logs[min_int(node->depth, 15)] * tenth_logs[min_int(tried + 1, 15)];
    int hundredths = LMR_BASE + lateness * LMR_LATENESS / 100 -
                     history * LMR_HISTORY / HISTORY_MAX + LMR_CUT_NODE * node->frame->cut_node -
                     LMR_PV_NODE * node->is_pv;
    if (node->is_evaluated) {
        int behind = clamp_int(alpha - node->evaluation.score, -SCORE_MAN, 3 * SCORE_MAN);
        hundredths += behind * LMR_BEHIND / SCORE_MAN;
    }
    if (node->frame[1].capturing) {
        hundredths += LMR_PITCH;
    } else {
        StaticEvaluation reply = frame_evaluate(worker, node->frame + 1);
        hundredths +=
            clamp_int((alpha + reply.score) * LMR_SHORTFALL / max_int(reply.risk + LEAST_RISK, 1),
                      -LMR_SHORTFALL_LEAST, LMR_SHORTFALL_MOST);
    }
    return clamp_int(hundredths / 100, 0, node->depth - 1);
}

// How far a search of this depth may end from the evaluation, given its risk or its hope.
ALWAYS_INLINE int margin(int depth, int spread, int base, int each_ply, int percent,
                         int percent_each_ply) {
    int sum = base + each_ply * depth + spread * (percent + percent_each_ply * depth) / 100;
    return max_int(sum, 0);
}

// Futility pruning: the most that a late move can be hoped to score, unless it is a pitch.
ALWAYS_INLINE int futility_bound(const SearchNode *node) {
    if (!node->is_evaluated)
        return SCORE_INFINITE;
    return node->evaluation.score + margin(node->depth, node->evaluation.hope, FUTILITY_BASE,
                                           FUTILITY_PLY, FUTILITY_HOPE, FUTILITY_HOPE_PLY);
}

// Scores the move just made: reduced and with a null window first, and fully if it may be the best.
ALWAYS_INLINE int principal_variation_search(SearchWorker *worker, const SearchNode *node,
                                             int tried, int reduction, int alpha) {
    int depth = node->depth - 1;
    bool open = node->is_pv && tried == 0;
    for (;;) {
        node->frame[1].cut_node = !open && (reduction > 0 || !node->frame->cut_node);
        int score = search_child(worker, node->frame, depth - reduction, alpha,
                                 open ? node->beta : alpha + 1);
        if (score <= alpha || open || (reduction == 0 && score >= node->beta))
            return score;
        open = reduction == 0;
        reduction = 0;
    }
}

// ABDADA: the next move to try, passing over those that another thread is in until only they are
// left.
static int abdada_next_move(AbdadaTable *abdada, uint64_t key, int *ranks, int count) {
    for (;;) {
        int rank = ranks_best(ranks, count);
        int index = rank_index(rank);
        bool is_free = rank_is_deferred(rank) || !abdada_is_busy(abdada, abdada_tag(key, index));
        ranks[index] = is_free ? RANK_TAKEN : rank_deferred(index);
        if (is_free)
            return index;
    }
}

// Returns the best score, and sets the node's best move if one beats alpha.
ALWAYS_INLINE int search_moves(SearchWorker *worker, SearchNode *node, uint64_t key,
                               const MoveList *list) {
    SearchFrame *frame = node->frame;
    HistoryRows history = history_rows(worker, frame);
    int ranks[MAX_MOVES];
    int kinds[MAX_MOVES];
    ranks_assign(ranks, list, frame, history, node->best_index);
    int best = -SCORE_INFINITE;
    int futile = futility_bound(node);
    AbdadaTable *abdada =
        worker->search->team && node->depth >= ABDADA_DEPTH ? &worker->search->team->abdada : NULL;
    for (int tried = 0; tried < list->count; tried++) {
        // Every thread needs the first move, which most often cuts off the node.
        bool shared = abdada && tried > 0;
        int index = shared ? abdada_next_move(abdada, key, ranks, list->count)
                           : ranks_take_best(ranks, list->count);
        int alpha = max_int(node->alpha, best);
        frame_make_move(worker, frame, list->moves[index]);
        kinds[tried] = frame[1].move_kind;
        if (tried > 0 && futile <= alpha && !frame[1].capturing) {
            best = max_int(best, futile);
            continue;
        }
        uint64_t tag = abdada_tag(key, index);
        if (shared) {
            int bound = abdada_bound(abdada, tag, node->depth);
            if (bound <= alpha) {
                best = max_int(best, bound);
                continue;
            }
            abdada_enter(abdada, tag);
        }
        // The hash table is slow to answer. This is the key unless a count is running.
        if (node->depth > LOCAL_HASH_DEPTH + 1)
            __builtin_prefetch(hash_table_bucket(&worker->search->hash, frame[1].hash));
        int reduction =
            late_move_reduction(worker, node, tried, history_score(history, kinds[tried]), alpha);
        int score = principal_variation_search(worker, node, tried, reduction, alpha);
        if (shared)
            abdada_leave(abdada, tag, score <= alpha && !worker->stopped, node->depth, score);
        best = max_int(best, score);
        if (worker->stopped)
            break;
        if (score <= alpha)
            continue;
        node->best_index = index;
        if (node->is_pv)
            frame_update_pv(frame, list->moves[index]);
        if (score >= node->beta) {
            history_update(history, kinds, tried + 1, node->depth);
            break;
        }
    }
    return best;
}

// Reverse futility pruning and razoring: whether the side to move is so far ahead or behind, for
// the depth left, that no search is needed.
ALWAYS_INLINE bool evaluation_cutoff(SearchWorker *worker, SearchNode *node) {
    node->is_evaluated = !node->is_pv && node->depth <= FUTILITY_DEPTH && !node->frame->capturing &&
                         !score_is_exact(node->beta);
    if (!node->is_evaluated)
        return false;
    StaticEvaluation own = node->evaluation = frame_evaluate(worker, node->frame);
    int fall = margin(node->depth, own.risk, REVERSE_FUTILITY_BASE, REVERSE_FUTILITY_PLY,
                      REVERSE_FUTILITY_RISK, REVERSE_FUTILITY_RISK_PLY);
    int rise = margin(node->depth, own.hope, RAZOR_BASE, RAZOR_PLY, RAZOR_HOPE, RAZOR_HOPE_PLY);
    return own.score - fall >= node->beta || own.score + rise <= node->alpha;
}

// Most nodes are next to the horizon, and soon forgotten. A table that fits in the processor's
// cache serves them better than the large one.
ALWAYS_INLINE const HashTable *table_for(const SearchWorker *worker, int depth) {
    return depth <= LOCAL_HASH_DEPTH ? &worker->local_hash : &worker->search->hash;
}

// ProbCut, with no search of its own: a shallower result that misses the window by far will do.
ALWAYS_INLINE bool probcut(const SearchNode *node, int score, int depth) {
    int plies = node->depth - depth;
    return plies <= PROBCUT_PLIES && !score_is_exact(node->beta) &&
           abs(score - node->beta) >= PROBCUT_BASE + PROBCUT_PLY * plies;
}

// Hash cut-off: whether the hash table has a score that ends the node. If not, it may still know
// the best move.
ALWAYS_INLINE bool hash_cutoff(const SearchWorker *worker, SearchNode *node, uint64_t key,
                               int *score) {
    HashEntry known;
    if (!hash_table_find(table_for(worker, node->depth), key, &known) &&
        !(node->depth == LOCAL_HASH_DEPTH + 1 && hash_table_find(&worker->local_hash, key, &known)))
        return false;
    node->best_index = known.move_index;
    *score = score_to_hash(known.score, -node->frame->ply);
    HashBound needed = *score >= node->beta ? BOUND_LOWER : BOUND_UPPER;
    return !node->is_pv && (known.bound & needed) &&
           (known.depth >= node->depth || probcut(node, *score, known.depth)) &&
           (!score_is_exact(*score) || frame_has_time_for(worker, node->frame, *score));
}

// Single-reply extension: a forced capture costs no depth, so that a stroke is seen to its end.
ALWAYS_INLINE int extend_forced_capture(SearchWorker *worker, const SearchNode *node, Move move) {
    frame_make_move(worker, node->frame, move);
    node->frame[1].cut_node = !node->is_pv && !node->frame->cut_node;
    int score = -search(worker, node->frame + 1, node->depth, -node->beta, -node->alpha);
    if (node->is_pv)
        frame_update_pv(node->frame, move);
    return score;
}

static int search(SearchWorker *worker, SearchFrame *frame, int depth, int alpha, int beta) {
    assert(alpha < beta && depth > 0 && frame->ply <= MAX_PLY);
    SearchNode node = {frame, depth, alpha, beta, beta - alpha > 1, .best_index = NO_MOVE_INDEX};
    int score;
    if (frame_is_decided(worker, frame, &score))
        return score;
    // Mate distance pruning: no win from here can be as quick as one already found.
    if (alpha >= SCORE_WIN - frame->ply - 1)
        return alpha;
    MoveList list;
    list.count = 0;
    if (frame->capturing) {
        moves_generate_captures(worker->rules, frame->position, &list);
        if (list.count == 1)
            return extend_forced_capture(worker, &node, list.moves[0]);
    }

    uint64_t key = frame_key(worker, frame);
    __builtin_prefetch(hash_table_bucket(table_for(worker, depth), key));
    if (evaluation_cutoff(worker, &node))
        return node.evaluation.score;
    if (list.count == 0)
        moves_generate_steps(frame->position, &list);
    if (hash_cutoff(worker, &node, key, &score))
        return score;
    // Internal iterative reduction (IIR): a node that no earlier depth has seen is unlikely to
    // matter.
    if (node.best_index == NO_MOVE_INDEX && depth >= IIR_DEPTH && !frame->capturing)
        node.depth--;

    score = search_moves(worker, &node, key, &list);
    HashBound bound = score >= beta ? BOUND_LOWER : score <= alpha ? BOUND_UPPER : BOUND_EXACT;
    if (!worker->stopped)
        hash_table_store(table_for(worker, depth), key,
                         (HashEntry){.score = score_to_hash(score, frame->ply),
                                     .move_index = (uint8_t)node.best_index,
                                     .depth = (uint8_t)depth,
                                     .bound = (uint8_t)bound});
    return score;
}

int worker_search_move(SearchWorker *worker, Move move, int depth, int alpha, int beta) {
    frame_make_move(worker, worker->frames, move);
    return search_child(worker, worker->frames, depth, alpha, beta);
}
