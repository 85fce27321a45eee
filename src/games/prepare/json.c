// A preparation for programs: JSON, and its cooks as a tree.
#include "games/prepare/wording.h"

#include "base/json.h"
#include "charts/games.h"
#include "notation/fen.h"
#include "notation/move_text.h"

#include <stdio.h>

// With every cook if `only` is NULL.
static bool make_tree(Tree *tree, const PreparationStyle *style, const PreparedCook *only,
                      Error *error) {
    CookStyle cook_style = cook_style_of(style);
    if (!tree_from_game(tree, cook_style.game, error))
        return false;
    tree->notation = style->notation;
    Text title = {0};
    text_format(&title, "Cooks against %s", style->player);
    tree_set_tag(tree, "Chart", text_string(&title));
    tree->failed |= title.failed;
    text_free(&title);
    for (int i = 0; i < style->preparation->cook_count; i++) {
        const PreparedCook *cook = &style->preparation->cooks[i];
        char name[24];
        snprintf(name, sizeof name, "Cook %d", i + 1);
        if (!only || cook == only)
            cook_add_rows(tree, ROOT_NODE, &cook_style, &cook->cook, name);
    }
    return tree_check(tree, error);
}

bool preparation_to_tree(Tree *tree, const PreparationStyle *style, Error *error) {
    return make_tree(tree, style, NULL, error);
}

static void add_cook(Text *out, const PreparationStyle *style, const PreparedCook *cook) {
    CookStyle cook_style = cook_style_of(style);
    cook_json(out, &cook_style, &cook->cook);
    json_number(out, "reach", cook->reach);
    json_integer(out, "level", cook_style.level);
    Tree tree = {0};
    Text pdn = {0};
    pdn.failed = !make_tree(&tree, style, cook, NULL) ||
                 !game_write(&(GameOutput){.format = FORMAT_PDN}, &pdn, &tree, NULL);
    json_take_text(out, "pdn", &pdn);
    tree_free(&tree);
}

static void add_played(Text *out, const WordedFinding *worded) {
    const Finding *finding = worded->finding;
    const PlayedGame *game = finding->game;
    json_string(out, "fen", fen_of(worded->position).text);
    json_integer(out, "out_of", finding->out_of);
    json_integer(out, "id", game->id);
    json_integer(out, "ply", finding->index);
    if (!finding->slip)
        return;
    json_bool(out, "idea", finding->is_idea);
    json_string(out, "mark", mark_text(finding->slip->mark));
    json_string(out, "best",
                move_path(game->rules, worded->position, finding->slip->best.moves[0]).text);
}

// Frees `worded`.
static void add_finding(Text *out, const PreparationStyle *style, WordedFinding *worded) {
    const Rules *rules = style->preparation->record.rules;
    json_begin_object(out, NULL);
    json_string(out, "kind", worded->cook ? "cook" : worded->finding->slip ? "weakness" : "habit");
    json_string(out, "rules", rules->name);
    json_integer(out, "games", worded->games);
    json_string(out, "move", move_path(rules, worded->position, worded->move).text);
    if (worded->cook)
        add_cook(out, style, worded->cook);
    else
        add_played(out, worded);
    json_take_text(out, "title", &worded->title);
    json_take_text(out, "note", &worded->note);
    json_end_object(out);
}

void findings_json(Text *out, const PreparationStyle *style) {
    for (Section section = 0; section < SECTION_COUNT; section++) {
        WordedFinding worded;
        for (int i = 0; finding_word(&worded, style, section, i); i++) {
            add_finding(out, style, &worded);
            text_add_char(out, '\n');
        }
    }
}

void preparation_json(Text *out, const PreparationStyle *style) {
    Text words = {0};
    json_begin_object(out, NULL);
    json_string(out, "kind", "report");
    json_string(out, "side", side_key(style->preparation->record.side));
    json_string(out, "start", fen_of(style->preparation->start.position).text);
    preparation_summary_format(&words, style);
    json_take_text(out, "summary", &words);
    json_begin_list(out, "sections");
    for (Section section = 0; section < SECTION_COUNT; section++) {
        json_begin_object(out, NULL);
        json_string(out, "name", section_keys[section]);
        json_string(out, "heading", section_heading(style, section));
        json_begin_list(out, "findings");
        WordedFinding worded;
        int count = 0;
        for (; finding_word(&worded, style, section, count); count++)
            add_finding(out, style, &worded);
        json_end_list(out);
        json_string(out, "note", count ? NULL : section_excuse(style, section));
        json_end_object(out);
    }
    json_end_list(out);
    preparation_sheet(&words, style);
    json_take_text(out, "html", &words);
    json_end_object(out);
}
