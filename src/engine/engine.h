// The playing engine: an alpha-beta search over a neural evaluation. An engine runs one search at a
// time and keeps its hash table between them, so a search that is asked again picks up about where
// it stopped. Engines share nothing but tables.
#pragma once

#include "base/progress.h"
#include "engine/score.h"
#include "rules/game.h"

#include <stdatomic.h>

enum { MAX_DEPTH = 100, MAX_LINE = 64, MAX_LINES = 64 };

// A 32-bit address space is a browser or a small phone.
enum { DEFAULT_HASH_MEGABYTES = sizeof(void *) > 4 ? 32 : 16 };

typedef struct Engine Engine;
typedef struct Network Network;
typedef struct Tables Tables;

typedef struct {
    int hash_megabytes;     // 0 for the default
    int threads;            // 0 for one
    const Network *network; // NULL for the built-in one; must outlive the engine
} EngineOptions;

// What has been proved of a position, for the side to move.
typedef struct {
    Verdict at_least;
    Verdict at_most;
    bool has_move;
    Move move; // makes sure of `at_least`
} ProvedValue;

typedef struct {
    // What is true of the game as it stands or, unless `move` is NULL, after that move. False if
    // nothing is known. Any of the engine's threads may call it.
    bool (*find)(const void *store, const Game *game, const Move *move, ProvedValue *value);
    const void *store;
} ProvedSource;

typedef struct {
    int score;       // for the side to move at the root
    bool at_most;    // the move fell outside the margin, so the score is only an upper bound
    Verdict verdict; // of playing this move, where it is exact
    int length;      // at least 1
    Move moves[MAX_LINE];
} SearchLine;

typedef struct {
    int score;       // of the best line, or of the finished game
    Verdict verdict; // of the position, where it is exact
    int depth;       // the last one completed
    uint64_t nodes;  // moves made, by all threads
    double seconds;
    int line_count;              // 0 in a finished game
    SearchLine lines[MAX_LINES]; // best first
} SearchResult;

// A limit of 0 is no limit. Depth 1 is always finished, so there is always a move.
typedef struct {
    int depth;
    uint64_t nodes;
    double seconds;      // stop here
    double soft_seconds; // start no new depth after about this long; and play a forced move at once
    int lines;           // how many best moves get a score and a line; 0 for one
    int margin;          // if set, moves this much worse than the best are only bounded
    const Move *only;    // if `only_count` is set, the root moves to choose from
    int only_count;
    const atomic_bool *stop;  // may be NULL; any thread may set it to end the search promptly
    const Progress *progress; // may be NULL; asked every few milliseconds whether to go on
    // May be NULL. Called on the caller's thread after each depth.
    void (*on_depth)(void *context, const SearchResult *result);
    void *context;
} SearchRequest;

Engine *engine_create(EngineOptions options, Error *error);
void engine_destroy(Engine *engine);
// Forgets all that was learnt, so that the next search is repeatable.
void engine_clear(Engine *engine);
// Probes `tables`, which may be NULL, in positions of up to `pieces` pieces. They must be for the
// rules of the games searched, and outlive their use.
void engine_use_tables(Engine *engine, Tables *tables, int pieces);
// Holds the root and its moves to what `proved` knows. An empty source knows nothing.
void engine_use_proved(Engine *engine, ProvedSource proved);
// The name of the evaluation kernels in use: "avx512", "avx2", "neon", "simd128" or "scalar".
const char *engine_simd(const Engine *engine);

void engine_search(Engine *engine, const Game *game, const SearchRequest *request,
                   SearchResult *result);
// The network's opinion without a search. It means little while a capture is due.
int engine_evaluate(Engine *engine, const Rules *rules, Position position);

// Sets `seconds` and `soft_seconds` for a clock. `moves_to_go` is 0 if the time must last the game.
void search_request_from_clock(SearchRequest *request, double remaining, double increment,
                               int moves_to_go);
