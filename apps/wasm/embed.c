// The rules and the notation alone, for a board in any web page. web/src/embed/rules.ts is the
// other side. An argument that is not given is "", and an answer is JSON that lasts until the next.
#include "base/json.h"
#include "notation/fen.h"
#include "notation/pdn.h"
#include "requests/page_board_json.h"
#include "requests/page_tree_json.h"
#include "requests/records.h"
#include "tree/carried_counts.h"

#include <stdlib.h>
#include <string.h>

#define EXPORT(name) __attribute__((export_name(name)))

EXPORT("allocate") void *embed_allocate(size_t size);
EXPORT("release") void embed_release(void *memory);
// A list with a tree or an error for each game, or else one error.
EXPORT("games")
const char *embed_games(const char *text, const char *rules_name, const char *names);
// As `page board` answers, or an error.
EXPORT("board")
const char *embed_board(const char *rules_name, const char *fen, const char *moves,
                        const char *names, const char *attempt);

static Text answer;

void *embed_allocate(size_t size) {
    return calloc(1, size);
}

void embed_release(void *memory) {
    free(memory);
}

static void write_error(const Error *error) {
    json_begin_object(&answer, NULL);
    json_string(&answer, "error", error->message);
    json_end_object(&answer);
}

// Ends the answer, or puts an error in its place.
static const char *conclude(bool done, Error *error) {
    if (!done || !text_check(&answer, error)) {
        text_free(&answer);
        write_error(error);
    }
    return text_string(&answer);
}

// Leaves `*notation` alone if no names are given.
static bool find_notation(const char *names, Notation *notation, Error *error) {
    for (int i = 0; notation_names[i]; i++)
        if (string_equal_folded(names, notation_names[i])) {
            *notation = (Notation)i;
            return true;
        }
    return !*names ||
           error_set(error, ERROR_USAGE, "the notation is numeric, algebraic or jamaican");
}

static bool write_tree(const Tree *tree, const char *names, Error *error) {
    Notation notation = tree->notation;
    if (!find_notation(names, &notation, error))
        return false;
    int *places = calloc(tree->nodes.count, sizeof *places);
    if (!places)
        return error_out_of_memory(error);
    json_begin_object(&answer, NULL);
    json_string(&answer, "rules", tree->rules->name);
    json_string(&answer, "notation", notation_names[notation]);
    json_string(&answer, "result", result_key(tree_result(tree)));
    record_tags_json(&answer, tree);
    json_begin_list(&answer, "nodes");
    for (int node = ROOT_NODE, place = 0; node != NO_NODE; node = tree_next(tree, node)) {
        places[node] = place++;
        json_begin_object(&answer, NULL);
        page_node_json(&answer, tree, node, places);
        json_end_object(&answer);
    }
    json_end_list(&answer);
    json_end_object(&answer);
    free(places);
    return true;
}

static bool write_games(PdnReader *reader, const char *names, Error *error) {
    bool going = true;
    json_begin_list(&answer, NULL);
    for (ReadStatus status = READ_GAME; going && status != READ_END;) {
        Tree tree;
        Origin origin;
        status = pdn_read(reader, &tree, &origin, error);
        going = status != READ_FAILED;
        if (status == READ_BAD_GAME)
            write_error(error);
        if (status == READ_GAME) {
            going = write_tree(&tree, names, error);
            tree_free(&tree);
        }
    }
    json_end_list(&answer);
    return going;
}

const char *embed_games(const char *text, const char *rules_name, const char *names) {
    text_free(&answer);
    Error error;
    const Rules *rules = *rules_name ? rules_find(rules_name, &error) : NULL;
    Span unread = {text, strlen(text)};
    Source source = source_from_span(&unread, "text");
    PdnReader *reader = rules || !*rules_name ? pdn_reader_create(&source, rules, &error) : NULL;
    bool done = reader && write_games(reader, names, &error);
    if (reader)
        pdn_reader_destroy(reader);
    return conclude(done, &error);
}

const char *embed_board(const char *rules_name, const char *fen, const char *moves,
                        const char *names, const char *attempt) {
    text_free(&answer);
    Error error;
    const Rules *rules = rules_find(rules_name, &error);
    Position start;
    Notation notation = NOTATION_NUMERIC;
    if (!rules || !fen_parse(fen, &start, &error) || !find_notation(names, &notation, &error))
        return conclude(false, &error);
    Game game = game_start(rules, start);
    game.counts = carried_counts_parse(rules, start, fen_counts(fen));
    bool legal = line_play(&game, moves, NOTATION_NUMERIC, &error);
    if (legal)
        page_board_json(&answer, &game, notation, *attempt ? attempt : NULL);
    game_free(&game);
    return conclude(legal, &error);
}
