// Checks a composed problem: a position, a goal for the side to move, and perhaps a solution.
#pragma once

#include "puzzles/goal.h"

enum { MAX_SOLUTION_MOVES = 500 };

typedef enum {
    FINDING_NO_SOLUTION,
    FINDING_SPOILS,         // the solver's move gives up the goal
    FINDING_MISSED_DEFENCE, // the defender's move gives it back
    FINDING_DUAL,           // other moves meet it too
    FINDING_POSSIBLE_DUAL,
    FINDING_STRONGER_DEFENCE,
    FINDING_IDLE_PIECES,
    FINDING_KINDS
} FindingKind;

typedef struct {
    FindingKind kind;
    bool is_flaw; // it makes the problem unsound; otherwise it is only a remark
    bool exact;
    int node;        // the move of the solution that it concerns, or ROOT_NODE
    Squares squares; // of the idle pieces
    MoveList moves;  // to play in that move's place
    SearchLine line; // shows it, from the position before that move; may be empty
} ProblemFinding;

// The caller fills in all up to `quick`; the rest starts as zero.
typedef struct {
    Engine *engine;
    SearchRequest limits; // for each search
    Goal goal;
    // The solution with its variations, or a bare root, to which the engine's solution is added.
    // A variation that starts with a move marked as a fault is a try, and is not checked.
    Tree *tree;
    bool quick; // only the first move must be the only one, and no idle pieces are sought

    bool composed; // the tree came with a solution
    Verdict verdict;
    MoveList keys; // every first move that meets the goal
    bool keys_exact;
    int score; // of the solution's first move
    bool sound;
    bool exact;                     // whether `sound` is certain
    ARRAY(ProblemFinding) findings; // by kind; the caller frees it
} Problem;

// `game` stands at the tree's root, and is left so.
bool problem_check(Problem *problem, Game *game, Error *error);
// Whether there is a solution, and each of the solver's moves in it meets the goal.
bool problem_is_solved(const Problem *problem);

// Refuses a ready-made puzzle unless its first move, and no other, meets the goal, and each of the
// solver's later moves does too.
bool puzzle_check(Engine *engine, Tree *tree, Goal goal, const SearchRequest *limits, Error *error);
