// The engine's opening book: positions that it has searched, and its opinion of each playable move.
// Threads may share a book that nobody is adding to.
#pragma once

#include "base/stream.h"
#include "rules/movegen.h"

enum { OPENING_MAX_MOVES = 24 }; // a book holds no kings, and twelve men have two steps each

typedef struct OpeningBook OpeningBook;

typedef struct {
    Move move;
    int score; // for the side that plays it, backed up from the ends of the book's lines
} OpeningMove;

typedef struct {
    int count;
    OpeningMove moves[OPENING_MAX_MOVES];
} OpeningMoves;

// The book that ships for these rules. It is empty if there is none.
OpeningBook *opening_book_builtin(const Rules *rules, Error *error);
// Reads the text form of docs/openings.md. `name` is for messages.
OpeningBook *opening_book_parse(const char *text, const char *name, const Rules *rules,
                                Error *error);
bool opening_book_is_compact(Span file);
// The file must be compact, and be followed by a NUL.
OpeningBook *opening_book_parse_compact(Span file, const char *name, const Rules *rules,
                                        Error *error);
// `book` may be NULL.
void opening_book_destroy(OpeningBook *book);

size_t opening_book_size(const OpeningBook *book);
// The playable moves, best first; none if the position is not in the book, or `book` is NULL.
void opening_book_moves(const OpeningBook *book, Position position, OpeningMoves *playable);
