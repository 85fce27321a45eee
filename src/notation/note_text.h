// Puts other square names into notes that are already written. A number is taken for a square only
// within a move, or as in "on 14", "squares 21 and 22" and "out of 30".
#pragma once

#include "notation/square_name.h"
#include "tree/tree.h"

void note_format(Text *out, const char *note, Notation from, Notation to);
// Writes square n as the noncharacter U+FDD0 + n - 1, for a reader that has the names itself.
// Returns whether the note names any square.
bool note_mark_squares(Text *out, const char *note, Notation from);
// Changes the tree's notation, and with it the squares in its comments, row notes and findings.
void tree_rename_squares(Tree *tree, Notation notation);
