#include "games/prepare/wording.h"

#include "notation/move_text.h"

#include <ctype.h>

const char *const section_keys[SECTION_COUNT] = {"cooks", "habits", "ideas", "positions"};

// As many as fit on two pages with the cooks.
static const size_t most_shown[SECTION_COUNT] = {
    [SECTION_HABITS] = 8, [SECTION_IDEAS] = 4, [SECTION_SLIPS] = 6};

enum {
    MOST_LEAD_PLIES = 20, // a position that is later than this is named by its move alone
    WORSE_BY = 15
};

// By cause: what he allowed, and what he missed.
static const char *const idea_names[CAUSE_COUNT][2] = {
    [CAUSE_COMBINATION] = {"Allowing a shot", "Missing a shot"},
    [CAUSE_TRAP] = {"Walking into a trap in the ending", "Missing a trap in the ending"},
    [CAUSE_HANGING_PIECE] = {"Leaving a piece hanging", "Missing a loose piece"},
    [CAUSE_WRONG_JUMP] = {"Choosing the wrong jump", "Missing the better jump"},
    [CAUSE_FREE_MOVE] = {"Giving a free move", "Missing a free move"},
    [CAUSE_ATTACK] = {"Letting a man be stolen", "Missing a steal"},
    [CAUSE_THREAT] = {"Allowing the threat of a shot", "Missing the threat of a shot"},
    [CAUSE_ZUGZWANG] = {"Running out of safe moves", "Leaving the other side a safe move"},
    [CAUSE_LAST_MOVE] = {"Giving away the last move", "Failing to take the last move"},
    [CAUSE_CRAMP] = {"Getting cramped", "Missing a cramp"},
    [CAUSE_BREAKTHROUGH] = {"Allowing a breakthrough", "Missing a breakthrough"},
    [CAUSE_BACK_ROW] = {"Opening the back row", "Missing a gap in the back row"},
    [CAUSE_LONG_DIAGONAL] = {"Giving up the long diagonal", "Failing to take the long diagonal"},
    [CAUSE_RELIEF] = {"Letting the other side trade out of trouble", "Missing a saving trade"}};

static const char *games_word(int count) {
    return count == 1 ? "game" : "games";
}

CookStyle cook_style_of(const PreparationStyle *style) {
    return (CookStyle){&style->preparation->start, style->book, style->notation, style->width,
                       style->preparation->level};
}

void preparation_title_format(Text *out, const PreparationStyle *style) {
    text_format(out, "%s%s as %s", style->self ? "My weaknesses: " : "Against ", style->player,
                side_name(style->preparation->record.side));
}

void preparation_summary_format(Text *out, const PreparationStyle *style) {
    const Preparation *preparation = style->preparation;
    int games = preparation->record.games;
    const char *rules = preparation->record.rules->name;
    text_format(out, "From %d %s under %c%s rules", games, games_word(games),
                toupper((unsigned char)*rules), rules + 1);
    if (preparation->reviewed && preparation->reviewed < games)
        text_format(out, ", with the latest %d reviewed", preparation->reviewed);
    text_add_char(out, '.');
    if (preparation->plan.level || (preparation->level && !preparation->reviewed))
        text_format(out, " The cooks are for level %d.", preparation->level);
    else if (preparation->reviewed)
        text_format(out, " %s about as well as level %d.", style->self ? "You play" : "Plays",
                    preparation->level);
}

const char *section_heading(const PreparationStyle *style, Section section) {
    static const char *const headings[SECTION_COUNT][2] = {
        {"Cooks", "Cooks that could catch you"},
        {"Habits", "Your habits"},
        {"Ideas that go wrong", "Ideas that you get wrong"},
        {"Positions that went wrong", "Positions that you got wrong"}};
    return headings[section][style->self];
}

const char *section_excuse(const PreparationStyle *style, Section section) {
    const Preparation *preparation = style->preparation;
    if (section == SECTION_HABITS)
        return "No move comes up often enough to be a habit.";
    if (!preparation->complete)
        return NULL;
    if (section == SECTION_COOKS)
        return preparation->plan.count ? "No safe line was found." : "None was asked for.";
    if (!preparation->reviewed)
        return "No game was reviewed.";
    return section == SECTION_IDEAS ? "No kind of mistake comes up in two games."
                                    : "The reviews found no mistake.";
}

static int ply_at(const Finding *finding, int index) {
    return first_ply(finding->game->rules, finding->game->start) + index;
}

// Adds the game's moves from `first` up to the finding's own, and its mark.
static void game_moves_format(Text *out, const PreparationStyle *style, const Finding *finding,
                              int first) {
    const PlayedGame *game = finding->game;
    line_format(out, game->rules, played_position(game, first), game->moves.items + first,
                (size_t)(finding->index + 1 - first), style->notation, ply_at(finding, first));
    text_add(out, finding->slip ? mark_text(finding->slip->mark) : "");
}

static void lead_format(Text *out, const PreparationStyle *style, const Finding *finding) {
    bool from_start = position_equal(finding->game->start, style->preparation->start.position);
    game_moves_format(out, style, finding,
                      from_start && finding->index < MOST_LEAD_PLIES ? 0 : finding->index);
}

static void played_format(Text *out, const Finding *finding) {
    if (finding->out_of == 1)
        text_add(out, "Played in 1 game");
    else
        text_format(out, "Played in %d of the %d games that got here", finding->games,
                    finding->out_of);
}

static void word_habit(WordedFinding *worded, const PreparationStyle *style) {
    const Finding *habit = worded->finding;
    Side side = worded->position.turn;
    lead_format(&worded->title, style, habit);
    text_format(
        &worded->note, "%s in %d of %d games",
        move_short(habit->game->rules, worded->position, worded->move, style->notation).text,
        habit->games, habit->out_of);
    if (habit->results[RESULT_NONE] < habit->games)
        text_format(&worded->note, ": won %d, drew %d, lost %d",
                    habit->results[result_win_for(side)], habit->results[RESULT_DRAW],
                    habit->results[result_win_for(side_other(side))]);
    text_add_char(&worded->note, '.');
}

static void label_format(Text *out, const Finding *finding) {
    if (finding->game->label.length)
        text_format(out, " (%s%s)", finding->games > 1 && !finding->is_idea ? "last " : "",
                    finding->game->label.data);
    text_add_char(out, '.');
}

static void word_slip(WordedFinding *worded, const PreparationStyle *style) {
    const Finding *finding = worded->finding;
    const Slip *slip = finding->slip;
    const Rules *rules = finding->game->rules;
    Text *note = &worded->note;
    Fault fault = slip_fault(finding->game, slip);
    if (finding->is_idea) {
        text_add(&worded->title, idea_names[slip->cause][slip->missed]);
        text_format(note, "In %d of %d games. The costliest was ", finding->games, finding->out_of);
        game_moves_format(note, style, finding, finding->index);
    } else {
        lead_format(&worded->title, style, finding);
        played_format(note, finding);
    }
    label_format(note, finding);
    Voice voice = {rules, style->notation, style->self ? (int)worded->position.turn : NO_READER,
                   ply_at(finding, finding->index)};
    cause_format(note, &fault.allowed, &voice);
    text_format(note, " %s was better.",
                move_short(rules, worded->position, slip->best.moves[0], style->notation).text);
    if (slip->missed)
        cause_format(note, &fault.missed, &voice);
    if (finding->is_idea && style->self) {
        text_add_char(note, ' ');
        cause_advice_format(note, slip->missed ? &fault.missed : &fault.allowed, slip->missed);
        text_trim_end(note, " ");
    }
}

// Adds his move with its mark, and how often he has played it.
static void reply_format(Text *out, const PreparationStyle *style, Position position, int ply,
                         Move move, Mark mark) {
    const PlayerRecord *record = &style->preparation->record;
    line_format(out, record->rules, position, &move, 1, style->notation, ply);
    text_add(out, mark_text(mark));
    int played = record_played(record, position, move);
    if (played)
        text_format(out, " (already played in %d %s)", played, games_word(played));
}

// The likeliest of the replies that do not lose but are clearly worse than the best, or NULL.
static const RatedMove *likely_inaccuracy(const MoveAnalysis *turn) {
    const RatedMove *likeliest = NULL;
    for (const RatedMove *reply = turn->replies;
         reply < turn->replies + turn->safe + turn->doubtful; reply++)
        if (reply->score < HARMLESS_SCORE && reply->score <= turn->replies[0].score - WORSE_BY &&
            reply->chance > (likeliest ? likeliest->chance : turn->risk))
            likeliest = reply;
    return likeliest;
}

static void main_trap_format(Text *out, const PreparationStyle *style, const PreparedCook *cook) {
    const Rules *rules = style->preparation->record.rules;
    const MoveAnalysis *turn = &cook->turns[cook->trap_turn];
    int ply = game_ply(&style->preparation->start) + cook->cook.start + 2 * cook->trap_turn + 1;
    const RatedMove *inaccuracy = likely_inaccuracy(turn);
    if (inaccuracy) {
        text_add(out, " The natural ");
        reply_format(out, style, turn->position, ply, inaccuracy->move, MARK_DUBIOUS);
        text_format(out, " gives %s the better game.", side_name(side_other(turn->position.turn)));
    }
    if (turn->trap_count) {
        const Trap *trap = turn->traps;
        const SearchLine *line = &trap->punishment.line;
        text_add(out, " The trap is ");
        reply_format(out, style, turn->position, ply, trap->reply.move, MARK_MISTAKE);
        text_add(out, ", which ");
        trap_format(out, rules, style->notation, trap);
        text_add(out, ". Play goes ");
        line_format(out, rules, position_after(turn->position, trap->reply.move), line->moves,
                    (size_t)line->length, style->notation, ply + 1);
        text_add_char(out, '.');
    }
    CookStyle cook_style = cook_style_of(style);
    text_add_char(out, ' ');
    analysis_safe_format(out, &cook_style, turn);
}

static void chance_format(Text *out, double chance) {
    if (percent_of(chance) > 1)
        text_format(out, "about %d times in 100", percent_of(chance));
    else
        text_add(out, percent_of(chance) ? "about once in 100" : "less than once in 100");
}

static void word_cook(WordedFinding *worded, const PreparationStyle *style) {
    const Cook *cook = &worded->cook->cook;
    const Game *start = &style->preparation->start;
    CookStyle cook_style = cook_style_of(style);
    Text *note = &worded->note;
    line_format(&worded->title, start->rules, start->position, cook->path.moves,
                (size_t)cook->start, style->notation, game_ply(start));
    cook_line_format(&worded->title, &cook_style, cook, cook->start > 0);

    text_add(note, "It starts with ");
    line_format(note, start->rules, worded->position, &worded->move, 1, style->notation,
                game_ply(start) + cook->start);
    text_format(note, ", in a position from %d %s", worded->games, games_word(worded->games));
    if (cook->start) {
        text_add(note, ". Steering for it gets there ");
        chance_format(note, worded->cook->reach);
    }
    text_add(note, cook->start ? ", and it then catches " : ", and catches ");
    chance_format(note, cook->catch_chance);
    text_add_char(note, '.');
    main_trap_format(note, style, worded->cook);
}

bool finding_word(WordedFinding *worded, const PreparationStyle *style, Section section,
                  int index) {
    const Preparation *preparation = style->preparation;
    if (section == SECTION_COOKS) {
        if (index >= preparation->cook_count)
            return false;
        const PreparedCook *cook = &preparation->cooks[index];
        const Move *moves = cook->cook.path.moves;
        *worded = (WordedFinding){
            .cook = cook,
            .position = position_after_line(preparation->start.position, moves, cook->cook.start),
            .move = moves[cook->cook.start],
            .games = cook->games};
        word_cook(worded, style);
        return true;
    }
    const Findings *list = section == SECTION_HABITS  ? &preparation->habits
                           : section == SECTION_IDEAS ? &preparation->ideas
                                                      : &preparation->slips;
    if ((size_t)index >= list->count || (!style->all && (size_t)index >= most_shown[section]))
        return false;
    const Finding *finding = &list->items[index];
    *worded = (WordedFinding){.finding = finding,
                              .position = played_position(finding->game, finding->index),
                              .move = finding->game->moves.items[finding->index],
                              .games = finding->games};
    (finding->slip ? word_slip : word_habit)(worded, style);
    return true;
}

void worded_free(WordedFinding *worded, Text *out) {
    out->failed |= worded->title.failed || worded->note.failed;
    text_free(&worded->title);
    text_free(&worded->note);
}
