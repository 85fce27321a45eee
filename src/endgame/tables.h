// Endgame tables: the exact value of every position with few pieces. A verdict is true under every
// count and limit of the game, or else unknown. Threads may share one Tables for all but closing.
#pragma once

#include "base/progress.h"
#include "rules/game.h"

enum {
    TABLES_BASIC_PIECES = 4, // made on first use
    TABLES_PLIES_PIECES = 5, // up to here the plies to the end of the game are known
    TABLES_MAX_PIECES = 8,
    NO_PLIES = -1
};

typedef struct Tables Tables;

typedef struct {
    const Rules *rules;
    const char *home;         // the user's folder, or NULL to keep everything in memory
    int cache_megabytes;      // 0 for the default
    int threads;              // for making the basic tables; 0 for every core
    const Progress *progress; // likewise; may be NULL
} TablesOptions;

// Opens what the home holds. The basic tables are made if they are missing, and kept there if the
// folder can be written.
Tables *tables_open(TablesOptions options, Error *error);
// `tables` may be NULL.
void tables_close(Tables *tables);

const Rules *tables_rules(const Tables *tables);
// The most pieces in any class held. Classes of that size may be missing.
int tables_pieces(const Tables *tables);
// Every class of up to this many pieces is on this device.
int tables_complete_pieces(const Tables *tables);
// So is every class of up to this many in which neither side has more than half, rounded up.
int tables_even_pieces(const Tables *tables);
// Whether the position's class is held only by the web host, from which the full probe fetches what
// it needs.
bool tables_must_fetch(const Tables *tables, Position position);

// The quick probe, for the nodes of a search: what the tables say of a position with these counts
// and this limit on moves by kings alone (0 for none). It knows no earlier positions, so
// repetitions are the caller's to allow for. At zero counts and the rule set's own limit it is
// exact. Nothing is known of a class that is missing or damaged, or must be fetched.
VerdictBounds tables_bounds(Tables *tables, Position position, Counts counts, int king_moves_limit);

static inline Verdict tables_verdict(Tables *tables, Position position, Counts counts,
                                     int king_moves_limit) {
    return verdict_within(tables_bounds(tables, position, counts, king_moves_limit));
}

typedef struct {
    Verdict verdict;
    VerdictBounds bounds;
    int plies; // to the end of the game with best play; NO_PLIES in a draw, or if not known
    // In a win or loss with more than five pieces: the kings' steps that the winner needs before
    // the next capture or man's move, by either side, at best play. Otherwise NO_PLIES.
    int progress;
    bool saved_by_count; // a draw in which the 13-count is running, and alone prevents a win
    int uncounted_plies; // where it does: the plies that the win would take
    // What draws a game that would be won at zero counts, or leaves its verdict unknown.
    DrawReason limit;
} TableValue;

extern const TableValue table_value_unknown;

// The full probe: the value of the game as it stands, with its counts, its limit and the positions
// that it has repeated. It may search, rarely for a third of a second: it is for a root.
TableValue tables_probe(Tables *tables, const Game *game);

typedef struct {
    Move move;
    TableValue value; // of playing it, for the side that plays it, counted from before the move
} TableMove;

typedef struct {
    int count;
    TableMove moves[MAX_MOVES];
} TableMoves;

// Every legal move, best first. Always playing the first converts every win and holds every draw.
// False if the value of any move is unknown; a first move that wins is still right.
bool tables_rank_moves(Tables *tables, const Game *game, TableMoves *ranked);
// The same, taking as long as `tables_probe` over the plies of each move.
bool tables_rank_moves_thoroughly(Tables *tables, const Game *game, TableMoves *ranked);

enum { MAX_TABLE_LINE = 512 };

typedef struct {
    int length;
    Move moves[MAX_TABLE_LINE];
} TableLine;

// Best play by both sides from where the game stands, for at most `plies` plies and as far as the
// tables know it. Where they must be fetched, that is a move and its reply. `first` may be NULL, or
// the move to start with.
bool tables_best_line(Tables *tables, const Game *game, const Move *first, int plies,
                      TableLine *line, Error *error);

// False, with an error that names the file, if a probe has met damage, or if the last file that was
// wanted could not be read.
bool tables_check(Tables *tables, Error *error);
// NULL, or what the user should know: that the basic tables could not be saved, or that the home
// has tables in the old format.
const char *tables_advice(const Tables *tables);
