#include "coach/terms/material.h"

#include <stddef.h>

enum {
    PIECE = 64,
    CROWN = 2, // only breaks ties
    GAME = 64 * PIECE,
    LEAF_PITCHES = 2,
    COMBINATION_PITCHES = 5,
    NEAR_NODES = 20000, // these budgets are reached only with several kings
    FAR_NODES = 300000
};

typedef struct {
    const Rules *rules;
    int nodes_left;
} MaterialSearch;

typedef struct {
    int steps;   // any move that captures nothing
    int pitches; // after those, moves that force a capture
} MaterialDepth;

static int value_of(Position position) {
    return PIECE * material_lead(position, position.turn) +
           CROWN * king_lead(position, position.turn);
}

// `choice` may be NULL, and is left alone if standing still is best.
static int search(MaterialSearch *probe, Position position, MaterialDepth reach, int alpha,
                  int beta, Move *choice) {
    MoveList list;
    int best = -GAME - 1;
    bool pitches_only = false;
    if (position_can_capture(position, position.turn)) {
        moves_generate_captures(probe->rules, position, &list);
    } else if (!position_can_step(position)) {
        return -GAME;
    } else {
        pitches_only = reach.steps == 0 || probe->nodes_left < 0;
        if (pitches_only) {
            best = value_of(position);
            if (best >= beta || reach.pitches == 0 || probe->nodes_left < 0)
                return best;
        }
        reach = pitches_only ? (MaterialDepth){0, reach.pitches - 1}
                             : (MaterialDepth){reach.steps - 1, reach.pitches};
        moves_generate_steps(position, &list);
    }
    for (int i = 0; i < list.count && best < beta; i++) {
        Position after = position_after(position, list.moves[i]);
        if (pitches_only && !position_can_capture(after, after.turn))
            continue;
        probe->nodes_left--;
        int value = -search(probe, after, reach, -beta, -(best > alpha ? best : alpha), NULL);
        if (value > best && choice)
            *choice = list.moves[i];
        best = value > best ? value : best;
    }
    return best;
}

// Searches with Black to move, so that ties and the budget fall alike for both colours.
static int search_root(MaterialSearch *probe, Position position, MaterialDepth reach, int alpha,
                       int beta, Move *choice) {
    if (position.turn == BLACK)
        return search(probe, position, reach, alpha, beta, choice);
    int value = search(probe, position_reversed(position), reach, alpha, beta, choice);
    if (choice)
        *choice = move_reversed(*choice);
    return value;
}

// The answer of the deepest search that kept within the budget.
static bool reaches_value(const Rules *rules, Position position, Side side, int value, int depth) {
    MaterialSearch probe = {rules, depth > DEPTH_NEAR ? FAR_NODES : NEAR_NODES};
    bool own_turn = position.turn == side;
    int beta = own_turn ? value : 1 - value;
    bool reached = false;
    for (int steps = depth < DEPTH_NEAR ? depth : DEPTH_NEAR; steps <= depth; steps += 2) {
        MaterialDepth reach = {steps, depth == DEPTH_FORCING ? COMBINATION_PITCHES : LEAF_PITCHES};
        bool high = search_root(&probe, position, reach, beta - 1, beta, NULL) >= beta;
        if (probe.nodes_left < 0)
            break;
        reached = high == own_turn;
    }
    return reached;
}

bool material_reaches(const Rules *rules, Position position, Side side, int lead, int depth) {
    return reaches_value(rules, position, side, PIECE * lead - PIECE / 2, depth);
}

bool material_wins_game(const Rules *rules, Position position, Side side, int depth) {
    return reaches_value(rules, position, side, GAME, depth);
}

Move material_best_capture(const Rules *rules, Position position) {
    MoveList list;
    moves_generate_captures(rules, position, &list);
    Move capture = list.moves[0];
    if (list.count > 1)
        search_root(&(MaterialSearch){rules, NEAR_NODES}, position,
                    (MaterialDepth){DEPTH_NEAR, LEAF_PITCHES}, -GAME - 1, GAME, &capture);
    return capture;
}

bool material_best_pitch(const Rules *rules, Position position, Move *pitch) {
    MaterialSearch probe = {rules, FAR_NODES};
    int to_beat = value_of(position) + PIECE / 2;
    bool found = false;
    // The shortest first, so that no idle trade comes before the point.
    for (int pitches = 1; pitches <= COMBINATION_PITCHES && to_beat < GAME; pitches++) {
        Move move = {0};
        int value =
            search_root(&probe, position, (MaterialDepth){0, pitches}, to_beat, GAME, &move);
        if (value > to_beat && probe.nodes_left >= 0) {
            to_beat = value + PIECE / 2;
            *pitch = move;
            found = true;
        }
    }
    return found;
}

int material_safe_moves(const Rules *rules, Position position, int depth, MoveList *safe) {
    moves_generate_steps(position, safe);
    int legal = safe->count;
    safe->count = 0;
    for (int i = 0; i < legal; i++)
        if (!material_reaches(rules, position_after(position, safe->moves[i]),
                              side_other(position.turn), 1 - material_lead(position, position.turn),
                              depth))
            safe->moves[safe->count++] = safe->moves[i];
    return legal;
}
