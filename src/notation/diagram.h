// A board for a terminal, with its squares named.
#pragma once

#include "notation/square_name.h"

// All zero is plain text with numbers and Black at the top.
typedef struct {
    Notation notation;
    bool colour;
    bool flipped;        // Black at the bottom
    Squares highlighted; // such as the ends of the last move
} DiagramStyle;

// Adds whole lines; the last says whose move it is.
void diagram_format(Text *out, Position position, DiagramStyle style);
