// What probing costs the search, in eight-piece positions, with the tables in SPEARHIT_HOME.
#include "base/files.h"
#include "endgame/tables.h"
#include "engine/engine.h"
#include "support/random_positions.h"

#include <stdio.h>

enum { POSITIONS = 40, NODES = 300000 };

// Four against four with no capture in the air, from a random game.
static Position next_position(Random *random) {
    for (;;) {
        Game game = random_game(random, RULES_POOL, 30 + random_below(random, 30));
        game_free(&game);
        Position position = game.position;
        if (squares_count(position.pieces[BLACK]) == 4 && position_piece_count(position) == 8 &&
            position_can_step(position) && !position_can_capture(position, BLACK) &&
            !position_can_capture(position, WHITE))
            return position;
    }
}

typedef struct {
    double nodes;
    double seconds;
    int exact;
} Totals;

static void search(Engine *engine, Tables *tables, const Game *game, Totals *totals) {
    static SearchResult result;
    engine_clear(engine);
    engine_use_tables(engine, tables, tables ? tables_pieces(tables) : 0);
    engine_search(engine, game, &(SearchRequest){.nodes = NODES}, &result);
    totals->nodes += (double)result.nodes;
    totals->seconds += result.seconds;
    totals->exact += result.verdict != VERDICT_UNKNOWN;
}

static void print_row(const char *name, const Totals *row, const Totals *baseline) {
    double rate = row->nodes / row->seconds;
    printf("  %-12s %6.2f million nodes/s  %3.0f%%  %2d exact verdicts\n", name, rate / 1e6,
           100 * rate * baseline->seconds / baseline->nodes, row->exact);
}

int main(void) {
    Text home = {0};
    Error error;
    TablesOptions options = {.rules = RULES_POOL, .home = folder_home(&home) ? home.data : NULL};
    Tables *tables = tables_open(options, &error);
    Engine *engine = tables ? engine_create((EngineOptions){0}, &error) : NULL;
    Totals none = {0};
    Totals cold = {0};
    Totals warm = {0};
    Random random = {1};
    for (int i = 0; engine && i < POSITIONS; i++) {
        Game game = game_start(RULES_POOL, next_position(&random));
        search(engine, NULL, &game, &none);
        search(engine, tables, &game, &cold);
        search(engine, tables, &game, &warm);
    }
    bool measured = engine && tables_check(tables, &error);
    if (measured) {
        printf("%d positions of eight pieces, %d nodes each, with tables to %d pieces\n", POSITIONS,
               NODES, tables_complete_pieces(tables));
        print_row("no tables", &none, &none);
        print_row("first search", &cold, &none);
        print_row("warm", &warm, &none);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    if (engine)
        engine_destroy(engine);
    tables_close(tables);
    text_free(&home);
    return !measured;
}
