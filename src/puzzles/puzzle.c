#include "puzzles/puzzle.h"

#include "base/json.h"
#include "base/number.h"
#include "base/version.h"
#include "coach/review/review.h"
#include "cooks/describe.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "notation/note_text.h"
#include "tree/edit.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const goal_names[] = {"win", "save", NULL};

static void set_number_tag(Tree *tree, const char *name, uint64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, number);
    tree_set_tag(tree, name, text);
}

// Adds a first move with its mark, a comment that is made a sentence, and the play that follows.
static void add_line(Tree *tree, Move first, Mark mark, Text *words, const Move *rest, int count) {
    int node = tree_add_move(tree, ROOT_NODE, first);
    if (tree_follow_line(tree, node, rest, count) != NO_NODE)
        tree_node(tree, node)->mark = mark;
    if (words->length) {
        words->data[0] = (char)toupper((unsigned char)words->data[0]);
        text_add_char(words, '.');
    }
    tree_take_comment(tree, node, words);
}

void puzzle_write_label(Tree *tree, const PuzzleLabel *label) {
    set_number_tag(tree, "PuzzleFormat", PUZZLE_VERSION);
    tree_set_tag(tree, "Drill", side_key(tree_node(tree, ROOT_NODE)->position.turn));
    tree_set_tag(tree, "Goal", goal_names[label->goal]);
    set_number_tag(tree, "Grade", (uint64_t)label->grade);
    Text terms = {0};
    puzzle_terms_format(&terms, label);
    tree_set_tag(tree, "Terms", text_string(&terms));
    tree->failed |= terms.failed;
    text_free(&terms);
}

// NULL if neither tag says anything.
static const char *either_tag(const Tree *tree, const char *name, const char *other) {
    const char *value = tree_tag(tree, name) ? tree_tag(tree, name) : tree_tag(tree, other);
    return value && *value && strcmp(value, "?") != 0 ? value : NULL;
}

const char *puzzle_composer(const Tree *tree) {
    return either_tag(tree, "Composer", "Author");
}

// A ready-made puzzle's Event is its task.
const char *puzzle_title(const Tree *tree) {
    return either_tag(tree, "Title", tree_is_puzzle(tree) ? "Title" : "Event");
}

void puzzle_credit(Tree *puzzle, const Tree *record) {
    tree_set_tag(puzzle, "Title", puzzle_title(record));
    tree_set_tag(puzzle, "Composer", puzzle_composer(record));
}

bool puzzle_to_tree(const Puzzle *puzzle, Notation notation, const char *source, Tree *tree,
                    Error *error) {
    if (!tree_start(tree, puzzle->rules, puzzle->position, error))
        return false;
    tree->notation = notation;
    Text words = {0};
    puzzle_task_format(&words, tree, puzzle->label.goal);
    tree_set_tag(tree, "Event", text_string(&words));
    puzzle_write_label(tree, &puzzle->label);
    tree_set_tag(tree, "Source", source);
    set_number_tag(tree, "Nodes", puzzle->nodes);

    text_truncate(&words, 0);
    if (puzzle->solution.has_idea)
        idea_format(&words, puzzle->rules, &puzzle->solution.idea, notation);
    const SearchLine *line = &puzzle->solution.line;
    add_line(tree, line->moves[0], MARK_GOOD, &words, line->moves + 1, line->length - 1);
    if (puzzle->label.goal == GOAL_SAVE) {
        line = &puzzle->trap.punishment.line;
        text_add(&words, "This ");
        trap_format(&words, puzzle->rules, notation, &puzzle->trap);
        add_line(tree, puzzle->trap.reply.move, MARK_MISTAKE, &words, line->moves, line->length);
    }
    return tree_check(tree, error);
}

bool tree_is_puzzle(const Tree *tree) {
    return tree_tag(tree, "PuzzleFormat") != NULL;
}

static const char *tag_or_empty(const Tree *tree, const char *name) {
    const char *value = tree_tag(tree, name);
    return value ? value : "";
}

static bool read_number_tag(const Tree *tree, const char *name, int most, int *value,
                            Error *error) {
    const char *text = tag_or_empty(tree, name);
    int64_t number;
    if (!number_parse_integer(text, &number) || number < 1 || number > most)
        return error_set(error, ERROR_INPUT, "the puzzle's %s is \"%.40s\", not from 1 to %d", name,
                         text, most);
    *value = (int)number;
    return true;
}

static bool read_terms(const char *text, PuzzleLabel *label, Error *error) {
    while (*(text += strspn(text, ", ")) && label->term_count < MAX_PUZZLE_TERMS) {
        char name[64];
        size_t length = strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        if (!term_find(name, &label->terms[label->term_count++], &(Error){0}))
            return error_set(error, ERROR_INPUT, "the puzzle's term \"%s\" is not in the glossary",
                             name);
        text += length;
    }
    return true;
}

bool puzzle_read_goal(const Tree *tree, Goal *goal, Error *error) {
    const char *name = tag_or_empty(tree, "Goal");
    bool saves = string_equal_folded(name, "save") || string_equal_folded(name, "draw");
    *goal = saves ? GOAL_SAVE : GOAL_WIN;
    return saves || string_equal_folded(name, "win") ||
           error_set(error, ERROR_INPUT, "the puzzle's Goal is \"%.40s\", not win or save", name);
}

bool puzzle_read_label(const Tree *tree, PuzzleLabel *label, Error *error) {
    int version;
    if (!version_check("puzzle", strtol(tag_or_empty(tree, "PuzzleFormat"), NULL, 10),
                       PUZZLE_VERSION, error))
        return false;
    *label = (PuzzleLabel){0};
    if (!read_number_tag(tree, "PuzzleFormat", PUZZLE_VERSION, &version, error) ||
        !read_number_tag(tree, "Grade", HARDEST_GRADE, &label->grade, error) ||
        !puzzle_read_goal(tree, &label->goal, error))
        return false;
    if (tree_node(tree, ROOT_NODE)->first_child == NO_NODE)
        return error_set(error, ERROR_INPUT, "the puzzle has no solution");
    for (size_t node = 1; node < tree->nodes.count; node++)
        if (tree->nodes.items[node].is_setup)
            return error_set(error, ERROR_INPUT, "the puzzle has a set-up among its moves");
    return read_terms(tag_or_empty(tree, "Terms"), label, error);
}

void puzzle_task_format(Text *out, const Tree *tree, Goal goal) {
    text_format(out, "%s to play and %s", side_name(tree_node(tree, ROOT_NODE)->position.turn),
                goal == GOAL_WIN ? "win" : "save the game");
}

void puzzle_terms_format(Text *out, const PuzzleLabel *label) {
    for (int i = 0; i < label->term_count; i++)
        text_format(out, "%s%s", i ? ", " : "", term_name(label->terms[i]));
}

static void format_line_and_comment(Text *out, const Tree *tree, int first, Notation notation) {
    for (int node = first; node != NO_NODE; node = tree_node(tree, node)->first_child) {
        const Node *step = tree_node(tree, node);
        text_format(
            out, "%s%s%s", node == first ? "" : " ",
            move_short(tree->rules, tree_position_before(tree, node), step->move, notation).text,
            mark_text(step->mark));
    }
    const char *comment = tree_node(tree, first)->after;
    text_add(out, tree_node(tree, tree_line_end(tree, first))->mark ? "" : ".");
    text_add(out, comment ? " " : "");
    note_format(out, comment ? comment : "", tree->notation, notation);
}

void puzzle_answer_format(Text *out, const Tree *tree, Notation notation) {
    int first = tree_node(tree, ROOT_NODE)->first_child;
    for (int node = first; node != NO_NODE; node = tree_node(tree, node)->next_sibling) {
        bool wrong = mark_is_fault(tree_node(tree, node)->mark);
        text_add(out, node == first ? "" : wrong ? " Not " : " Or ");
        format_line_and_comment(out, tree, node, notation);
    }
}

static void add_line_json(Text *out, const char *key, const Tree *tree, int node) {
    json_begin_list(out, key);
    for (; node != NO_NODE; node = tree_node(tree, node)->first_child)
        json_string(
            out, NULL,
            move_path(tree->rules, tree_position_before(tree, node), tree_node(tree, node)->move)
                .text);
    json_end_list(out);
}

// A variation that is not marked as a fault is another solution.
static int find_trap(const Tree *tree, int solution) {
    int node = tree_node(tree, solution)->next_sibling;
    while (node != NO_NODE && !mark_is_fault(tree_node(tree, node)->mark))
        node = tree_node(tree, node)->next_sibling;
    return node;
}

void puzzle_json(Text *out, const Tree *tree, const PuzzleLabel *label) {
    const Node *root = tree_node(tree, ROOT_NODE);
    json_begin_object(out, NULL);
    json_string(out, "rules", tree->rules->name);
    json_string(out, "fen", fen_of(root->position).text);
    json_string(out, "goal", goal_names[label->goal]);
    json_integer(out, "grade", label->grade);
    json_begin_list(out, "terms");
    for (int i = 0; i < label->term_count; i++)
        json_string(out, NULL, term_name(label->terms[i]));
    json_end_list(out);
    add_line_json(out, "solution", tree, root->first_child);
    add_line_json(out, "trap", tree, find_trap(tree, root->first_child));
    json_string(out, "source", tree_tag(tree, "Source"));
    json_end_object(out);
}
