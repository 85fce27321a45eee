#include "cooks/describe.h"

#include "base/wrap.h"
#include "notation/move_text.h"

// The number of the ply that is played `plies` after the start.
static int cook_ply(const CookStyle *style, int plies) {
    return game_ply(style->game) + plies;
}

static void cook_move_format(Text *out, const CookStyle *style, Position position, int plies,
                             Move move) {
    line_format(out, style->game->rules, position, &move, 1, style->notation,
                cook_ply(style, plies));
}

static Position position_at(const CookStyle *style, const Cook *cook, int plies) {
    return position_after_line(style->game->position, cook->path.moves, plies);
}

void cook_line_format(Text *out, const CookStyle *style, const Cook *cook, bool continued) {
    for (int i = cook->start; i < cook->path.length; i++) {
        int ply = cook_ply(style, i), step = i - cook->start;
        bool is_first = !step && !continued;
        text_add(out, is_first ? "" : " ");
        if (is_first || ply % 2 == 0) {
            move_number_format(out, ply);
            text_add_char(out, ' ');
        }
        text_add(out, step % 2 && analysis_has_only_move(cook->turns[step / 2]) ? "*" : "");
        text_add(out, move_short(style->game->rules, position_at(style, cook, i),
                                 cook->path.moves[i], style->notation)
                          .text);
    }
}

static void moves_format(Text *out, const CookStyle *style, const MoveAnalysis *analysis, int first,
                         int count) {
    for (int i = first; i < first + count; i++)
        text_format(out, " %s%c",
                    move_short(style->game->rules, analysis->position, analysis->replies[i].move,
                               style->notation)
                        .text,
                    i + 1 < first + count ? ',' : '.');
}

void analysis_safe_format(Text *out, const CookStyle *style, const MoveAnalysis *analysis) {
    const char *side = side_name(analysis->position.turn);
    if (!analysis->legal)
        text_add(out, "The game is over.");
    else if (!analysis->safe)
        text_format(out, "%s has no safe move.", side);
    else if (analysis->legal == 1)
        text_format(out, "%s must play", side);
    else if (analysis->safe == 1)
        text_format(out, "Of %s's %d moves, the only safe one is", side, analysis->legal);
    else
        text_format(out, "Of %s's %d moves, %d are safe:", side, analysis->legal, analysis->safe);
    moves_format(out, style, analysis, 0, analysis->safe);
    text_add(out, analysis->doubtful ? " In doubt:" : "");
    moves_format(out, style, analysis, analysis->safe, analysis->doubtful);
}

void trap_format(Text *out, const Rules *rules, Notation notation, const Trap *trap) {
    const LineSummary *summary = &trap->punishment;
    if (summary->has_idea && (summary->idea.term <= TERM_CRAMP || summary->pieces_won <= 0)) {
        text_add(out, summary->idea.ply < 2 ? "allows " : "leads to ");
        idea_format(out, rules, &summary->idea, notation);
    } else if (summary->ends_game) {
        text_add(out, "loses the game");
    } else if (summary->pieces_won > 1) {
        text_add(out, "loses ");
        count_format(out, summary->pieces_won);
        text_add(out, " pieces");
    } else {
        text_add(out, summary->pieces_won > 0 ? "loses a piece"
                      : summary->crowns       ? "lets a king in"
                                              : "should lose in the long run");
    }
}

void trap_note_format(Text *out, const CookStyle *style, const Trap *trap) {
    text_format(out, "Played about %d times in 100, and ", percent_of(trap->reply.chance));
    trap_format(out, style->game->rules, style->notation, trap);
    text_add_char(out, '.');
}

// `words` has the start of its first sentence.
static void add_turn(Text *out, const CookStyle *style, Text *words, const MoveAnalysis *analysis,
                     int plies) {
    const Rules *rules = style->game->rules;
    analysis_safe_format(words, style, analysis);
    text_take_wrapped(out, words, 2, style->width);
    for (const Trap *trap = analysis->traps; trap < analysis->traps + analysis->trap_count;
         trap++) {
        const SearchLine *line = &trap->punishment.line;
        cook_move_format(words, style, analysis->position, plies, trap->reply.move);
        text_format(words, "? (%d%%) ", percent_of(trap->reply.chance));
        trap_format(words, rules, style->notation, trap);
        text_add(words, ". ");
        line_format(words, rules, position_after(analysis->position, trap->reply.move), line->moves,
                    (size_t)line->length, style->notation, cook_ply(style, plies + 1));
        text_take_wrapped(out, words, 6, style->width);
    }
}

void danger_report(Text *out, const CookStyle *style, const MoveAnalysis *analysis) {
    if (analysis->safe + analysis->doubtful)
        text_format(out, "A level %d player goes wrong here about %d times in 100.\n", style->level,
                    percent_of(analysis->risk));
    add_turn(out, style, &(Text){0}, analysis, 0);
}

void cooks_none_format(Text *out, const CookStyle *style, const CookFinder *finder) {
    const Game *game = style->game;
    const char *side = side_name(game->position.turn);
    Result result = game_result(game);
    if (result == RESULT_DRAW) {
        text_format(out, "The game is drawn by %s, so there is no cook to find.",
                    draw_reason_text(game_draw_reason(game)));
    } else if (result != RESULT_NONE) {
        text_format(out, "The game is over: %s has won, so there is no cook to find.",
                    side_name(result == RESULT_BLACK ? BLACK : WHITE));
    } else if (finder->against.length) {
        text_add(out, "No safe counter-cook was found.");
    } else if (!finder->root->safe) {
        text_format(out, "%s has no safe move, so there is no cook. The best try is ", side);
        cook_move_format(out, style, game->position, 0, finder->root->replies[0].move);
        text_add_char(out, '.');
    } else if (finder->beam.avoid) {
        text_format(out, "No safe way out of the book was found for %s.", side);
    } else {
        text_format(out, "None of %s's moves is safe enough for a cook.", side);
    }
}

void defence_mend_format(Text *out, const CookStyle *style, const CookFinder *finder) {
    int last = 2 * finder->defence.turn_count - 1;
    const MoveAnalysis *turn = finder->defence.turns[last / 2];
    const RatedMove *given =
        last < finder->against.length ? analysis_find(turn, finder->against.moves[last]) : NULL;
    if (given && given->score <= DOUBTFUL_SCORE && turn->safe) {
        text_add(out, "The line given goes wrong at ");
        cook_move_format(out, style, turn->position, last, given->move);
        text_add(out, given->score <= LOSING_SCORE ? ", which loses." : ", which is in doubt.");
    }
}

static void heading_format(Text *out, const CookStyle *style, const Cook *cook, int number) {
    text_format(out, "%s %d for %s", cook->start ? "Counter-cook" : "Cook", number,
                side_name(side_other(cook->turns[0]->position.turn)));
    if (cook->start) {
        text_add(out, ", after ");
        line_format(out, style->game->rules, style->game->position, cook->path.moves,
                    (size_t)cook->start, style->notation, cook_ply(style, 0));
    }
    if (analysis_is_lost(cook->turns[0]))
        text_add(out, ": no trap is needed, for this move should win.");
    else if (percent_of(cook->catch_chance) == 0)
        text_add(out, ": safe, but it holds no real trap.");
    else
        text_format(out, ": catches a level %d player about %d times in 100.", style->level,
                    percent_of(cook->catch_chance));
}

void cook_report(Text *out, const CookStyle *style, const Cook *cook, int number) {
    Text words = {0};
    if (number)
        heading_format(&words, style, cook, number);
    else
        text_add(&words,
                 !cook_reply(cook, cook->turn_count - 1) && cook->turns[cook->turn_count - 1]->legal
                     ? "No way through was found:"
                     : "The way through:");
    text_take_wrapped(out, &words, 0, style->width);
    cook_line_format(&words, style, cook, false);
    text_take_wrapped(out, &words, 0, style->width);
    bool in_book = book_has(style->book, style->game->rules, position_at(style, cook, cook->start));
    for (int turn = 0; turn < cook->turn_count; turn++) {
        const MoveAnalysis *analysis = cook->turns[turn];
        int plies = cook->start + 2 * turn;
        bool was_in_book = in_book;
        in_book = book_has(style->book, style->game->rules, analysis->position);
        cook_move_format(&words, style, position_at(style, cook, plies), plies,
                         cook->path.moves[plies]);
        text_add(&words, was_in_book && !in_book ? " (out of the book). " : ". ");
        add_turn(out, style, &words, analysis, plies + 1);
    }
}
