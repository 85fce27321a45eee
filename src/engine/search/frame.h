// The search stack: making a move on it, and what is known of a position without searching it.
#pragma once

#include "engine/search/ordering.h"

// Coming back to a position on the line is a draw, since it could be done again. The root, and a
// position from before it, must have stood twice.
static inline bool is_repetition(const SearchWorker *worker, const SearchFrame *frame) {
    int times = 0;
    int ply = frame->ply;
    int reach = min_int(frame->counts.king_plies, ply + worker->past_count);
    for (int back = 4; back <= reach && times < 2; back += 2) {
        Position old = back <= ply ? frame[-back].position : worker->past[back - ply - 1];
        if (position_equal(old, frame->position))
            times += back < ply ? 2 : 1;
    }
    return times >= 2;
}

static inline bool is_drawn(const SearchWorker *worker, const SearchFrame *frame) {
    return counts_draw(worker->rules, worker->search->game->king_moves_limit, frame->counts,
                       frame->position) != DRAW_NONE ||
           is_repetition(worker, frame);
}

// Whether the game or the tables have already decided the position.
ALWAYS_INLINE bool frame_is_decided(const SearchWorker *worker, const SearchFrame *frame,
                                    int *score) {
    if (!frame->capturing && !position_can_step(frame->position)) {
        *score = frame->ply - SCORE_WIN;
        return true;
    }
    *score = 0;
    if (frame->ply >= MAX_PLY || (frame->position.kings && is_drawn(worker, frame)))
        return true;
    if (position_piece_count(frame->position) > worker->search->table_pieces || frame->capturing)
        return false;
    // The tables know no earlier positions, which only kings' steps can lead back to.
    if (worker->has_repeated && frame->counts.king_plies > frame->ply)
        return false;
    Verdict verdict = tables_verdict(worker->search->tables, frame->position, frame->counts,
                                     worker->search->game->king_moves_limit);
    *score = ((int)verdict - VERDICT_DRAW) * (SCORE_TABLE_WIN - frame->ply);
    return verdict != VERDICT_UNKNOWN;
}

// Whether an exact score from the hash table, which may have been found at lower counts, is for a
// win that comes before any count could draw here.
ALWAYS_INLINE bool frame_has_time_for(const SearchWorker *worker, const SearchFrame *frame,
                                      int score) {
    int size = score < 0 ? -score : score;
    int plies = (size >= SCORE_KNOWN_END ? SCORE_WIN : SCORE_TABLE_WIN) - size - frame->ply;
    return plies <= counts_plies_left(worker->rules, worker->search->game->king_moves_limit,
                                      frame->counts, frame->position);
}

// Counts that decide a game soon are part of the key. So are the others inside the tables, whose
// scores do not say how long a win takes.
ALWAYS_INLINE uint64_t frame_key(const SearchWorker *worker, const SearchFrame *frame) {
    Counts counts = frame->counts;
    uint64_t soon = counts.thirteen + ((uint64_t)counts.short_plies << 8) +
                    ((uint64_t)counts.three_kings_plies << 16);
    if (position_piece_count(frame->position) <= worker->search->table_pieces)
        soon += (uint64_t)counts.king_plies << 24 | (uint64_t)counts.material_plies << 40;
    return frame->hash + soon * 0x9E3779B97F4A7C15U;
}

ALWAYS_INLINE int accumulator_distance(const Accumulator *accumulator, Position position) {
    return squares_count(accumulator->position.pieces[BLACK] ^ position.pieces[BLACK]) +
           squares_count(accumulator->position.pieces[WHITE] ^ position.pieces[WHITE]);
}

ALWAYS_INLINE CachedEvaluation *cached_evaluation(SearchWorker *worker, const SearchFrame *frame) {
    return &worker->evaluations[(frame->hash >> 32) % CACHED_EVALUATIONS];
}

// Most positions come up again, by another order of moves or at the next depth, and are in the
// cache. Others start from the nearer of two: the last position evaluated, and the last on this
// line.
ALWAYS_INLINE StaticEvaluation frame_evaluate(SearchWorker *worker, SearchFrame *frame) {
    CachedEvaluation *cached = cached_evaluation(worker, frame);
    if (cached->check == (uint32_t)frame->hash)
        return cached->evaluation;
    worker->nodes += EVALUATION_NODES;
    const Accumulator *from = frame->accumulator;
    if (accumulator_distance(worker->latest, frame->position) <
        accumulator_distance(from, frame->position))
        from = worker->latest;
    Accumulator *to = &worker->accumulators[frame->ply];
    frame->accumulator = worker->latest = to;
    *cached = (CachedEvaluation){
        (uint32_t)frame->hash,
        worker->search->kernel->evaluate(worker->search->network, from, to, frame->position)};
    return cached->evaluation;
}

// Fills in the next frame.
ALWAYS_INLINE void frame_make_move(SearchWorker *worker, SearchFrame *frame, Move move) {
    assert(frame->ply < MAX_PLY);
    SearchFrame *next = frame + 1;
    Position after = position_after(frame->position, move);
    next->position = after;
    next->hash = position_hash(after) ^ worker->key_salt;
    __builtin_prefetch(cached_evaluation(worker, next));
    next->capturing = position_can_capture(after, after.turn);
    // Every count needs a king, and starts afresh when the first is crowned.
    next->counts = after.kings ? counts_after(worker->rules, frame->counts, frame->position, move)
                               : (Counts){0};
    next->move_kind = move_kind(frame->position, move);
    next->accumulator = frame->accumulator;
    next->line_length = 0;
    if (++worker->nodes >= worker->next_poll)
        worker_poll(worker);
}

// Puts the frame's best line after the first move of `line`, and returns the new length.
static inline int line_continue(Move *line, const SearchFrame *next) {
    int rest = min_int(next->line_length, MAX_LINE - 1);
    memcpy(line + 1, next->line, (size_t)rest * sizeof(Move));
    return rest + 1;
}

static inline void frame_update_pv(SearchFrame *frame, Move move) {
    frame->line[0] = move;
    frame->line_length = line_continue(frame->line, frame + 1);
}
