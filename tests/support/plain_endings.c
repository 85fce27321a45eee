#include "support/plain_endings.h"

#include "base/array.h"
#include "rules/counts.h"

#include <stdlib.h>
#include <string.h>

enum { KINDS = 4, CLASSES = 1 << (2 * KINDS), PLACES = 1 << (5 * 4), LONGEST_COUNTED_WIN = 25 };

struct PlainEndings {
    const Rules *rules;
    int16_t *plies[CLASSES];
};

typedef ARRAY(Position) Positions;

static void *checked(void *memory) {
    if (!memory)
        abort();
    return memory;
}

PlainEndings *plain_endings_create(const Rules *rules) {
    PlainEndings *endings = checked(calloc(1, sizeof *endings));
    endings->rules = rules;
    return endings;
}

void plain_endings_destroy(PlainEndings *endings) {
    for (int i = 0; i < CLASSES; i++)
        free(endings->plies[i]);
    free(endings);
}

typedef struct {
    const int *counts;
    void (*visit)(void *context, Position position);
    void *context;
} Placing;

static void place(const Placing *placing, Position position, int kind, int placed, int first) {
    if (kind == KINDS) {
        placing->visit(placing->context, position);
        return;
    }
    if (placed == placing->counts[kind]) {
        place(placing, position, kind + 1, 0, 0);
        return;
    }
    Side side = kind < 2 ? BLACK : WHITE;
    Squares barred = position_occupied(position) | (kind % 2 ? 0 : crowning_row(side));
    for (int square = first; square < SQUARE_COUNT; square++) {
        Position next = position;
        next.pieces[side] |= square_set(square);
        next.kings |= kind % 2 ? square_set(square) : 0;
        if (!squares_have(barred, square))
            place(placing, next, kind, placed + 1, square + 1);
    }
}

void plain_each_position(const int counts[4], void (*visit)(void *context, Position position),
                         void *context) {
    place(&(Placing){counts, visit, context}, (Position){.turn = BLACK}, 0, 0, 0);
}

static int class_of(const int counts[KINDS]) {
    return counts[0] << 6 | counts[1] << 4 | counts[2] << 2 | counts[3];
}

// Gives the position's counts, and its place in its class: its squares as digits in base 32.
static int place_of(Position position, int counts[KINDS]) {
    if (position.turn == WHITE)
        position = position_reversed(position);
    Squares sets[KINDS] = {position_men(position, BLACK), position_kings(position, BLACK),
                           position_men(position, WHITE), position_kings(position, WHITE)};
    int place = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        counts[kind] = squares_count(sets[kind]);
        while (sets[kind])
            place = SQUARE_COUNT * place + squares_pop(&sets[kind]);
    }
    return place;
}

static void solve(PlainEndings *endings, const int counts[KINDS]);

static int16_t *entry_of(PlainEndings *endings, Position position) {
    int counts[KINDS];
    int place = place_of(position, counts);
    if (!endings->plies[class_of(counts)])
        solve(endings, counts);
    return &endings->plies[class_of(counts)][place];
}

int plain_endings_plies(PlainEndings *endings, Position position) {
    return position_pieces(position, position.turn) ? *entry_of(endings, position) : 0;
}

// The plies that the moves' values so far give the position, or PLAIN_DRAW if they give none.
static int derive(PlainEndings *endings, Position position, bool only_losses) {
    MoveList list;
    moves_generate(endings->rules, position, &list);
    int win = PLAIN_DRAW;
    int loss = 0;
    bool escapes = false;
    for (int i = 0; i < list.count; i++) {
        int after = plain_endings_plies(endings, position_after(position, list.moves[i]));
        if (only_losses && (after == PLAIN_DRAW || after % 2 == 0))
            return PLAIN_DRAW;
        if (after == PLAIN_DRAW)
            escapes = true;
        else if (after % 2 == 0 && (win == PLAIN_DRAW || after + 1 < win))
            win = after + 1;
        else if (after + 1 > loss)
            loss = after + 1;
    }
    return win != PLAIN_DRAW || escapes ? win : loss;
}

static void add_position(void *context, Position position) {
    Positions *positions = context;
    if (!ARRAY_PUSH(positions, position))
        abort();
}

// Settles the positions that end in exactly `ply` plies. False once no other can follow.
static bool sweep(PlainEndings *endings, Positions *open, int ply) {
    size_t kept = 0;
    bool only_losses = ply % 2 == 0;
    bool alive = only_losses;
    for (size_t i = 0; i < open->count; i++) {
        int plies = derive(endings, open->items[i], only_losses);
        alive |= plies != PLAIN_DRAW;
        if (plies == ply)
            *entry_of(endings, open->items[i]) = (int16_t)plies;
        else
            open->items[kept++] = open->items[i];
    }
    open->count = kept;
    return alive;
}

static void solve(PlainEndings *endings, const int counts[KINDS]) {
    const int passed[KINDS] = {counts[2], counts[3], counts[0], counts[1]};
    const int *twins[] = {counts, passed};
    Positions open = {0};
    for (int i = 0; i < 2 && !endings->plies[class_of(twins[i])]; i++) {
        endings->plies[class_of(twins[i])] = checked(malloc(PLACES * sizeof(int16_t)));
        memset(endings->plies[class_of(twins[i])], PLAIN_DRAW, PLACES * sizeof(int16_t));
        plain_each_position(twins[i], add_position, &open);
    }
    bool counted = endings->rules->draws == DRAWS_POOL && open.count > 0 &&
                   position_is_three_kings_to_one(open.items[0]);
    // The lone king's thirteenth move would be ply 25 or 26, so later wins never come.
    for (int ply = 0; (!counted || ply <= LONGEST_COUNTED_WIN) && sweep(endings, &open, ply);)
        ply++;
    free(open.items);
}
