// Finds the grid in a spreadsheet's records, and turns each row of it into tokens.
#pragma once

#include "notation/chart/csv.h"
#include "notation/chart/tokens.h"
#include "notation/chart/view.h"

typedef enum { COLUMN_OTHER, COLUMN_NAME, COLUMN_MOVE, COLUMN_VERDICT } ColumnRole;

typedef struct {
    ColumnRole role;
    int number;
    Half half;
    char key[CHART_KEY_SIZE + 1]; // of the field that its heading names, or ""
} Column;

typedef struct {
    ARRAY(Column) columns; // none until a grid is found
    size_t name;           // the column of the names, or NO_COLUMN
    size_t first_move;
    bool paired; // each move number has two columns
    bool failed;
} Grid;

#define NO_COLUMN SIZE_MAX

// These change the grid, and are true, only if the record is a row of move numbers, or else a
// variation from which a grid with no such row can be told.
bool grid_from_header(Grid *grid, const Record *record);
bool grid_from_moves(Grid *grid, const Record *record, Tokens *scratch);

// The number of moves in a cell, or 0 if it holds anything but moves.
int cell_move_count(const char *cell, Tokens *scratch);
// Whether `lower` holds the second mover's half of the variation in `upper`.
bool grid_rows_pair(const Grid *grid, const Record *upper, const Record *lower, Tokens *scratch);
// Replaces `tokens` with a variation's moves, and returns the first column after them. `lower` may
// be NULL.
size_t grid_scan_moves(const Grid *grid, const Record *upper, const Record *lower, Tokens *tokens);
