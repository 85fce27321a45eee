#include "drill/line.h"

#include "base/number.h"

#include <string.h>

static bool field_is(const BookLine *line, const char *key, const char *value) {
    const char *field = book_line_field(line, key);
    return field && string_equal_folded(field, value);
}

static LineRank rank_of(const BookLine *line, Side side) {
    if (line->claim == claim_win_for(side_other(side)))
        return RANK_LOSING;
    if (field_is(line, "recommended", "yes"))
        return RANK_RECOMMENDED;
    if (claims_level(line->claim))
        return RANK_DRAWING;
    return claims_win(line->claim) ? RANK_WINNING : RANK_OPEN;
}

bool repertoire_line_find(const BookLine *line, Side side, RepertoireLine *source) {
    const Tree *tree = line->chart->tree;
    *source = (RepertoireLine){line, side, RANK_OPEN, .trusted = tree_tag(tree, "Trusted")};
    const char *assigned = tree_tag(tree, "Assigned");
    if (assigned && !number_parse_integer(assigned, &source->assigned))
        source->assigned = 0;
    const char *solver = tree_tag(tree, "Drill"), *mistake = tree_tag(tree, "Mistake");
    if (solver) {
        source->puzzle = true;
        source->mistake = mistake;
        source->only_move = mistake && strcmp(mistake, "?") == 0;
        source->trusted |= source->only_move;
        return string_equal_folded(solver, side_key(side)) &&
               line->row->end == tree_line_end(tree, ROOT_NODE);
    }
    const char *cook = tree_tag(tree, "Cook"), *learner = cook ? cook : tree_tag(tree, "Learn");
    if (learner) {
        source->cook = cook;
        return string_equal_folded(learner, side_key(side));
    }
    const char *name = line->chart->name;
    bool recommended = field_is(line, "recommended", "yes");
    source->rank = rank_of(line, side);
    source->cook = source->rank != RANK_LOSING &&
                   (recommended || strstr(name, "Cook") || strstr(name, "cook"));
    return recommended || !audit_is_adverse(line->audit.status);
}

static bool has_choice(const Rules *rules, Position position) {
    Game game = game_start(rules, position);
    MoveList moves;
    game_moves(&game, &moves);
    return moves.count > 1;
}

// The moves since the last set-up, as many of the first as fit.
static void copy_line(DrillLine *line, const Tree *tree, int end) {
    int length = 0;
    for (int node = end; !tree_node(tree, node)->is_setup; node = tree_node(tree, node)->parent)
        length++;
    line->count = length < MAX_DRILL_PLIES ? length : MAX_DRILL_PLIES;
    for (int node = end; length-- > 0; node = tree_node(tree, node)->parent) {
        if (length >= MAX_DRILL_PLIES)
            continue;
        Position position = tree_position_before(tree, node);
        line->steps[length] =
            (DrillStep){position, tree_node(tree, node)->move, tree_node(tree, node),
                        position.turn == line->source.side && has_choice(tree->rules, position) &&
                            !chart_is_any_move(tree, node)};
    }
}

static bool is_known_trap(const DrillLine *line, int step, const ReviewLog *log) {
    Mark mark = line->steps[step].node->mark;
    return mark == MARK_MISTAKE || mark == MARK_BLUNDER ||
           (log->cards.count &&
            review_log_find(log, card_key(drill_line_card(line, step, CARD_AVOID)).text));
}

void drill_line_read(DrillLine *line, RepertoireLine source, const ReviewLog *log) {
    const Tree *tree = source.line->chart->tree;
    line->source = source;
    line->rules = tree->rules;
    line->trap = NO_TRAP;
    copy_line(line, tree, source.line->row->end);
    DrillStep *first = line->steps;
    Move played;
    line->source.mistake = source.mistake && line->count && first->choice &&
                           move_parse(tree->rules, first->position, tree_tag(tree, "Mistake"),
                                      tree->notation, &played, NULL) &&
                           !move_equal(played, first->move);
    if (line->source.mistake) {
        line->escape = first->move;
        first->move = played;
        line->trap = 0;
        line->count = 1;
        return;
    }
    for (int step = 0; !source.trusted && step < line->count; step++) {
        if (line->steps[step].choice && is_known_trap(line, step, log)) {
            line->trap = step;
            line->count = step + 1;
        }
    }
}

Card drill_line_card(const DrillLine *line, int step, CardKind kind) {
    return (Card){kind, line->rules, line->steps[step].position, line->steps[step].move};
}

bool drill_line_move_card(const DrillLine *line, int step, Card *card) {
    *card = drill_line_card(line, step, step == line->trap ? CARD_AVOID : CARD_MOVE);
    return step == line->trap || (line->steps[step].choice && line->source.rank != RANK_LOSING);
}
