#include "cooks/beam.h"

#include "base/number.h"
#include "cooks/reply_tree.h"

#include <math.h>
#include <stdlib.h>

enum {
    BEST_LINES_KEPT = 64,
    OWN_SPREAD = 50,
    MOST_OWN_MOVES = 8,
    RECORD_WIDTHS = 4,
    REPLY_TREE_ANALYSES = 40,
    QUICK_SEARCH_ERROR = 40,
    MAX_TRIES = MOST_OWN_MOVES * MAX_COOK_WIDTH
};

// A reply that is rarer than this is not followed, unless it is the likeliest.
static const double rare_chance = 0.1;
// Where the opponent is this likely to come, the side lines are weighed too. A move there may give
// up only a little of the chance of a catch in all of them together.
static const double weighty_reach = 0.4;
static const double most_sacrifice = 0.03;

typedef struct {
    AnalysisCache *cache;
    const BeamPlan *plan;
    CookList *best;
    CookList lines; // the beam; the cook's side is to move at the end of each
    int try_count;
    Cook tries[MAX_TRIES]; // those lines, with one more move of their own
    CookPath *paths;       // MAX_TRIES of them
    const MoveAnalysis *analyses[MAX_TRIES];
} Beam;

static bool analyse_ends(Beam *beam, const Cook *lines, int count, AnalysisScope scope,
                         Error *error) {
    for (int i = 0; i < count; i++)
        beam->paths[i] = lines[i].path;
    return cache_analyse(beam->cache, beam->paths, (size_t)count, scope, beam->analyses, error);
}

static bool transpose(const Cook *first, const Cook *second) {
    return position_equal(first->end, second->end);
}

bool beam_avoids(const AnalysisCache *cache, const BeamPlan *plan, Position position) {
    return plan->avoid && book_has(plan->avoid, cache->settings.game->rules, position);
}

// Whether a move to the position is to be tried only for want of another. Against a player with a
// record, the first move is one that he has met.
static bool is_last_resort(const Beam *beam, const Cook *line, Position position) {
    const PlayerRecord *record = beam->cache->settings.record;
    return beam_avoids(beam->cache, beam->plan, position) ||
           (record && !line->path.length && !record_reached(record, position));
}

// Returns how many it added.
static int try_moves(Beam *beam, const Cook *line, const MoveAnalysis *own, const double *chances,
                     bool last_resort) {
    int least = max_int(line->floor, own->replies[0].score - OWN_SPREAD);
    bool allowed[MAX_LINES];
    double highest = -1;
    for (int i = 0; i < own->count; i++) {
        const RatedMove *move = &own->replies[i];
        Position after = position_after(own->position, move->move);
        allowed[i] = (i == 0 || (!move->at_most && move->score >= least)) &&
                     is_last_resort(beam, line, after) == last_resort;
        highest = allowed[i] && chances[i] > highest ? chances[i] : highest;
    }
    int added = 0;
    for (int i = 0; i < own->count && added < MOST_OWN_MOVES; i++) {
        if (!allowed[i] || (highest - chances[i]) * line->reach > most_sacrifice)
            continue;
        Cook *longer = &beam->tries[beam->try_count + added++];
        *longer = *line;
        longer->path = path_with(line->path, own->replies[i].move);
    }
    beam->try_count += added;
    return added;
}

static bool add_own_moves(Beam *beam, const Cook *line, const MoveAnalysis *own, int moves_left,
                          Error *error) {
    // If the cook's side has won by now, the last reply was not safe after all.
    if (analysis_score_of_last_move(own) <= LOSING_SCORE && line->path.length > line->start)
        return true;
    double chances[MAX_LINES] = {0};
    ReplyTreePlan plan = {line->path, own, line->floor, moves_left + 1, REPLY_TREE_ANALYSES};
    // A record says which way he will go, so the side lines matter little.
    bool weighs = !beam->plan->lenient && !beam->plan->hasty && !beam->cache->settings.record;
    if (weighs && line->reach >= weighty_reach && own->count > 1 &&
        !reply_tree_rate(beam->cache, &plan, chances, error))
        return false;
    if (!try_moves(beam, line, own, chances, false))
        try_moves(beam, line, own, chances, true);
    return true;
}

// The chance that the opponent is caught later in this one line, for ranking the beam. It is higher
// where he already stands worse, and where many of his moves lose. A safe move off the line escapes
// it, so it stays under 2 in 3; reply_tree.c estimates a catch by any replies.
static double later_catch_in_line(const Beam *beam, int moves_left, const MoveAnalysis *turn,
                                  const RatedMove *reply) {
    double sharpness = 1 - (double)turn->safe / turn->legal;
    double each_move = 0.04 + 0.002 * clamp_int(-reply->score, -15, 60) + 0.06 * sharpness;
    // A known player may be strong, and then he errs only where he is in real difficulty.
    const AnalysisSettings *settings = &beam->cache->settings;
    if (settings->record)
        each_move = 0.08 * pow(0.6, settings->level - USUAL_OPPONENT) *
                    exp(clamp_int(-reply->score, -15, 60) / 25.0) * (0.3 + 2 * sharpness);
    return moves_left * each_move / (1 + 1.5 * moves_left * each_move);
}

static void add_replies(Beam *beam, Cook line, const MoveAnalysis *turn, int moves_left) {
    int floor = line.floor - (beam->plan->lenient ? QUICK_SEARCH_ERROR : 0);
    if (analysis_score_of_last_move(turn) < floor ||
        (!turn->safe && line.path.length > line.start + 1))
        return;
    bool known = beam_avoids(beam->cache, beam->plan, turn->position);
    line.priority = line.catch_chance += known ? 0 : line.reach * turn_worth(beam->cache, turn);
    // A longer line takes a shorter one's place only for a risk that is worth verifying.
    if (!known && (!line.listed || turn_danger(beam->cache, turn) >= trifling_risk)) {
        line.listed = true;
        cook_list_insert(beam->best, BEST_LINES_KEPT, &line, cooks_start_alike);
    }
    const RatedMove *likeliest = analysis_likeliest_safe(turn);
    for (const RatedMove *reply = turn->replies; reply < turn->replies + turn->safe; reply++) {
        if (reply != likeliest && reply->chance < rare_chance)
            continue;
        Cook longer = line;
        longer.path = path_with(line.path, reply->move);
        longer.reach *= reply->chance;
        longer.priority += longer.reach * later_catch_in_line(beam, moves_left, turn, reply);
        longer.end = position_after(turn->position, reply->move);
        cook_list_insert(&beam->lines,
                         beam->cache->settings.record ? MAX_COOK_WIDTH : beam->plan->width, &longer,
                         transpose);
    }
}

// Beyond the beam's width, it keeps some lines that are still in the opponent's record, since he is
// likely to go on following them.
static void narrow(Beam *beam) {
    const PlayerRecord *record = beam->cache->settings.record;
    CookList *lines = &beam->lines;
    int kept = min_int(lines->count, beam->plan->width);
    for (int i = kept; i < lines->count && kept < RECORD_WIDTHS * beam->plan->width; i++)
        if (record_reached(record, lines->cooks[i].end) && lines->cooks[i].reach >= rare_chance)
            lines->cooks[kept++] = lines->cooks[i];
    lines->count = kept;
}

static bool grow(Beam *beam, int moves_left, Error *error) {
    beam->try_count = 0;
    if (!analyse_ends(beam, beam->lines.cooks, beam->lines.count, SCOPE_OWN_MOVES, error))
        return false;
    for (int i = 0; i < beam->lines.count; i++)
        if (!add_own_moves(beam, &beam->lines.cooks[i], beam->analyses[i], moves_left, error))
            return false;
    beam->lines.count = 0;
    if (!analyse_ends(beam, beam->tries, beam->try_count, SCOPE_ALL_REPLIES, error))
        return false;
    for (int i = 0; i < beam->try_count; i++)
        add_replies(beam, beam->tries[i], beam->analyses[i], moves_left);
    narrow(beam);
    return true;
}

bool beam_search(AnalysisCache *cache, const BeamPlan *plan, const CookList *seeds, CookList *best,
                 Error *error) {
    Beam *beam = calloc(1, sizeof *beam);
    if (!beam)
        return error_out_of_memory(error);
    beam->paths = calloc(MAX_TRIES, sizeof(CookPath));
    beam->cache = cache;
    beam->plan = plan;
    beam->best = best;
    beam->lines = *seeds;
    best->count = 0;
    bool going = beam->paths || error_out_of_memory(error);
    for (int left = plan->length - 1;
         going && left >= 0 && beam->lines.count &&
         !(plan->hasty && best->count && best->cooks[0].catch_chance >= least_catch(cache));
         left--)
        going = grow(beam, left, error);
    free(beam->paths);
    free(beam);
    return going;
}
