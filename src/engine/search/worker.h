// The state of an alpha-beta search: what its threads share, and what each has to itself.
// For src/engine alone.
#pragma once

#include "base/threads.h"
#include "endgame/tables.h"
#include "engine/engine.h"
#include "engine/kernels/kernel.h"
#include "engine/search/abdada.h"
#include "engine/search/hash_table.h"
#include "engine/search/tunables.h"

#include <assert.h>

enum {
    MAX_PLY = 128,
    MAX_PAST = 256, // positions before the root that are looked at for repetitions
    LOCAL_BUCKETS = 4096,
    CACHED_EVALUATIONS = 1 << 14,
    MOVE_KINDS = 256,
    HISTORY_MAX = 8192
};

// What the threads of a parallel search share, besides the hash table.
typedef struct {
    AbdadaTable abdada;
    Lock *lock;
    atomic_int depth;    // the last that one of them has finished, and put in `root_lines`
    int published_depth; // the last whose lines the first worker has
    SearchLine root_lines[MAX_MOVES];
} SearchTeam;

typedef struct {
    const Game *game;
    const SearchRequest *request;
    SearchResult *result;          // written by the first worker
    const MoveList *allowed_moves; // at the root, by the rules and the request
    const MoveList *root_moves;    // those of them that are searched
    const Network *network;
    const Kernel *kernel;
    HashTable hash;
    SearchTeam *team; // NULL with one thread
    ProvedSource proved;
    Tables *tables;
    int held_pieces;    // the most that the tables may be asked about
    int table_pieces;   // the same below the root, or 0 if the search must not probe
    bool root_is_drawn; // by the tables, and every root move keeps the draw
    double started;
    atomic_bool stop;
    _Atomic uint64_t nodes; // as far as the workers have reported them
} Search;

// One position on the line being searched.
typedef struct {
    Position position;
    uint64_t hash; // of the position, with the worker's salt
    Counts counts;
    int ply;
    bool capturing;                 // the side to move must
    bool cut_node;                  // one of its moves is expected to reach beta
    int move_kind;                  // of the move that led here
    const Accumulator *accumulator; // of the nearest position on the line that was evaluated
    int line_length;
    Move line[MAX_LINE]; // the best from here
} SearchFrame;

// History and continuation history: how often each kind of move has caused a cut-off, anywhere and
// after each kind one and two plies before.
typedef struct {
    int16_t anywhere[MOVE_KINDS];
    int16_t after[2][MOVE_KINDS][MOVE_KINDS];
} HistoryTables;

typedef struct {
    uint32_t check; // the low half of the position's key
    StaticEvaluation evaluation;
} CachedEvaluation;

typedef struct {
    Search *search;
    int index;
    const Rules *rules;
    uint64_t key_salt; // keeps apart what was learnt under other rules
    uint64_t nodes;
    uint64_t reported_nodes;
    uint64_t next_poll;
    int depth; // under way
    bool may_stop;
    bool stopped;      // by a limit, or because another thread has finished this depth
    bool has_repeated; // the root, or a position before it, has stood twice
    int past_count;
    Position past[MAX_PAST]; // the latest first
    SearchFrame frames[MAX_PLY + 1];
    HashTable local_hash;
    const Accumulator *latest;
    Accumulator root_accumulator;
    Accumulator accumulators[MAX_PLY + 1];
    HistoryTables history;
    CachedEvaluation evaluations[CACHED_EVALUATIONS];
    alignas(64) HashSlot local_slots[LOCAL_BUCKETS * BUCKET_SLOTS];
    SearchLine root_lines[MAX_MOVES];
} SearchWorker;

// Has one of an array of workers deepen until a limit is met (root.c).
void worker_run(void *workers, int index);
// Looks at the limits and the clock, and sets `stopped` (limits.c).
void worker_poll(SearchWorker *worker);
// Whether the first worker should start another depth; `stability` depths have had one best move.
bool worker_may_deepen(const SearchWorker *worker, int stability);
// Makes `move` from the root and returns its score for the mover (alpha_beta.c).
int worker_search_move(SearchWorker *worker, Move move, int depth, int alpha, int beta);
