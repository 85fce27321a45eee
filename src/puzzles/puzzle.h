// A puzzle is a position with exactly one move that wins, or one that saves the game. It is kept as
// a PDN game whose main line is the solution and whose tags say the rest: see docs/puzzles.md.
#pragma once

#include "cooks/move_analysis.h"
#include "tree/tree.h"

enum { PUZZLE_VERSION = 1, EASIEST_GRADE = 1, HARDEST_GRADE = 5, MAX_PUZZLE_TERMS = 3 };

typedef enum { GOAL_WIN, GOAL_SAVE } Goal;

// By Goal, and ending with NULL.
extern const char *const goal_names[];

// What puzzles are chosen by.
typedef struct {
    Goal goal;
    int grade;
    int term_count;
    Term terms[MAX_PUZZLE_TERMS]; // the main one first
} PuzzleLabel;

typedef struct {
    const Rules *rules;
    Position position;
    PuzzleLabel label;
    LineSummary solution;
    Trap trap;      // the natural move that loses, if the goal is to save
    uint64_t nodes; // of the search that checked it
} Puzzle;

// Whether or not this fails, `tree_free` ends the tree.
bool puzzle_to_tree(const Puzzle *puzzle, Notation notation, const char *source, Tree *tree,
                    Error *error);
bool tree_is_puzzle(const Tree *tree);
// Refuses a tree whose tags or solution are not those of a puzzle.
bool puzzle_read_label(const Tree *tree, PuzzleLabel *label, Error *error);
bool puzzle_read_goal(const Tree *tree, Goal *goal, Error *error);
void puzzle_write_label(Tree *tree, const PuzzleLabel *label);
// From the tags Title or Event, and Composer or Author; NULL if there is none.
const char *puzzle_title(const Tree *tree);
const char *puzzle_composer(const Tree *tree);
// Gives a puzzle the title and the composer of the record that it was made from.
void puzzle_credit(Tree *puzzle, const Tree *record);

// "White to play and win" or "Black to play and save the game".
void puzzle_task_format(Text *out, const Tree *tree, Goal goal);
// Adds the terms, with commas between.
void puzzle_terms_format(Text *out, const PuzzleLabel *label);
// Adds the solution, its idea, and what is wrong with the natural move.
void puzzle_answer_format(Text *out, const Tree *tree, Notation notation);
// Adds one JSON object.
void puzzle_json(Text *out, const Tree *tree, const PuzzleLabel *label);
