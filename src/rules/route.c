#include "rules/route.h"

#include "rules/jumps.h"

void routes_visit_captures(const Rules *rules, Position position, int from, RouteVisitor *visit,
                           void *context) {
    Squares piece = square_set(from) & position_pieces(position, position.turn);
    Squares enemies = position_pieces(position, side_other(position.turn));
    Squares empty = ~position_occupied(position);
    bool captures = piece & position.kings ? king_victims(from, enemies, empty)
                                           : piece & any_jump_origins(enemies, empty);
    if (captures)
        jumps_walk(&(JumpWalk){.visit = visit, .context = context}, rules, position, from);
}

typedef struct {
    Move move;
    Route route;
    bool found;
} RouteSearch;

static void keep_first_match(void *context, const Route *route, Move move) {
    RouteSearch *search = context;
    if (!search->found && move_equal(move, search->move)) {
        search->route = *route;
        search->found = true;
    }
}

Route route_of(const Rules *rules, Position position, Move move) {
    RouteSearch search = {.move = move, .route = {.length = 2, .squares = {move.from, move.to}}};
    if (move.captured)
        routes_visit_captures(rules, position, move.from, keep_first_match, &search);
    return search.route;
}
