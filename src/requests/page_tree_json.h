// A game tree as the study page holds it: a list of nodes, and the rows of its Magic Chart.
#pragma once

#include "book/book.h"

// Adds the field `title` to the JSON object under way.
void page_title_json(Text *out, const Tree *tree);
// Adds the fields of one node. `places` has the place in the list of each node before it.
void page_node_json(Text *out, const Tree *tree, int index, const int *places);
// Adds the fields to the JSON object under way. Nodes are listed, and named, in the order of
// `tree_next`. `book` and `chart` are NULL unless the tree is that chart of that book.
bool page_tree_json(Text *out, const ChartView *view, const Book *book, const BookChart *chart,
                    Error *error);
