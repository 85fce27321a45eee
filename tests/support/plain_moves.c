#include "support/plain_moves.h"

#include <string.h>

typedef enum { OFF_BOARD, EMPTY, FRIEND, ENEMY, TAKEN } Cell;

typedef struct {
    int row;
    int column;
} Point;

typedef struct {
    const Rules *rules;
    Position position;
    Cell grid[8][8];
    Route route;
    PlainMoves *list;
} Referee;

static const Point ways[4] = {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

static Point moved(Point point, Point way) {
    return (Point){point.row + way.row, point.column + way.column};
}

static uint8_t index_of(Point point) {
    return (uint8_t)((point.row * 8 + point.column) / 2);
}

static Cell cell_at(const Referee *referee, Point point) {
    bool inside = point.row >= 0 && point.row < 8 && point.column >= 0 && point.column < 8;
    return inside ? referee->grid[point.row][point.column] : OFF_BOARD;
}

static bool in_king_row(const Referee *referee, Point point) {
    return point.row == (referee->position.turn == BLACK ? 7 : 0);
}

static void record(Referee *referee, Squares captured, bool king) {
    PlainMove move = {referee->route, captured, referee->position};
    Squares from = 1U << move.route.squares[0];
    Squares to = 1U << move.route.squares[move.route.length - 1];
    Side side = referee->position.turn;
    move.after.pieces[side] = (move.after.pieces[side] & ~from) | to;
    move.after.pieces[!side] &= ~captured;
    move.after.kings = (move.after.kings & ~from & ~captured) | (king ? to : 0);
    move.after.turn = (Side)!side;
    for (int i = 0; i < referee->list->count; i++) {
        Route *other = &referee->list->moves[i].route;
        if (other->squares[0] == move.route.squares[0] &&
            other->squares[other->length - 1] == move.route.squares[move.route.length - 1] &&
            position_equal(referee->list->moves[i].after, move.after)) {
            if (memcmp(move.route.squares, other->squares, (size_t)other->length) < 0)
                *other = move.route;
            return;
        }
    }
    referee->list->moves[referee->list->count++] = move;
}

static bool find_victim(const Referee *referee, Point from, Point way, bool flies, Point *victim) {
    *victim = moved(from, way);
    while (flies && cell_at(referee, *victim) == EMPTY)
        *victim = moved(*victim, way);
    return cell_at(referee, *victim) == ENEMY && cell_at(referee, moved(*victim, way)) == EMPTY;
}

static bool can_jump(const Referee *referee, Point from, bool flies) {
    Point victim;
    for (int i = 0; i < 4; i++)
        if (find_victim(referee, from, ways[i], flies, &victim))
            return true;
    return false;
}

static void jump_on(Referee *referee, Point from, Squares captured, bool king, bool flies) {
    if (in_king_row(referee, from) && referee->rules->passing != PASSING_STAYS_MAN) {
        flies = true;
        king = king || referee->rules->passing == PASSING_CROWNS;
    }
    if (captured && !can_jump(referee, from, flies))
        record(referee, captured, king || in_king_row(referee, from));
    for (int i = 0; i < 4; i++) {
        Point victim;
        if (!find_victim(referee, from, ways[i], flies, &victim))
            continue;
        referee->grid[victim.row][victim.column] = TAKEN;
        Point landings[8];
        int count = 0;
        bool goes_on = false;
        for (Point at = moved(victim, ways[i]); cell_at(referee, at) == EMPTY && (flies || !count);
             at = moved(at, ways[i])) {
            landings[count++] = at;
            goes_on = goes_on || can_jump(referee, at, flies);
        }
        for (int j = 0; j < count; j++) {
            if (goes_on && !can_jump(referee, landings[j], flies))
                continue;
            referee->route.victims[referee->route.length - 1] = index_of(victim);
            referee->route.squares[referee->route.length++] = index_of(landings[j]);
            jump_on(referee, landings[j], captured | 1U << index_of(victim), king, flies);
            referee->route.length--;
        }
        referee->grid[victim.row][victim.column] = ENEMY;
    }
}

static void step_from(Referee *referee, Point from, bool king) {
    for (int i = 0; i < 4; i++) {
        if (!king && ways[i].row != (referee->position.turn == BLACK ? 1 : -1))
            continue;
        for (Point to = moved(from, ways[i]); cell_at(referee, to) == EMPTY;
             to = moved(to, ways[i])) {
            referee->route = (Route){.length = 2, .squares = {index_of(from), index_of(to)}};
            record(referee, 0, king || in_king_row(referee, to));
            if (!king)
                break;
        }
    }
}

static void move_each_piece(Referee *referee, bool capturing) {
    for (int i = 0; i < 64; i++) {
        Point from = {i / 8, i % 8};
        if (cell_at(referee, from) != FRIEND)
            continue;
        bool king = referee->position.kings >> index_of(from) & 1;
        referee->grid[from.row][from.column] = EMPTY;
        referee->route = (Route){.length = 1, .squares = {index_of(from)}};
        if (capturing)
            jump_on(referee, from, 0, king, king);
        else
            step_from(referee, from, king);
        referee->grid[from.row][from.column] = FRIEND;
    }
}

static void keep_most(PlainMoves *list, Squares counted) {
    int most = 0;
    for (int i = 0; i < list->count; i++)
        if (__builtin_popcount(list->moves[i].captured & counted) > most)
            most = __builtin_popcount(list->moves[i].captured & counted);
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (__builtin_popcount(list->moves[i].captured & counted) == most)
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}

void plain_moves(const Rules *rules, Position position, PlainMoves *list) {
    Referee referee = {.rules = rules, .position = position, .list = list};
    for (int i = 0; i < 64; i++) {
        Point point = {i / 8, i % 8};
        Squares square = 1U << index_of(point);
        if ((point.row + point.column) % 2 == 1)
            referee.grid[point.row][point.column] = position.pieces[position.turn] & square ? FRIEND
                                                    : position.pieces[!position.turn] & square
                                                        ? ENEMY
                                                        : EMPTY;
    }
    list->count = 0;
    move_each_piece(&referee, true);
    if (rules->choice != CHOICE_FREE)
        keep_most(list, ~0U);
    if (rules->choice == CHOICE_MOST_THEN_KINGS)
        keep_most(list, position.kings);
    if (list->count == 0)
        move_each_piece(&referee, false);
}
