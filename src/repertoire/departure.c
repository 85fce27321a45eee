#include "repertoire/departure.h"

#include "coach/review/remarks.h"

static void add_departure(Remark *remark, const Review *review, const Repertoire *repertoire,
                          const RepertoirePosition *at) {
    Text *out = &remark->text;
    Voice voice = review_voice(review, remark->index);
    text_format(out, "%s left %s repertoire first, with ",
                person_of(&voice, at->position.turn).opening,
                review->reader == (int)repertoire->side ? "your" : "the");
    review_numbered_format(out, review, remark->index, remark->line.moves[0]);
    for (size_t i = 0; i < at->moves.count; i++) {
        text_add(out, i == 0 ? "; it has " : i + 1 < at->moves.count ? ", " : " or ");
        review_move_format(out, review, remark->index, at->moves.items[i]);
    }
    remark->line.moves[0] = at->moves.items[0];
}

bool repertoire_remark(Review *review, const Repertoire *repertoire, Error *error) {
    const ReviewedMove *moves = review->moves.items;
    int count = (int)review->moves.count, index = count - 1;
    if (!count)
        return true;
    const RepertoirePosition *end =
        repertoire_find(repertoire, position_after(moves[index].position, moves[index].move));
    const RepertoirePosition *at = end;
    while (!at && !(at = repertoire_find(repertoire, moves[index].position)))
        if (--index < 0)
            return true;
    // An empty chart has only its start, which every game has too.
    if (!at->moves.count && at->node == ROOT_NODE)
        return true;
    Remark *remark = remark_add(review, REMARK_OPENING, index);
    remark->line = (SearchLine){.length = 1, .moves = {moves[index].move}};
    Text *out = &remark->text;
    if (end) {
        text_add(out, "Nobody left the repertoire");
    } else if (!at->moves.count || at->any_move) {
        text_add(out, "Nobody left the repertoire: its line ends before ");
        review_numbered_format(out, review, index, moves[index].move);
    } else {
        add_departure(remark, review, repertoire, at);
    }
    text_format(out, " (%s).", at->chart->name);
    return (!review->failed && !out->failed) || error_out_of_memory(error);
}
