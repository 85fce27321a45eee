// The review of one game: a value and a mark for each move in its main line, and a coach's remarks.
#pragma once

#include "base/thread_pool.h"
#include "book/book.h"
#include "coach/cause.h"
#include "coach/win_chance.h"

enum { REVIEW_MAX_MOVES = 20000, NO_INDEX = -1, KING_MOVES_BY_RULES = -1 };

typedef struct {
    int node;
    Position position; // before the move
    Counts counts;     // there
    Move move;
    int first; // the index from which its game runs: after a set-up, or a draw that was played on
    bool forced;
    int depth;
    Verdict verdict; // of the position
    SearchLine played;
    SearchLine best;
    Mark mark;
    Terms terms;
    bool played_out; // both lines are fit to show a cause
} ReviewedMove;

typedef enum {
    REMARK_LESSON, // this and the next two sum up the game
    REMARK_OPENING,
    REMARK_OUTCOME,
    REMARK_MISTAKE, // what the move allowed
    REMARK_BETTER,  // what should have been played
    REMARK_SIMPLER,
    REMARK_PRAISE
} RemarkKind;

typedef struct {
    RemarkKind kind;
    int index;       // of the move that it is about
    Text text;       // whole sentences
    Term term;       // the idea that it names, or TERM_COUNT
    SearchLine line; // that backs it, from the position before that move
    Sketch sketch;
} Remark;

typedef struct {
    Tree tree;
    int king_moves_limit;
    int reader; // the Side that the coach speaks to, or NO_READER
    ARRAY(ReviewedMove) moves;
    ARRAY(Remark) remarks; // those on moves come in the order of play
    Result result;         // as recorded, or else as it stands on the board
    int decisive;          // the index of the move that lost the game, or NO_INDEX
    BookTrail trail;
    Remark spare; // takes the remarks for which memory ran out
    bool failed;
} Review;

// Takes the tree, even on failure, and leaves it zero. `review_free` ends the review either way.
bool review_start(Review *review, Tree *tree, int king_moves_limit, Error *error);
void review_free(Review *review);
// The game just before the move at `index`. Whether or not this fails, the caller frees it.
bool review_game_at(const Review *review, int index, Game *game, Error *error);

// Judges the moves from `first` up to `end`, the last first. `limits` are for each position.
// Threads may judge different parts of one review. The pool hears of each move, and may stop the
// work.
bool review_judge(Review *review, Engine *engine, const SearchRequest *limits, ThreadPool *pool,
                  int first, int end, Error *error);
// The mark that the difference between the best move and the one played earns.
Mark mistake_mark(const SearchLine *best, const SearchLine *played);

// Once every move is judged, writes the remarks. `book` may be NULL.
bool review_comment(Review *review, const Book *book, Error *error);

static inline bool mark_is_fault(Mark mark) {
    return mark == MARK_DUBIOUS || mark == MARK_MISTAKE || mark == MARK_BLUNDER;
}

static inline bool remark_is_summary(const Remark *remark) {
    return remark->kind <= REMARK_OUTCOME;
}

// Walks the remarks on each move in turn; `*next` starts at 0. NULL after this move's last.
const Remark *review_next_remark(const Review *review, int index, size_t *next);

// The ply by which the move at `index` is numbered.
static inline int review_ply(const Review *review, int index) {
    const Tree *tree = &review->tree;
    return tree_node(tree, tree_node(tree, review->moves.items[index].node)->parent)->ply;
}

// Adds the marks, remarks and lines to the tree, and removes nothing from it.
bool review_annotate(Review *review, Error *error);
// Adds the fields of the review to the JSON object under way.
void review_json(Text *out, const Review *review);

typedef struct {
    bool colour;
    int width;
    bool always_board; // the final position, if no move calls for one
} ReportStyle;

// Adds the review as text for people, with boards.
void review_report(Text *out, const Review *review, ReportStyle style);
