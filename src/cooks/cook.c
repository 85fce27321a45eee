#include "cooks/cook.h"

#include "base/number.h"

#include <math.h>

enum { OPENING_PLIES = 3 };

static const double real_trap = 0.25;
static const double nearly_lost = 0.4; // what a move that just fails to lose counts for

static double harm_of(int score) {
    if (score <= LOSING_SCORE)
        return 1;
    return nearly_lost * max_int(HARMLESS_SCORE - score, 0) / (HARMLESS_SCORE - LOSING_SCORE);
}

double turn_danger(const AnalysisCache *cache, const MoveAnalysis *turn) {
    double danger = turn->risk;
    for (int i = 1; cache->settings.record && i < turn->safe + turn->doubtful; i++)
        danger += turn->replies[i].chance *
                  (harm_of(turn->replies[i].score) - harm_of(turn->replies[0].score));
    return danger;
}

double turn_worth(const AnalysisCache *cache, const MoveAnalysis *turn) {
    double danger = turn_danger(cache, turn);
    return cache->settings.record ? danger * fmin(danger / real_trap, 1) : danger;
}

bool cooks_start_alike(const Cook *first, const Cook *second) {
    int shared =
        min_int(min_int(first->path.length, second->path.length), first->start + OPENING_PLIES);
    for (int i = 0; i < shared; i++)
        if (!move_equal(first->path.moves[i], second->path.moves[i]))
            return false;
    return first->start == second->start;
}

int cook_list_insert(CookList *list, int most, const Cook *cook,
                     bool (*alike)(const Cook *, const Cook *)) {
    int place = 0;
    for (; place < list->count && list->cooks[place].priority >= cook->priority; place++)
        if (alike(&list->cooks[place], cook))
            return -1;
    int kept = place;
    for (int i = place; i < list->count; i++)
        if (!alike(&list->cooks[i], cook))
            list->cooks[kept++] = list->cooks[i];
    for (int i = kept; i > place; i--)
        list->cooks[i] = list->cooks[i - 1];
    list->cooks[place] = *cook;
    list->count = min_int(kept + 1, most);
    return place < most ? place : -1;
}

const Move *cook_reply(const Cook *cook, int turn) {
    int ply = cook->start + 2 * turn + 1;
    return ply < cook->path.length ? &cook->path.moves[ply] : NULL;
}

// An opponent who leaves the line by another safe move has escaped.
static void add_up_catch(const AnalysisCache *cache, Cook *cook) {
    double reach = 1;
    cook->catch_chance = cook->priority = 0;
    for (int turn = 0; turn < cook->turn_count; turn++) {
        const Move *reply = cook_reply(cook, turn);
        cook->catch_chance += reach * cook->turns[turn]->risk;
        cook->priority += reach * turn_worth(cache, cook->turns[turn]);
        reach *= reply ? analysis_find(cook->turns[turn], *reply)->chance : 0;
    }
}

bool cook_verify(AnalysisCache *cache, Cook *cook, AnalysisScope scope, Error *error) {
    const CookPath path = cook->path;
    cook->path.length = cook->start;
    CookPath turns[MAX_COOK_MOVES] = {0};
    size_t count = 0;
    for (int ply = cook->start; ply < path.length && count < MAX_COOK_MOVES; ply += 2)
        turns[count++] = path_cut(path, ply + 1);
    if (!cache_analyse(cache, turns, count, scope, cook->turns, error))
        return false;
    for (size_t turn = 0; turn < count; turn++) {
        const MoveAnalysis *analysis = cook->turns[turn];
        if (analysis_score_of_last_move(analysis) < cook->floor)
            break;
        int ply = turns[turn].length;
        const RatedMove *given =
            ply < path.length ? analysis_find(analysis, path.moves[ply]) : NULL;
        bool stands = given && given < analysis->replies + analysis->safe;
        const RatedMove *reply = stands ? given : analysis_likeliest_safe(analysis);
        cook->path = reply ? path_with(turns[turn], reply->move) : turns[turn];
        cook->turn_count++;
        if (!stands)
            break;
    }
    add_up_catch(cache, cook);
    return true;
}

void cook_trim(const AnalysisCache *cache, Cook *cook) {
    // A later turn with no safe move only shows that the reply before it was worse than it looked.
    while (cook->turn_count > 1 &&
           (turn_danger(cache, cook->turns[cook->turn_count - 1]) < trifling_risk ||
            !cook->turns[cook->turn_count - 1]->safe))
        cook->path.length = cook->start + 2 * --cook->turn_count;
    add_up_catch(cache, cook);
}
