// Cooks for one player. The first is the likeliest to catch him. Each of the next is for a reply of
// his that would leave the earlier ones, the likeliest first, so that together they make a plan.
#include "games/prepare/preparation.h"

#include "base/number.h"
#include "cooks/finder.h"

#include <stdlib.h>

enum { MOST_HINTS = 8, SPARE_SEARCHES = 2 };

// A reply that is rarer than this gets no cook, nor does a line go on for less of its catch.
static const double least_share = 0.05;
static const double usual_chance = 0.5; // that the model gives a move that was played

// A position of his games in which a cook is wanted.
typedef struct {
    CookPath path;
    double reach;
} Branch;

typedef struct {
    Preparation *preparation;
    int settled; // the cooks from earlier searches
    Branch branch;
    ARRAY(Branch) branches; // still to be searched
    CookList others;        // the first search's other cooks, and the chance of getting to them
    double others_reach;
    Progress progress;
    CookFinder finder;
} PlanSearch;

// Moves the cook's start on to the last position of his own, and cuts off a tail that adds little.
static void take_cook(const PlanSearch *search, const Cook *found, double reach,
                      PreparedCook *prepared) {
    const Preparation *preparation = search->preparation;
    double reaches[MAX_COOK_MOVES] = {reach}, worths[MAX_COOK_MOVES] = {0};
    int trap_turn = 0, first = 0, end = found->turn_count;
    for (int turn = 0; turn < end; turn++) {
        if (turn)
            reaches[turn] =
                reaches[turn - 1] *
                analysis_find(found->turns[turn - 1], *cook_reply(found, turn - 1))->chance;
        worths[turn] = reaches[turn] * turn_worth(&search->finder.cache, found->turns[turn]);
        trap_turn = worths[turn] > worths[trap_turn] ? turn : trap_turn;
    }
    while (worths[end - 1] < least_share * worths[trap_turn])
        end--;
    for (int turn = 0; turn <= trap_turn; turn++) {
        int games = record_reached(&preparation->record,
                                   position_after_line(preparation->start.position,
                                                       found->path.moves, found->start + 2 * turn));
        if (games || !turn) {
            first = turn;
            prepared->games = games;
        }
    }
    prepared->reach = reaches[first];
    prepared->trap_turn = trap_turn - first;
    Cook *cook = &prepared->cook;
    *cook = (Cook){path_cut(found->path, min_int(found->path.length, found->start + 2 * end)),
                   found->start + 2 * first, .turn_count = end - first};
    for (int turn = 0; turn < cook->turn_count; turn++) {
        prepared->turns[turn] = *found->turns[first + turn];
        cook->turns[turn] = &prepared->turns[turn];
        if (prepared->reach > 0)
            cook->catch_chance += reaches[first + turn] / prepared->reach * cook->turns[turn]->risk;
    }
}

// Puts the cook after those that are settled, unless one of them has the same trap.
static void show_cook(PlanSearch *search, const Cook *found, double reach) {
    PreparedCook *cooks = search->preparation->cooks, *added = &cooks[search->settled];
    take_cook(search, found, reach, added);
    const PreparedCook *same = cooks;
    while (!position_equal(same->turns[same->trap_turn].position,
                           added->turns[added->trap_turn].position))
        same++;
    search->preparation->cook_count = search->settled + (same == added);
}

static bool has_trap(const PlanSearch *search, const Cook *cook) {
    for (int turn = 0; turn < cook->turn_count; turn++)
        if (turn_danger(&search->finder.cache, cook->turns[turn]) >= trifling_risk)
            return true;
    return false;
}

static bool on_cook(void *context, const Cook *cook, bool is_best, Error *error) {
    PlanSearch *search = context;
    if (!is_best || !has_trap(search, cook))
        return true;
    show_cook(search, cook, search->branch.reach);
    return preparation_changed(search->preparation, error);
}

static bool starts_with(const Move *moves, int count, const CookPath *path) {
    int same = 0;
    while (same < min_int(count, path->length) && move_equal(moves[same], path->moves[same]))
        same++;
    return same == path->length;
}

static bool end_alike(const Cook *first, const Cook *second) {
    return position_equal(first->end, second->end);
}

// The ways to the slips beyond the branch that he is likeliest to make again.
static void list_hints(PlanSearch *search) {
    const Preparation *preparation = search->preparation;
    CookFinder *finder = &search->finder;
    finder->hints.count = 0;
    for (size_t i = 0; i < preparation->slips.count; i++) {
        const Finding *slip = &preparation->slips.items[i];
        const Move *moves = slip->game->moves.items;
        if (slip->index > 2 * preparation->plan.length ||
            !position_equal(slip->game->start, preparation->start.position) ||
            !starts_with(moves, slip->index, &finder->from))
            continue;
        Cook hint = {finder->from, .reach = 1,
                     .end = played_position(slip->game, finder->from.length)};
        for (int ply = finder->from.length; ply < slip->index; ply++) {
            if (hint.end.turn == preparation->record.side)
                hint.reach *=
                    record_chance(&preparation->record, hint.end, moves[ply], usual_chance);
            hint.path = path_with(hint.path, moves[ply]);
            hint.end = position_after(hint.end, moves[ply]);
        }
        hint.priority = hint.reach * slip->games / slip->out_of * slip_cost(slip->slip);
        cook_list_insert(&finder->hints, MOST_HINTS, &hint, end_alike);
    }
}

// Adds a branch for each other reply along the cook that he has played, and that does not lose.
static bool add_branches(PlanSearch *search, const Cook *cook) {
    const PlayerRecord *record = &search->preparation->record;
    double reach = search->branch.reach;
    for (int turn = 0; turn < cook->turn_count && cook_reply(cook, turn); turn++) {
        const MoveAnalysis *analysis = cook->turns[turn];
        const RatedMove *followed = analysis_find(analysis, *cook_reply(cook, turn));
        CookPath path = path_cut(cook->path, cook->start + 2 * turn + 1);
        for (const RatedMove *reply = analysis->replies;
             reply < analysis->replies + analysis->safe + analysis->doubtful; reply++) {
            Branch branch = {path_with(path, reply->move), reach * reply->chance};
            if ((reply != followed || !has_trap(search, cook)) && branch.reach >= least_share &&
                record_played(record, analysis->position, reply->move) &&
                !ARRAY_PUSH(&search->branches, branch))
                return false;
        }
        reach *= followed->chance;
    }
    return true;
}

// If he moves first, each move that he has begun with is a branch.
static bool add_first_branches(PlanSearch *search) {
    const PlayerRecord *record = &search->preparation->record;
    Position start = search->preparation->start.position;
    if (start.turn != record->side)
        return ARRAY_PUSH(&search->branches, (Branch){.reach = 1});
    MoveList legal;
    moves_generate(record->rules, start, &legal);
    for (const RecordedMove *move = NULL; (move = record_next_move(record, start, move));) {
        Branch branch = {path_with((CookPath){0}, move->move),
                         record_chance(record, start, move->move, 1.0 / legal.count)};
        if (!ARRAY_PUSH(&search->branches, branch))
            return false;
    }
    return true;
}

static Branch take_likeliest(PlanSearch *search) {
    Branch *branches = search->branches.items, *likeliest = branches;
    for (size_t i = 1; i < search->branches.count; i++)
        likeliest = branches[i].reach > likeliest->reach ? &branches[i] : likeliest;
    Branch taken = *likeliest;
    *likeliest = branches[--search->branches.count];
    return taken;
}

static bool search_branch(PlanSearch *search, Error *error) {
    Preparation *preparation = search->preparation;
    const PreparationPlan *plan = &preparation->plan;
    CookFinder *finder = &search->finder;
    search->branch = take_likeliest(search);
    finder->from = search->branch.path;
    finder->beam =
        (BeamPlan){.length = plan->length - finder->from.length / 2, .width = plan->width};
    // The first search has others in hand, in case there are too few branches.
    finder->count = search->settled ? 1 : plan->count;
    finder->cache.share_done = 0;
    if (finder->beam.length < 1)
        return true;
    list_hints(search);
    if (!cooks_find(finder, error))
        return false;
    const Cook *best = finder->found.cooks;
    preparation->cook_count = search->settled;
    if (!finder->found.count)
        return true;
    if (!search->settled && (has_trap(search, best) || !search->others.count)) {
        search->others = finder->found;
        search->others_reach = search->branch.reach;
    }
    if (has_trap(search, best))
        show_cook(search, best, search->branch.reach);
    search->settled = preparation->cook_count;
    return add_branches(search, best) || error_out_of_memory(error);
}

// The first search is about half of the work.
static bool report_share(void *context, const char *task, double done, double total) {
    const PlanSearch *search = context;
    const PreparationPlan *plan = &search->preparation->plan;
    double share = total > 0 ? done / total : 0;
    if (search->settled)
        share = 1 + (search->settled - 1 + share) / max_int(plan->count - 1, 1);
    return progress_report(plan->search.limits.progress, task, share, 2);
}

static bool make_plan(PlanSearch *search, Error *error) {
    Preparation *preparation = search->preparation;
    int count = search->finder.only_first ? 1 : preparation->plan.count;
    if (!add_first_branches(search))
        return error_out_of_memory(error);
    for (int left = count + SPARE_SEARCHES;
         left && search->settled < count && search->branches.count; left--)
        if (!search_branch(search, error))
            return false;
    // A line with no trap is given only for want of another.
    for (int i = search->settled > 0;
         i < search->others.count && search->settled < count && !search->finder.only_first; i++) {
        if (!search->settled || has_trap(search, &search->others.cooks[i]))
            show_cook(search, &search->others.cooks[i], search->others_reach);
        search->settled = preparation->cook_count;
    }
    return true;
}

bool find_prepared_cooks(Preparation *preparation, bool only_first, Error *error) {
    const PreparationPlan *plan = &preparation->plan;
    if (!plan->count)
        return true;
    if (!preparation->cooks)
        preparation->cooks = calloc((size_t)plan->count, sizeof(PreparedCook));
    PlanSearch *search = preparation->cooks ? calloc(1, sizeof *search) : NULL;
    if (!search)
        return error_out_of_memory(error);
    search->preparation = preparation;
    search->progress = (Progress){report_share, search};
    search->finder.only_first = only_first;
    search->finder.on_cook = on_cook;
    search->finder.context = search;
    AnalysisSettings settings = plan->search;
    settings.game = &preparation->start;
    settings.level = preparation->level;
    settings.record = &preparation->record;
    settings.limits.progress = &search->progress;
    settings.quick_limits = limits_for_quick_analysis(&settings.limits);
    cache_start(&search->finder.cache, &settings);
    bool done = make_plan(search, error);
    cache_free(&search->finder.cache);
    free(search->branches.items);
    free(search);
    return done;
}
