#include "notation/chart/sheet.h"

#include "notation/scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_one_of(const char *text, const char *const *words) {
    while (*words && !string_equal_folded(text, *words))
        words++;
    return *words;
}

static bool is_name_heading(const char *text) {
    return is_one_of(text, (const char *const[]){"variation", "variations", "var", "v", "m", "move",
                                                 "moves", "name", "line", "row", NULL});
}

// The number in "7", "7.", "7.0", "M7", "M 7", "Move 7", "7b" or "7 White"; 0 if it is none.
static int heading_number(const char *text) {
    if (tolower((unsigned char)*text) == 'm')
        text += strspn(text, "MmOoVvEe _");
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 7)
        return 0;
    const char *rest = text + digits + strspn(text + digits, ".,0 ");
    bool plain = is_one_of(rest, (const char *const[]){"", "b", "w", "black", "white", NULL});
    return plain ? (int)strtol(text, NULL, 10) : 0;
}

static Column other_column(const char *heading) {
    Column column = {.role = COLUMN_OTHER};
    if (is_one_of(heading, (const char *const[]){"verdict", "result", "outcome", NULL}))
        column.role = COLUMN_VERDICT;
    else if (!is_one_of(heading, (const char *const[]){"notes", "comment", "comments", NULL}))
        for (size_t i = 0; heading[i] && i < CHART_KEY_SIZE; i++)
            column.key[i] =
                (char)(isalnum((unsigned char)heading[i]) ? tolower((unsigned char)heading[i])
                                                          : '-');
    return column;
}

static void add_column(Grid *grid, Column column) {
    grid->failed |= !ARRAY_PUSH(&grid->columns, column);
}

// Finds the first of the move numbers, which must count up, each over one column or two.
static bool find_numbers(const Record *record, size_t *first, size_t *step) {
    for (*first = 0; *first < record->starts.count; ++*first) {
        int number = heading_number(record_cell(record, *first));
        if (!number)
            continue;
        int next = heading_number(record_cell(record, *first + 1));
        bool paired = (next == number || !*record_cell(record, *first + 1)) &&
                      heading_number(record_cell(record, *first + 2)) == number + 1;
        *step = paired ? 2 : 1;
        const char *label = *first ? record_cell(record, *first - 1) : "";
        if (*first && is_name_heading(label))
            return true;
        return (paired || next == number + 1) && !strchr(record_cell(record, 0), ':') &&
               (number == 1 || !*label);
    }
    return false;
}

bool grid_from_header(Grid *grid, const Record *record) {
    size_t first;
    size_t step;
    if (!find_numbers(record, &first, &step))
        return false;
    grid->columns.count = 0;
    grid->first_move = first;
    grid->name = first ? first - 1 : NO_COLUMN;
    grid->paired = step == 2;
    for (size_t i = first; i--;)
        if (is_name_heading(record_cell(record, i)))
            grid->name = i;
    for (size_t i = 0; i < record->starts.count + grid->paired; i++) {
        const char *heading = record_cell(record, i);
        int number = i >= first ? heading_number(record_cell(record, i - (i - first) % step)) : 0;
        Half half = step == 1 ? HALF_UNKNOWN : (i - first) % 2 ? HALF_SECOND : HALF_FIRST;
        add_column(grid, number            ? (Column){COLUMN_MOVE, number, half, ""}
                         : i == grid->name ? (Column){.role = COLUMN_NAME}
                                           : other_column(heading));
    }
    return true;
}

static bool looks_like_move(const Tokens *tokens, const Token *token) {
    WrittenMove written;
    const char *end = scan_move(token_text(tokens, token), &written);
    return token->any || token->readings.count || (end && !*end);
}

int cell_move_count(const char *cell, Tokens *scratch) {
    tokens_clear(scratch);
    tokens_scan(scratch, cell, 1);
    int count = 0;
    for (size_t i = 0; i < scratch->list.count; i++) {
        const Token *token = &scratch->list.items[i];
        if (token->kind == TOKEN_MOVE && !looks_like_move(scratch, token))
            return 0;
        count += token->kind == TOKEN_MOVE;
    }
    return count;
}

bool grid_from_moves(Grid *grid, const Record *record, Tokens *scratch) {
    size_t name = record_next_filled(record, 0);
    const char *label = record_cell(record, name);
    int moves = cell_move_count(record_cell(record, name + 1), scratch);
    if (!*label || strpbrk(label, ":|") || cell_move_count(label, scratch) || moves < 1 ||
        moves > 2 || !cell_move_count(record_cell(record, name + 2), scratch))
        return false;
    grid->columns.count = 0;
    grid->name = name;
    grid->first_move = name + 1;
    grid->paired = moves == 1;
    // A row may be longer than the first.
    enum { MOST_COLUMNS = 1000 };
    for (int i = -(int)grid->first_move; i < MOST_COLUMNS; i++)
        add_column(grid, i < 0          ? (Column){.role = i == -1 ? COLUMN_NAME : COLUMN_OTHER}
                         : grid->paired ? (Column){COLUMN_MOVE, i / 2 + 1, (Half)(i % 2), ""}
                                        : (Column){COLUMN_MOVE, i + 1, HALF_UNKNOWN, ""});
    return true;
}

static bool is_move_column(const Grid *grid, size_t column) {
    return column < grid->columns.count && grid->columns.items[column].role == COLUMN_MOVE;
}

// How many cells hold a move; -1 if one holds two.
static int single_moves(const Grid *grid, const Record *record, Tokens *scratch) {
    int count = 0;
    for (size_t i = grid->first_move; is_move_column(grid, i) && i < record->starts.count; i++) {
        int moves = cell_move_count(record_cell(record, i), scratch);
        if (moves > 1)
            return -1;
        count += moves;
    }
    return count;
}

bool grid_rows_pair(const Grid *grid, const Record *upper, const Record *lower, Tokens *scratch) {
    return !grid->paired && grid->name != NO_COLUMN && *record_cell(upper, grid->name) &&
           !*record_cell(lower, grid->name) && single_moves(grid, upper, scratch) >= 0 &&
           single_moves(grid, lower, scratch) > 0;
}

static void scan_cell(Tokens *tokens, const char *cell, size_t column) {
    if (strspn(cell, "-") < strlen(cell))
        tokens_scan(tokens, cell, (int)column + 1);
}

static bool ends_with_verdict(const Tokens *tokens) {
    return tokens->list.count && tokens->list.items[tokens->list.count - 1].kind == TOKEN_VERDICT;
}

size_t grid_scan_moves(const Grid *grid, const Record *upper, const Record *lower, Tokens *tokens) {
    tokens_clear(tokens);
    size_t cells = lower && lower->starts.count > upper->starts.count ? lower->starts.count
                                                                      : upper->starts.count;
    size_t i = grid->first_move;
    for (; is_move_column(grid, i) && i < cells && !ends_with_verdict(tokens); i++) {
        if (!*record_cell(upper, i) && !(lower && *record_cell(lower, i)))
            continue;
        const Column *column = &grid->columns.items[i];
        size_t number = tokens->list.count;
        tokens_add_number(tokens, column->number, column->half, (int)i + 1);
        scan_cell(tokens, record_cell(upper, i), i);
        if (lower && !ends_with_verdict(tokens))
            scan_cell(tokens, record_cell(lower, i), i);
        // A cell with no move has no use for its number.
        if (!tokens->failed && tokens->list.count == number + 1 + ends_with_verdict(tokens))
            tokens->list.items[number] = tokens->list.items[--tokens->list.count];
    }
    return i;
}
