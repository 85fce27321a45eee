// What a problem's heading says, as a column writes it: "Problem 1. By Clyde Black. White to play
// and draw." It is the comment before the moves.
#pragma once

#include "puzzles/puzzle.h"

// The task that the heading, the Event or the result states; a win if none does.
Goal heading_goal(const Tree *tree);
// Sets the tags Title and Composer from the heading, where the tree has none.
void heading_credit(Tree *tree);
