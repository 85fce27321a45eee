#include "tree/carried_counts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KING_PLIES, MATERIAL_PLIES, THREE_KINGS, SHORT_ENDING, THIRTEEN, LONE_SIDE, FIELD_COUNT };

typedef struct {
    char text[FIELD_COUNT * sizeof "65535,"];
} CountsText;

static CountsText text_of(Counts counts) {
    CountsText written;
    snprintf(written.text, sizeof written.text, "%d,%d,%d,%d,%d,%d", counts.king_plies,
             counts.material_plies, counts.three_kings_plies, counts.short_plies, counts.thirteen,
             counts.thirteen_running ? 1 + counts.lone_side : 0);
    return written;
}

static bool can_hold(const Rules *rules, Position position, Counts counts) {
    if (rules->draws != DRAWS_POOL)
        return !counts.thirteen_running && !counts.thirteen;
    if (counts.three_kings_plies || counts.short_plies)
        return false;
    if (!counts.thirteen_running)
        return !counts.thirteen && !position_is_three_kings_to_one(position);
    return position.kings == position_occupied(position) && position_piece_count(position) <= 4 &&
           squares_count(position.pieces[counts.lone_side]) == 1;
}

Counts carried_counts_parse(const Rules *rules, Position position, const char *text) {
    static const long most[FIELD_COUNT] = {UINT16_MAX,         UINT16_MAX,     UINT8_MAX,
                                           SHORT_ENDING_PLIES, THIRTEEN_COUNT, 1 + WHITE};
    long fields[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++) {
        char *end = NULL;
        fields[i] = text ? strtol(text, &end, 10) : -1;
        if (fields[i] < 0 || fields[i] > most[i] || end == text || (i < LONE_SIDE && *end != ','))
            return counts_start(rules, position);
        text = end + (i < LONE_SIDE);
    }
    Counts counts = {(uint16_t)fields[KING_PLIES], (uint16_t)fields[MATERIAL_PLIES],
                     (uint8_t)fields[THREE_KINGS], (uint8_t)fields[SHORT_ENDING],
                     (uint8_t)fields[THIRTEEN],    fields[LONE_SIDE] > 0,
                     fields[LONE_SIDE] > 1};
    return can_hold(rules, position, counts) ? counts : counts_start(rules, position);
}

void tree_carry_counts(Tree *tree, int setup, Counts counts) {
    if (tree->failed)
        return;
    // This one is always kept, but ends a game only under Russian rules.
    if (tree->rules->draws != DRAWS_RUSSIAN)
        counts.material_plies = 0;
    CountsText carried = text_of(counts),
               fresh = text_of(counts_start(tree->rules, tree_node(tree, setup)->position));
    if (strcmp(carried.text, fresh.text) != 0)
        tree_set_attribute(tree, setup, CARRIED_COUNTS_KEY, carried.text);
}

Counts tree_carried_counts(const Tree *tree, int setup) {
    return carried_counts_parse(tree->rules, tree_node(tree, setup)->position,
                                tree_attribute(tree, setup, CARRIED_COUNTS_KEY));
}
