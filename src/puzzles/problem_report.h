// A checked problem in words, in JSON, and as a puzzle to print or drill.
#pragma once

#include "puzzles/problem.h"

// Adds a sentence or two.
void finding_format(Text *out, const Problem *problem, const ProblemFinding *finding);
// Adds whole lines.
void problem_report(Text *out, const Problem *problem, int width);
// Adds fields to the object under way.
void problem_json(Text *out, const Problem *problem);
// Makes a puzzle of a problem that is solved, with any other keys as variations. Whether or not
// this fails, `tree_free` ends it.
bool problem_to_puzzle(const Problem *problem, Tree *puzzle, PuzzleLabel *label, Error *error);
