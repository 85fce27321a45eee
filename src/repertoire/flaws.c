#include "repertoire/flaws.h"

#include "base/json.h"
#include "base/number.h"
#include "book/describe.h"
#include "coach/review/review.h"
#include "cooks/safety.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "tree/edit.h"

#include <inttypes.h>
#include <stdlib.h>

// A reply is often played if it has this many games, and one in OFTEN_ONE_IN of the position's.
enum { OFTEN_GAMES = 2, OFTEN_ONE_IN = 20, PLIES_SHOWN = 6 };

static bool is_often_played(const RepertoireFlaw *flaw) {
    return flaw->games >= OFTEN_GAMES && flaw->games * OFTEN_ONE_IN >= flaw->total;
}

static bool is_unsound(const SearchLine *best, const SearchLine *played) {
    Mark mark = mistake_mark(best, played);
    return mark != MARK_NONE && (mark != MARK_DUBIOUS || played->score <= DOUBTFUL_SCORE);
}

static bool find_unsound(const RepertoireCheck *check, const RepertoirePosition *at,
                         const Game *game, RepertoireFlaws *flaws, Error *error) {
    SearchResult result;
    search_until_exact(check->engine, game, check->limits, &result);
    uint64_t nodes = 0;
    for (size_t i = 0; i < at->moves.count; i++) {
        Move move = at->moves.items[i], better = result.lines[0].moves[0];
        if (move_equal(move, better))
            continue;
        RepertoireFlaw flaw = {.kind = REPERTOIRE_UNSOUND, .at = at};
        flaw.line = safety_search(check->engine, game, &check->limits, move, 0, &nodes);
        if (!is_unsound(&result.lines[0], &flaw.line))
            continue;
        // The longer look that condemned one move might condemn the other too.
        flaw.best = safety_search(check->engine, game, &check->limits, better, 0, &nodes);
        if (is_unsound(&flaw.best, &flaw.line) && !ARRAY_PUSH(flaws, flaw))
            return error_out_of_memory(error);
    }
    return true;
}

static bool is_answered(const Repertoire *repertoire, Position position, Move reply) {
    const RepertoirePosition *after = repertoire_find(repertoire, position_after(position, reply));
    return after && (after->moves.count || after->any_move || after->judged);
}

static bool find_holes(const Repertoire *repertoire, const RepertoireCheck *check,
                       const RepertoirePosition *at, const Game *game, const MoveList *legal,
                       RepertoireFlaws *flaws, Error *error) {
    int64_t games[MAX_MOVES] = {0}, total = 0;
    if (!check->count_games(check->context, game, legal, games, error))
        return false;
    for (int i = 0; i < legal->count; i++)
        total += games[i];
    SearchRequest limits = check->limits;
    limits.lines = min_int(legal->count, MAX_LINES);
    SearchResult result;
    engine_search(check->engine, game, &limits, &result);
    for (const SearchLine *line = result.lines; line < result.lines + result.line_count; line++) {
        RepertoireFlaw flaw = {.kind = REPERTOIRE_HOLE,
                               .at = at,
                               .line = *line,
                               .best = result.lines[0],
                               .sound = line->score > DOUBTFUL_SCORE &&
                                        mistake_mark(&result.lines[0], line) == MARK_NONE,
                               .games = games[moves_find(legal, line->moves[0])],
                               .total = total};
        if ((flaw.sound || is_often_played(&flaw)) &&
            !is_answered(repertoire, at->position, line->moves[0]) && !ARRAY_PUSH(flaws, flaw))
            return error_out_of_memory(error);
    }
    return true;
}

static bool check_position(const Repertoire *repertoire, const RepertoireCheck *check,
                           const RepertoirePosition *at, RepertoireFlaws *flaws, Error *error) {
    bool own = at->position.turn == repertoire->side;
    // Where a line ends, nothing is missing.
    if (!at->moves.count || (at->any_move && !own))
        return true;
    Game game;
    if (!book_game(at->chart, at->node, &game, error))
        return false;
    MoveList legal;
    game_moves(&game, &legal);
    bool done = true;
    if (own && legal.count > 1)
        done = find_unsound(check, at, &game, flaws, error);
    else if (!own && legal.count)
        done = find_holes(repertoire, check, at, &game, &legal, flaws, error);
    game_free(&game);
    return done;
}

static int ply_of(const RepertoireFlaw *flaw) {
    return tree_node(flaw->at->chart->tree, flaw->at->node)->ply;
}

static int compare_flaws(const void *first, const void *second) {
    const RepertoireFlaw *a = first, *b = second;
    const int64_t differences[] = {(int)a->kind - (int)b->kind,
                                   (is_often_played(b) ? b->games : 0) -
                                       (is_often_played(a) ? a->games : 0),
                                   ply_of(a) - ply_of(b),
                                   a->at - b->at,
                                   b->line.score - a->line.score,
                                   (int64_t)a->line.moves[0].from - b->line.moves[0].from,
                                   (int64_t)a->line.moves[0].to - b->line.moves[0].to};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

bool repertoire_check(const Repertoire *repertoire, const RepertoireCheck *check,
                      RepertoireFlaws *flaws, Error *error) {
    size_t count = repertoire->positions.count;
    for (size_t i = 0; i <= count; i++) {
        // A search that was cut short has judged nothing, so this also follows the last.
        if (!progress_report(check->limits.progress, "Checking", (double)i, (double)count))
            return error_interrupted(error);
        if (i < count &&
            !check_position(repertoire, check, &repertoire->positions.items[i], flaws, error))
            return false;
    }
    if (flaws->count)
        qsort(flaws->items, flaws->count, sizeof *flaws->items, compare_flaws);
    return true;
}

void repertoire_flaw_json(Text *out, const RepertoireFlaw *flaw, Notation notation) {
    const Tree *tree = flaw->at->chart->tree;
    Position position = flaw->at->position;
    Text words = {0};
    json_begin_object(out, NULL);
    json_string(out, "kind", flaw->kind == REPERTOIRE_HOLE ? "hole" : "unsound");
    json_string(out, "chart", flaw->at->chart->name);
    json_integer(out, "node", tree_place_of(tree, flaw->at->node));
    book_moves_json(out, "moves", tree, flaw->at->node);
    json_string(out, "fen", fen_of(position).text);
    json_string(out, "move", move_path(tree->rules, position, flaw->line.moves[0]).text);
    line_json(out, "pv", tree->rules, position, flaw->line.moves, (size_t)flaw->line.length);
    json_integer(out, "score", flaw->line.score);
    json_string(out, "verdict", verdict_name(flaw->line.verdict));
    json_string(out, "best", move_path(tree->rules, position, flaw->best.moves[0]).text);
    json_integer(out, "best_score", flaw->best.score);
    json_bool(out, "sound", flaw->sound);
    json_integer(out, "games", flaw->games);
    repertoire_flaw_format(&words, flaw, notation);
    json_take_text(out, "text", &words);
    json_end_object(out);
}

static void add_unsound(Text *out, const RepertoireFlaw *flaw, Notation notation) {
    const Rules *rules = flaw->at->chart->tree->rules;
    Position position = flaw->at->position;
    const SearchLine *line = &flaw->line;
    text_add(out, line->verdict == VERDICT_LOSS                     ? " loses"
                  : score_standing(line->score) == STANDS_LOST      ? " should lose"
                  : score_standing(flaw->best.score) > STANDS_LEVEL ? " gives up the advantage"
                                                                    : " gives you the worse game");
    if (line->length > 1) {
        text_add(out, " after ");
        line_format(out, rules, position_after(position, line->moves[0]), line->moves + 1,
                    (size_t)min_int(line->length - 1, PLIES_SHOWN), notation, UNNUMBERED);
    }
    text_format(out, ". Better is %s.",
                move_short(rules, position, flaw->best.moves[0], notation).text);
}

static void add_hole(Text *out, const RepertoireFlaw *flaw, Notation notation) {
    const SearchLine *line = &flaw->line;
    text_add(out, flaw->sound ? " is sound" : " is weak");
    if (flaw->games)
        text_format(out, ", %s was played in %" PRId64 " of %" PRId64 " game%s",
                    flaw->sound ? "and" : "but", flaw->games, flaw->total,
                    flaw->total == 1 ? "" : "s");
    text_add_char(out, '.');
    if (line->length > 1)
        text_format(out, " Answer it with %s.",
                    move_short(flaw->at->chart->tree->rules,
                               position_after(flaw->at->position, line->moves[0]), line->moves[1],
                               notation)
                        .text);
}

void repertoire_flaw_format(Text *out, const RepertoireFlaw *flaw, Notation notation) {
    line_format(out, flaw->at->chart->tree->rules, flaw->at->position, flaw->line.moves, 1,
                notation, ply_of(flaw));
    (flaw->kind == REPERTOIRE_HOLE ? add_hole : add_unsound)(out, flaw, notation);
}
