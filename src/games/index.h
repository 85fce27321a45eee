// An inverted index of what the games' main lines reach: each position, and each count of material.
//
// Such a thing is a *term*, known by 50 bits of a hash. Ten of them choose a bucket, and each run
// of 32,768 ids is a segment with buckets of its own, so neither a search nor an addition touches
// much. A bucket is a list of 8-byte postings in the order of the games: the other 40 bits, the id
// within the segment (16 bits), and the move that was played there (8).
#pragma once

#include "games/blocks.h"

enum { INDEX_BUCKETS = 1024 };

typedef uint64_t IndexTerm;

IndexTerm term_of_position(Position position);
// Its MOVER is Black.
IndexTerm term_of_material(Material material);
Material material_on_board(Position position);

// Sorts moves by their start, their end and what they take.
uint64_t move_order(Move move);
// A move's place among the legal ones in that order, from 1. A posting has 0 for no move.
int move_rank(const MoveList *legal, Move move);

// Postings on their way to the blocks. It starts as {0}.
typedef struct {
    Text buckets[INDEX_BUCKETS];
    uint32_t segment;
    size_t count;
} IndexWriter;

// `id` is above all that are there.
void index_add(IndexWriter *writer, Blocks *blocks, GameId id, const Tree *tree);
void index_flush(IndexWriter *writer, Blocks *blocks);
void index_writer_free(IndexWriter *writer);
// Drops the postings of deleted games.
void index_purge(Blocks *blocks);

// Walks down the games that have a term. It starts as {.term = term}; free `bucket` to end it.
typedef struct {
    IndexTerm term;
    Text bucket;
    uint32_t held; // one more than its segment
    size_t left;   // the postings before this are still to come
    int move;      // the rank of the move at the first visit by the game last given
} IndexCursor;

// The highest id up to `id` that has the term, or 0. `id` must not rise from call to call.
GameId index_seek(IndexCursor *cursor, Blocks *blocks, GameId id);
