// A preparation in words, as JSON, as a sheet to print and as a chart of its cooks.
#pragma once

#include "book/book.h"
#include "games/prepare/preparation.h"

typedef struct {
    const Preparation *preparation;
    const char *player;
    const Book *book;
    Notation notation;
    bool self;           // the player is the reader, and is called "you"
    bool all;            // every habit and weakness is given, not only as many as fit on a page
    int width;           // of the terminal, or 0
    bool boards, colour; // in a terminal
} PreparationStyle;

// Adds a line of JSON for each finding.
void findings_json(Text *out, const PreparationStyle *style);
// Adds a sentence or two on what the findings rest on.
void preparation_summary_format(Text *out, const PreparationStyle *style);
// Adds all of it as one JSON object, with the sheet.
void preparation_json(Text *out, const PreparationStyle *style);
// These add whole lines for a terminal, and a whole page of HTML.
void preparation_report(Text *out, const PreparationStyle *style);
void preparation_sheet(Text *out, const PreparationStyle *style);
// A row for each cook and each trap. Whether or not this fails, `tree_free` ends the tree.
bool preparation_to_tree(Tree *tree, const PreparationStyle *style, Error *error);
