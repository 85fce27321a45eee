#include "cooks/player_record.h"

#include <math.h>
#include <stdlib.h>

// How often two games agree on a move: by the model alone, and for a player of whom nothing is
// known, which counts as a few positions' evidence.
static const double model_agreement = 0.35, usual_agreement = 0.6, usual_positions = 3;
static const double least_model_weight = 0.1, most_model_weight = 8;
// People remember an opening's first moves best, so each move makes the record count for less.
static const double fading = 1.15;

static RecordedMove *find_move(const PlayerRecord *record, int first, Move move) {
    for (int i = first; i >= 0; i = record->moves.items[i].next)
        if (move_equal(record->moves.items[i].move, move))
            return &record->moves.items[i];
    return NULL;
}

static bool add_move(PlayerRecord *record, RecordedPosition *place, Move move, int index,
                     Result result) {
    if (!find_move(record, place->first_move, move)) {
        RecordedMove added = {move, .game = record->games, index, place->first_move};
        if (!ARRAY_PUSH(&record->moves, added))
            return false;
        place->first_move = (int)record->moves.count - 1;
    }
    RecordedMove *recorded = find_move(record, place->first_move, move);
    recorded->games++;
    recorded->results[result]++;
    return true;
}

// NULL when memory runs out.
static RecordedPosition *place_for(PlayerRecord *record, Position position) {
    const PositionEntry *entry =
        position_map_insert(&record->places, position, (uint32_t)record->positions.count);
    if (entry && entry->value == record->positions.count) {
        MoveList legal;
        moves_generate(record->rules, position, &legal);
        if (!ARRAY_PUSH(&record->positions, (RecordedPosition){0, -1, -1, legal.count > 1}))
            return NULL;
    }
    return entry ? &record->positions.items[entry->value] : NULL;
}

bool record_add_game(PlayerRecord *record, Position start, const Move *moves, int count,
                     Result result) {
    Position position = start;
    for (int i = 0; i <= count; i++) {
        position = i ? position_after(position, moves[i - 1]) : position;
        // A last position in which he never moved says nothing of his choice.
        if (i == count && position.turn == record->side)
            break;
        RecordedPosition *place = place_for(record, position);
        if (!place)
            return false;
        if (place->last_game == record->games)
            continue;
        place->last_game = record->games;
        place->games++;
        if (position.turn == record->side && !add_move(record, place, moves[i], i, result))
            return false;
    }
    record->games++;
    return true;
}

// With the model as a Dirichlet prior of weight w, two games agree (1 + w * model) / (1 + w) of the
// time. That is solved for w.
void record_fit(PlayerRecord *record) {
    double agreement = usual_agreement * usual_positions, positions = usual_positions;
    for (size_t i = 0; i < record->positions.count; i++) {
        const RecordedPosition *place = &record->positions.items[i];
        if (place->games < 2 || place->first_move < 0 || !place->has_choice)
            continue;
        for (int move = place->first_move; move >= 0; move = record->moves.items[move].next) {
            double games = record->moves.items[move].games;
            agreement += games * (games - 1) / place->games / (place->games - 1);
        }
        positions++;
    }
    agreement /= positions;
    double weight = (1 - agreement) / fmax(agreement - model_agreement, 1e-3);
    record->model_weight = fmin(fmax(weight, least_model_weight), most_model_weight);
}

void record_free(PlayerRecord *record) {
    position_map_free(&record->places);
    free(record->positions.items);
    free(record->moves.items);
}

static RecordedPosition find_position(const PlayerRecord *record, Position position) {
    const PositionEntry *entry = record ? position_map_find(&record->places, position) : NULL;
    return entry ? record->positions.items[entry->value] : (RecordedPosition){.first_move = -1};
}

int record_reached(const PlayerRecord *record, Position position) {
    return find_position(record, position).games;
}

const RecordedMove *record_next_move(const PlayerRecord *record, Position position,
                                     const RecordedMove *after) {
    int next = after ? after->next : find_position(record, position).first_move;
    return next < 0 ? NULL : &record->moves.items[next];
}

int record_played(const PlayerRecord *record, Position position, Move move) {
    const RecordedMove *found = find_move(record, find_position(record, position).first_move, move);
    return found ? found->games : 0;
}

double record_chance(const PlayerRecord *record, Position position, Move move,
                     double model_chance) {
    const RecordedMove *any = record_next_move(record, position, NULL);
    if (!any)
        return model_chance;
    double weight = record->model_weight;
    for (int ply = 2; ply <= any->index && weight < most_model_weight; ply += 2)
        weight *= fading;
    return (record_played(record, position, move) + weight * model_chance) /
           (record_reached(record, position) + weight);
}
