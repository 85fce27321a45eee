#include "openings/opening_table.h"

#include "base/embedded.h"
#include "base/random.h"
#include "notation/move_text.h"
#include "rules/position_map.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFolder embedded_opening_table;

static bool add_opening(OpeningTable *table, PositionMap *firsts, RatedOpening opening) {
    const PositionEntry *known = position_map_find(firsts, opening.position);
    opening.first = known ? known->value : table->openings.count;
    return (known || position_map_add(firsts, opening.position, (uint32_t)opening.first)) &&
           ARRAY_PUSH(&table->openings, opening);
}

bool opening_table_list(OpeningTable *table, const Rules *rules, Error *error) {
    *table = (OpeningTable){.rules = rules};
    PositionMap firsts = {0};
    bool listed = add_opening(table, &firsts, (RatedOpening){.position = rules_start(rules)});
    for (size_t i = 0; listed && table->openings.items[i].plies < MAX_OPENING_PLIES; i++) {
        MoveList legal;
        moves_generate(rules, table->openings.items[i].position, &legal);
        for (int j = 0; listed && j < legal.count; j++) {
            RatedOpening next = table->openings.items[i];
            next.moves[next.plies++] = legal.moves[j];
            next.position = position_after(next.position, legal.moves[j]);
            listed = add_opening(table, &firsts, next);
        }
    }
    position_map_free(&firsts);
    return listed || error_out_of_memory(error);
}

void opening_table_free(OpeningTable *table) {
    free(table->openings.items);
    *table = (OpeningTable){0};
}

static void format_moves(Text *out, const Rules *rules, const RatedOpening *opening) {
    line_format(out, rules, rules_start(rules), opening->moves, (size_t)opening->plies,
                NOTATION_NUMERIC, UNNUMBERED);
    text_add_char(out, '\t');
}

void opening_table_format(const OpeningTable *table, Text *out) {
    text_add(out, "moves\tscore\tblack's danger\twhite's danger\tbest reply\n");
    for (size_t i = 0; i < table->openings.count; i++) {
        const RatedOpening *opening = &table->openings.items[i];
        const OpeningRating *rating = &opening->rating;
        if (opening->first != i)
            continue;
        format_moves(out, table->rules, opening);
        text_format(out, "%d\t%d\t%d\t%s\n", rating->score, rating->danger[BLACK],
                    rating->danger[WHITE],
                    move_path(table->rules, opening->position, rating->best).text);
    }
}

// Reads the line after `*text`, which must be this opening's, and leaves `*text` at its end.
static bool read_rating(const char **text, RatedOpening *opening, Error *error) {
    Text key = {0};
    text_add_char(&key, '\n');
    format_moves(&key, RULES_POOL, opening);
    bool matches = !key.failed && strncmp(*text, key.data, key.length) == 0;
    char *rest = (char *)*text + (matches ? key.length : 0);
    text_free(&key);
    if (!matches)
        return error_set(error, ERROR_SYSTEM, "the table of openings is out of order");
    OpeningRating *rating = &opening->rating;
    rating->score = (int)strtol(rest, &rest, 10);
    rating->danger[BLACK] = (int)strtol(rest, &rest, 10);
    rating->danger[WHITE] = (int)strtol(rest, &rest, 10);
    MoveText best = {0};
    size_t length = strcspn(++rest, "\n");
    memcpy(best.text, rest, length < MOVE_TEXT_SIZE ? length : 0);
    *text = rest + length;
    return move_parse(RULES_POOL, opening->position, best.text, NOTATION_NUMERIC, &rating->best,
                      error);
}

static void reverse_colours(RatedOpening *opening) {
    OpeningRating *rating = &opening->rating;
    *rating = (OpeningRating){
        rating->score, move_reversed(rating->best), {rating->danger[WHITE], rating->danger[BLACK]}};
    opening->position = position_reversed(opening->position);
    for (int i = 0; i < opening->plies; i++)
        opening->moves[i] = move_reversed(opening->moves[i]);
}

bool opening_table_open(OpeningTable *table, const Rules *rules, Error *error) {
    if (!opening_table_list(table, RULES_POOL, error))
        return false;
    if (!rules_have_same_moves(rules, RULES_POOL))
        return error_set(error, ERROR_INPUT,
                         "the openings are rated for pool and pool-unified, not for %s",
                         rules->name);
    const char *text = (const char *)embedded_find(&embedded_opening_table, "pool.tsv")->bytes;
    text += strcspn(text, "\n");
    RatedOpening *openings = table->openings.items;
    for (size_t i = 0; i < table->openings.count; i++) {
        if (openings[i].first != i)
            openings[i].rating = openings[openings[i].first].rating;
        else if (!read_rating(&text, &openings[i], error))
            return false;
    }
    for (size_t i = 0; rules->first_mover != RULES_POOL->first_mover && i < table->openings.count;
         i++)
        reverse_colours(&openings[i]);
    table->rules = rules;
    return true;
}

bool opening_is_balanced(const RatedOpening *opening) {
    return abs(opening->rating.score) <= BALANCED_SCORE;
}

void opening_table_ballot(OpeningTable *table, int plies, uint64_t seed) {
    Random random = {mix64(seed)};
    RatedOpening *openings = table->openings.items;
    int kept = 0;
    for (size_t i = 0; i < table->openings.count; i++) {
        RatedOpening opening = openings[i];
        if (opening.plies != plies || opening.first != i || !opening_is_balanced(&opening))
            continue;
        int place = random_below(&random, kept + 1);
        openings[kept++] = openings[place];
        openings[place] = opening;
    }
    table->openings.count = (size_t)kept;
}

bool opening_game(const OpeningTable *table, const RatedOpening *opening, Game *game,
                  Error *error) {
    *game = game_start(table->rules, rules_start(table->rules));
    for (int i = 0; i < opening->plies; i++) {
        if (!game_play(game, opening->moves[i], error)) {
            game_free(game);
            return false;
        }
    }
    return true;
}
