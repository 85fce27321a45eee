#include "requests/page_tree_json.h"

#include "engine/score.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "notation/note_text.h"
#include "requests/records.h"
#include "tree/carried_counts.h"

#include <stdlib.h>
#include <string.h>

// A chart has thousands of nodes, and few have any one field.
static void write_if_any(Text *out, const char *key, const char *value) {
    if (value && *value)
        json_string(out, key, value);
}

// A note that names squares is also given with them marked, for the page to name as the player
// likes.
static void write_note(Text *out, const Tree *tree, const char *key, const char *marked_key,
                       const char *note) {
    Text marked = {0};
    write_if_any(out, key, note);
    if (note && note_mark_squares(&marked, note, tree->notation))
        json_take_text(out, marked_key, &marked);
    else
        text_free(&marked);
}

static void write_move(Text *out, const Tree *tree, int index) {
    const Node *node = tree_node(tree, index);
    Position before = tree_position_before(tree, index);
    json_string(out, "move", move_path(tree->rules, before, node->move).text);
    json_string(out, "text", move_short(tree->rules, before, node->move, NOTATION_NUMERIC).text);
    write_if_any(out, "mark", mark_text(node->mark));
    if (node->star)
        json_bool(out, "star", true);
    if (chart_is_any_move(tree, index))
        json_bool(out, "any", true);
}

void page_node_json(Text *out, const Tree *tree, int index, const int *places) {
    const Node *node = tree_node(tree, index);
    json_integer(out, "parent", index == ROOT_NODE ? NO_NODE : places[node->parent]);
    json_integer(out, "ply", node->ply);
    if (node->is_setup) {
        json_string(out, "fen", fen_of(node->position).text);
        write_if_any(out, "counts", tree_attribute(tree, index, CARRIED_COUNTS_KEY));
    } else {
        write_move(out, tree, index);
    }
    write_note(out, tree, "before", "marked_before", node->before);
    write_note(out, tree, "comment", "marked_comment", node->after);
    write_if_any(out, "terms", tree_attribute(tree, index, "terms"));
    write_if_any(out, "players", tree_attribute(tree, index, "players"));
}

static void write_audit(Text *out, const Audit *audit) {
    json_begin_object(out, "audit");
    json_string(out, "status", audit_status_name(audit->status));
    json_integer(out, "ply", audit->ply);
    json_integer(out, "score", audit->score);
    if (audit_is_exact(audit->status) && (!audit->score || score_is_exact(audit->score)))
        json_string(out, "result",
                    result_key(!audit->score      ? RESULT_DRAW
                               : audit->score > 0 ? RESULT_BLACK
                                                  : RESULT_WHITE));
    if (audit_is_adverse(audit->status)) {
        write_if_any(out, "better", audit->better);
        write_if_any(out, "play", audit->play);
    }
    json_end_object(out);
}

static void write_row_fields(Text *out, const Tree *tree, const ChartRow *row, const int *places) {
    json_string(out, "name", chart_row_name(row));
    json_integer(out, "fork", places[row->fork]);
    json_integer(out, "end", places[row->end]);
    json_integer(out, "level", row->level);
    json_string(out, "verdict", row->verdict);
    json_string(out, "claim", claim_text(claim_parse(row->verdict)));
    write_note(out, tree, "note", "marked_note", chart_row_field(tree, row, "note"));
    write_if_any(out, "players", chart_row_field(tree, row, "players"));
}

static void write_rows(Text *out, const ChartView *view, const Book *book, const BookChart *chart,
                       const int *places) {
    json_begin_list(out, "rows");
    for (size_t i = 0; i < view->rows.count; i++) {
        json_begin_object(out, NULL);
        write_row_fields(out, view->tree, &view->rows.items[i], places);
        if (book) {
            const BookLine *line = book_line(book, chart->first_line + i);
            write_if_any(out, "provenance", book_line_provenance(line));
            json_bool(out, "whole", book_line_is_whole(line));
            write_audit(out, &line->audit);
        }
        json_end_object(out);
    }
    json_end_list(out);
}

void page_title_json(Text *out, const Tree *tree) {
    Text scratch = {0};
    const char *title = chart_title(tree, &scratch);
    // A tree with no name is "Chart" in print, but here it may be a game.
    json_string(out, "title", strcmp(title, "Chart") != 0 ? title : "Untitled");
    text_free(&scratch);
}

bool page_tree_json(Text *out, const ChartView *view, const Book *book, const BookChart *chart,
                    Error *error) {
    const Tree *tree = view->tree;
    int *places = calloc(tree->nodes.count, sizeof *places);
    if (!places)
        return error_out_of_memory(error);
    page_title_json(out, tree);
    json_string(out, "rules", tree->rules->name);
    json_string(out, "result", result_key(tree_result(tree)));
    record_tags_json(out, tree);
    json_begin_list(out, "nodes");
    int place = 0;
    for (int node = ROOT_NODE; node != NO_NODE; node = tree_next(tree, node)) {
        places[node] = place++;
        json_begin_object(out, NULL);
        page_node_json(out, tree, node, places);
        if (book && tree_node(tree, node)->star) {
            Audit audit = book_star_audit(book, chart, node);
            write_audit(out, &audit);
        }
        json_end_object(out);
    }
    json_end_list(out);
    write_rows(out, view, book, chart, places);
    free(places);
    return true;
}
