#include "tune_suite.h"

#include "base/number.h"
#include "sample.h"

#include <stdlib.h>

enum { RANDOM_PLIES = 6, MOST_PLIES = 100, LEAST_PIECES = 8, DECIDED_SCORE = 130, MARGIN = 40 };

typedef struct {
    Move move;
    float share;
} Opinion;

static float share_of(int score) {
    return expected_share((float)clamp_int(score, -6 * SCORE_MAN, 6 * SCORE_MAN));
}

static Opinion opinion_of(Engine *engine, const Game *game, uint64_t nodes) {
    SearchResult result;
    engine_search(engine, game, &(SearchRequest){.nodes = nodes}, &result);
    return (Opinion){result.lines[0].moves[0], share_of(result.score)};
}

// A few that look easy are kept too, so that tuning cannot spoil those unseen.
static bool is_hard(const Game *game, Engine *player, Engine *judge, Random *random) {
    engine_clear(player);
    Opinion first = opinion_of(player, game, 400);
    Opinion second = opinion_of(player, game, 2000);
    Opinion third = opinion_of(judge, game, 12000);
    float gap = fmaxf(fabsf(third.share - first.share), fabsf(third.share - second.share));
    bool agreed = move_equal(third.move, first.move) && move_equal(third.move, second.move);
    return gap > 0.11F || (!agreed && (gap > 0.05F || random_below(random, 10) == 0));
}

static bool add_case(TuneSuite *suite, const Game *game, Engine *judge, uint64_t nodes) {
    SearchResult result;
    SearchRequest request = {.nodes = nodes, .lines = CASE_MOVES, .margin = MARGIN};
    engine_search(judge, game, &request, &result);
    TuneCase made = {game->position, result.line_count, .best_share = share_of(result.score)};
    for (int i = 0; i < made.count; i++) {
        const SearchLine *line = &result.lines[i];
        made.moves[i] = line->moves[0];
        made.shares[i] = share_of(line->score - (line->at_most ? MARGIN : 0));
    }
    return made.count == CASE_MOVES || made.best_share < 0.04F || ARRAY_PUSH(suite, made);
}

bool tune_suite_grow(TuneSuite *suite, Engine *player, Engine *judge, uint64_t nodes,
                     Random *random, Error *error) {
    Position open[MOST_PLIES];
    int count = 0;
    Position position = rules_start(RULES_POOL);
    for (int ply = 0; ply < MOST_PLIES && position_piece_count(position) >= LEAST_PIECES; ply++) {
        MoveList list;
        moves_generate(RULES_POOL, position, &list);
        if (list.count == 0)
            break;
        Move move = list.moves[random_below(random, list.count)];
        if (ply >= RANDOM_PLIES && list.count > 1) {
            Game game = game_start(RULES_POOL, position);
            Opinion opinion = opinion_of(player, &game, 1500);
            if (fmaxf(opinion.share, 1 - opinion.share) > share_of(DECIDED_SCORE))
                break;
            open[count++] = position;
            move = opinion.move;
        }
        position = position_after(position, move);
    }
    // Backwards, so that the judge's hash table knows how the game went on.
    engine_clear(judge);
    while (count-- > 0) {
        Game game = game_start(RULES_POOL, open[count]);
        if (is_hard(&game, player, judge, random) && !add_case(suite, &game, judge, nodes))
            return error_out_of_memory(error);
    }
    return true;
}

typedef struct {
    const TuneCase *known;
    double from; // the logarithms of the nodes over which the loss is still to be summed
    double to;
    double loss; // of the latest depth
    double sum;
} LossMeter;

static void sum_until(LossMeter *meter, double until) {
    until = fmin(fmax(until, meter->from), meter->to);
    meter->sum += meter->loss * (until - meter->from);
    meter->from = until;
}

static void note_depth(void *context, const SearchResult *result) {
    LossMeter *meter = context;
    const TuneCase *known = meter->known;
    sum_until(meter, log((double)result->nodes));
    double share = 0;
    for (int i = 0; i < known->count; i++)
        if (move_equal(known->moves[i], result->lines[0].moves[0]))
            share = known->shares[i];
    double miss = share_of(result->score) - known->best_share;
    // The two terms come out about equal.
    meter->loss = fmin(known->best_share - share, 0.35) + 2 * miss * miss;
}

double tune_case_loss(const TuneCase *known, Engine *player, uint64_t nodes) {
    LossMeter meter = {known, .from = log((double)nodes / 6), .to = log((double)nodes)};
    Game game = game_start(RULES_POOL, known->position);
    SearchRequest request = {.nodes = nodes, .on_depth = note_depth, .context = &meter};
    SearchResult result;
    engine_clear(player);
    engine_search(player, &game, &request, &result);
    sum_until(&meter, meter.to);
    return meter.sum / log(6);
}
