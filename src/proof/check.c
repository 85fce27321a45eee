#include "proof/check.h"

#include "base/number.h"
#include "notation/fen.h"

#include <assert.h>
#include <stdlib.h>

enum { REPORT_STEPS = 1 << 14, ON_PATH = UINT16_MAX };

// The value of a position in `seen`. The count of kings' moves is tested backwards, by the height.
// The other two are carried forwards, and a position that comes again with more is checked again.
typedef union {
    uint32_t value;
    struct {
        uint16_t height; // ON_PATH until all below it is checked
        uint8_t material_plies;
        uint8_t three_kings_plies;
    };
} CheckMemo;

typedef struct {
    Position position;
    size_t parent; // its place on the stack
    Counts counts; // in a win
    int height;    // the most kings' steps from here to a position in which the game goes on, or -1
    bool opened;   // the positions after it have been stacked
    bool remembered;
} CheckVisit;

typedef struct {
    const ProofClaim *claim;
    MoveChooser chooser;
    CheckOptions options;
    PositionMap *choices;
    CheckReport *report;
    PositionMap seen; // with the claiming side to move, and the roots of jobs
    ARRAY(CheckVisit) stack;
} ProofWalk;

static uint64_t move_order(Move move) {
    return (uint64_t)move.from << 48 | (uint64_t)move.to << 40 | (uint64_t)move.captured << 1 |
           move.crowns;
}

void proof_moves(const Rules *rules, Position position, MoveList *list) {
    moves_generate(rules, position, list);
    for (int i = 1; i < list->count; i++) {
        Move move = list->moves[i];
        int at = i;
        for (; at > 0 && move_order(list->moves[at - 1]) > move_order(move); at--)
            list->moves[at] = list->moves[at - 1];
        list->moves[at] = move;
    }
}

static int times_seen(const Game *game, Position position) {
    int times = 0;
    size_t count = game->history.count;
    for (size_t back = 1; back <= game->counts.king_plies && back <= count; back++)
        times += position_equal(game->history.items[count - back].position, position);
    return times;
}

bool game_has_seen_twice(const Game *game, Position position) {
    return times_seen(game, position) >= 2;
}

bool material_count_matters(const Rules *rules, Position position) {
    return counts_draw(rules, 0, (Counts){.material_plies = UINT16_MAX}, position) != DRAW_NONE;
}

static bool reject(ProofWalk *walk, ProofFlaw flaw, Position position, const char *why,
                   Error *error) {
    walk->report->flaw = flaw;
    walk->report->flawed = position;
    return error_set(error, ERROR_INPUT, "at %s: %s", fen_of(position).text, why);
}

static bool reject_as_slow(ProofWalk *walk, Position position, const char *limit, Error *error) {
    return reject(walk, FLAW_LIMIT, position, limit, error) ||
           error_prefix(error, "the win can be drawn by a limit");
}

// Whether the bounds, which are for the side to move, make sure of the claim.
static bool meets_claim(const ProofClaim *claim, Position position, VerdictBounds bounds) {
    Verdict least =
        position.turn == claim->side ? bounds.at_least : verdict_opposite(bounds.at_most);
    return least >= (claim->wins ? VERDICT_WIN : VERDICT_DRAW);
}

static bool accept_leaf(ProofWalk *walk, Position position, VerdictBounds bounds, Error *error) {
    walk->report->leaves++;
    if (meets_claim(walk->claim, position, bounds))
        return true;
    if (verdict_within(bounds) != VERDICT_UNKNOWN)
        return reject(walk, FLAW_FALSE_LEAF, position,
                      bounds.at_least == VERDICT_DRAW ? "a false leaf: the position is only drawn"
                                                      : "a false leaf: the position is lost",
                      error);
    return tables_check(walk->options.tables, error) &&
           error_set(error, ERROR_INPUT,
                     "at %s: the tables here do not settle this position under these limits; run: "
                     "spearhit endgame build --pieces %d --rules %s",
                     fen_of(position).text, largest_leaf(walk->claim->pieces, walk->claim->even),
                     walk->claim->rules->name);
}

static bool accept_from_tables(ProofWalk *walk, const CheckVisit *visit, Error *error) {
    const Game *game = walk->options.game;
    Tables *tables = walk->options.tables;
    Position position = visit->position;
    VerdictBounds fresh = tables_bounds(tables, position, counts_start(game->rules, position),
                                        game->king_moves_limit);
    if (!accept_leaf(walk, position, fresh, error))
        return false;
    // A capture leads into the tables, and only one count runs on through that.
    bool at_root = walk->stack.count == 1;
    if (!walk->claim->wins || (!at_root && visit->counts.three_kings_plies == 0))
        return true;
    Verdict verdict = at_root
                          ? tables_probe(tables, game).verdict
                          : tables_verdict(tables, position, visit->counts, game->king_moves_limit);
    return verdict == verdict_within(fresh) ||
           reject_as_slow(walk, position, "a count that is already running", error);
}

static bool stack_moves(ProofWalk *walk, const Move *moves, int count, Error *error) {
    const Rules *rules = walk->claim->rules;
    size_t parent = walk->stack.count - 1;
    CheckVisit from = walk->stack.items[parent];
    for (int i = 0; i < count; i++) {
        CheckVisit next = {position_after(from.position, moves[i]), .parent = parent};
        if (walk->claim->wins && from.position.kings) {
            next.counts = counts_after(rules, from.counts, from.position, moves[i]);
            if (!material_count_matters(rules, next.position))
                next.counts.material_plies = 0;
        }
        if (!ARRAY_PUSH(&walk->stack, next))
            return error_out_of_memory(error);
    }
    walk->report->nodes += (uint64_t)count;
    return true;
}

// False if the position has been checked with counts as high as these.
static bool raise_counts(Counts *counts, CheckMemo memo) {
    bool higher = counts->material_plies > memo.material_plies ||
                  counts->three_kings_plies > memo.three_kings_plies;
    counts->material_plies = (uint16_t)max_int(counts->material_plies, memo.material_plies);
    counts->three_kings_plies = (uint8_t)max_int(counts->three_kings_plies, memo.three_kings_plies);
    return higher;
}

static bool follow_choice(ProofWalk *walk, CheckVisit *visit, const MoveList *legal, Error *error) {
    Position position = visit->position;
    // A forced capture is quicker to play again than to remember, and no cycle passes through it.
    if (legal->count == 1 && legal->moves[0].captured)
        return stack_moves(walk, legal->moves, 1, error);
    PositionEntry *seen = position_map_find(&walk->seen, position);
    CheckMemo memo = {seen ? seen->value : 0};
    if (memo.height == ON_PATH)
        return !walk->claim->wins ||
               reject(walk, FLAW_CYCLE, position, "a cycle in a win: the position recurs", error);
    visit->height = memo.height;
    visit->remembered = !seen || raise_counts(&visit->counts, memo);
    if (seen) {
        const PositionEntry *chosen = position_map_find(walk->choices, position);
        return !visit->remembered ||
               stack_moves(walk, &legal->moves[chosen ? chosen->value : 0], 1, error);
    }
    if (walk->seen.entries.count >= walk->options.most_positions)
        return error_set(error, ERROR_INPUT,
                         "the proof has more than the %zu positions that --memory allows",
                         walk->options.most_positions);
    if (!position_map_add(&walk->seen, position, (CheckMemo){.height = ON_PATH}.value))
        return error_out_of_memory(error);
    int choice =
        legal->count == 1 ? 0 : walk->chooser.choose(walk->chooser.context, position, legal);
    if (choice == NO_CHOICE)
        return reject(walk, FLAW_MISSING_MOVE, position, "a missing move: none is given", error);
    if (choice >= legal->count)
        return reject(walk, FLAW_ILLEGAL_MOVE, position, "an illegal move is given", error);
    if (legal->count > 1 && !position_map_add(walk->choices, position, (uint32_t)choice))
        return error_out_of_memory(error);
    return stack_moves(walk, &legal->moves[choice], 1, error);
}

static bool follow_job(ProofWalk *walk, CheckVisit *visit, Error *error) {
    const JobChecker *jobs = &walk->options.jobs;
    const PositionEntry *seen = position_map_find(&walk->seen, visit->position);
    CheckMemo memo = {seen ? seen->value : 0};
    visit->height = memo.height;
    visit->remembered = !seen || raise_counts(&visit->counts, memo);
    if (!visit->remembered)
        return true;
    if (!position_map_insert(&walk->seen, visit->position, 0))
        return error_out_of_memory(error);
    const Counts *entry = walk->stack.count > 1 ? &visit->counts : NULL;
    if (!jobs->check(jobs->context, visit->position, entry, error))
        return false;
    visit->height = walk->report->root_plies;
    return true;
}

static bool is_within_limits(ProofWalk *walk, const CheckVisit *visit, Error *error) {
    const Game *game = walk->options.game;
    Counts counts = visit->counts;
    counts.king_plies = (uint16_t)min_int(counts.king_plies + visit->height, UINT16_MAX);
    DrawReason reason = counts_draw(game->rules, game->king_moves_limit, counts, visit->position);
    // A position of a job may also have stood once on the way to that job.
    if (counts.king_plies > 0 && times_seen(game, visit->position) + !!walk->options.entry >= 2)
        reason = DRAW_REPETITION;
    return reason == DRAW_NONE ||
           reject_as_slow(walk, visit->position, draw_reason_text(reason), error);
}

static bool open_visit(ProofWalk *walk, CheckVisit *visit, Error *error) {
    Position position = visit->position;
    visit->opened = true;
    Verdict over = !position_can_move(position)                            ? VERDICT_LOSS
                   : !position_pieces(position, side_other(position.turn)) ? VERDICT_WIN
                                                                           : VERDICT_UNKNOWN;
    if (over != VERDICT_UNKNOWN) {
        visit->height = -1;
        return accept_leaf(walk, position, (VerdictBounds){over, over}, error);
    }
    if (walk->claim->wins && !is_within_limits(walk, visit, error))
        return false;
    if (is_table_leaf(position, walk->claim->pieces, walk->claim->even))
        return accept_from_tables(walk, visit, error);
    if (walk->options.jobs.positions && position_map_find(walk->options.jobs.positions, position))
        return follow_job(walk, visit, error);
    MoveList legal;
    proof_moves(walk->claim->rules, position, &legal);
    return position.turn == walk->claim->side ? follow_choice(walk, visit, &legal, error)
                                              : stack_moves(walk, legal.moves, legal.count, error);
}

static bool close_visit(ProofWalk *walk, Error *error) {
    CheckVisit visit = walk->stack.items[--walk->stack.count];
    CheckMemo memo = {.height = (uint16_t)min_int(visit.height, ON_PATH - 1),
                      .material_plies = (uint8_t)visit.counts.material_plies,
                      .three_kings_plies = visit.counts.three_kings_plies};
    if (visit.remembered)
        position_map_find(&walk->seen, visit.position)->value = memo.value;
    CheckVisit *parent = &walk->stack.items[visit.parent];
    if (walk->stack.count > 0 && visit.counts.king_plies > 0)
        parent->height = max_int(parent->height, visit.height + 1);
    walk->report->king_plies = max_int(walk->report->king_plies, visit.height);
    walk->report->root_plies = visit.height;
    return visit.height <= 0 || is_within_limits(walk, &visit, error);
}

static bool walk_all(ProofWalk *walk, Error *error) {
    CheckVisit root = {.position = walk->claim->root};
    if (walk->claim->wins)
        root.counts = walk->options.entry ? *walk->options.entry : walk->options.game->counts;
    if (!material_count_matters(walk->claim->rules, root.position))
        root.counts.material_plies = 0;
    if (!ARRAY_PUSH(&walk->stack, root))
        return error_out_of_memory(error);
    for (uint64_t step = 1; walk->stack.count > 0; step++) {
        CheckVisit *top = &walk->stack.items[walk->stack.count - 1];
        if (top->opened ? !close_visit(walk, error) : !open_visit(walk, top, error))
            return false;
        if (step % REPORT_STEPS == 0 &&
            !progress_report(walk->options.progress,
                             "Checking the proof, positions:", (double)walk->seen.entries.count, 0))
            return error_interrupted(error);
    }
    return true;
}

bool claim_check(const ProofClaim *claim, MoveChooser chooser, CheckOptions options,
                 PositionMap *choices, CheckReport *report, Error *error) {
    assert(claim->pieces >= PROOF_LEAST_PIECES &&
           (options.entry || position_equal(options.game->position, claim->root)));
    report->adjusted = options.game->king_moves_limit != claim->rules->king_moves_limit;
    ProofWalk walk = {claim, chooser, options, choices, .report = report};
    bool holds = walk_all(&walk, error);
    position_map_free(&walk.seen);
    free(walk.stack.items);
    return holds;
}
