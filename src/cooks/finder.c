#include "cooks/finder.h"

#include "base/number.h"
#include "cooks/reply_tree.h"

enum {
    SLACK = 8, // from a poor position, what a cook's moves may give away against the best
    FIRST_PASS_WIDTH = 2,
    FIRST_PASS_TRIES = 8,
    LAST_PASS_TRIES = 3
};

static void add_seed(CookFinder *finder, CookPath path, const MoveAnalysis *analysis) {
    int floor = clamp_int(analysis->replies[0].score - SLACK, DOUBTFUL_SCORE + 1, SAFE_SCORE);
    if (analysis->safe + analysis->doubtful)
        finder->seeds.cooks[finder->seeds.count++] =
            (Cook){.path = path, .start = path.length, .floor = floor, .reach = 1};
}

// A counter-cook may start at any turn of the defence.
static bool add_seeds(CookFinder *finder, Error *error) {
    Cook *defence = &finder->defence;
    *defence = (Cook){.path = finder->against, .floor = -SCORE_INFINITE};
    if (finder->against.length) {
        if (!cook_verify(&finder->cache, defence, SCOPE_VERIFIED, error))
            return false;
        for (int i = 0; i < defence->turn_count; i++)
            add_seed(finder, path_cut(defence->path, 2 * i + 1), defence->turns[i]);
        return finder->on_cook(finder->context, defence, false, error);
    }
    if (!cache_analyse(&finder->cache, &finder->from, 1, SCOPE_OWN_MOVES, &finder->root, error))
        return false;
    add_seed(finder, finder->from, finder->root);
    return true;
}

static void drop_first(CookFinder *finder) {
    if (finder->found.cooks[0].turns[0] == finder->first_turns)
        finder->found.count = 0;
}

static bool offer(CookFinder *finder, const Cook *cook, Error *error) {
    drop_first(finder);
    int place = cook_list_insert(&finder->found, finder->count, cook, cooks_start_alike);
    return place < 0 || finder->on_cook(finder->context, cook, place == 0, error);
}

static bool has_any(const CookFinder *finder) {
    return finder->found.count || finder->harmless.turn_count;
}

static bool ends_in_book(const CookFinder *finder, const Cook *cook) {
    return beam_avoids(&finder->cache, &finder->beam, cook->turns[cook->turn_count - 1]->position);
}

// `*stood` says whether the whole line survived the full search.
static bool verify_candidate(CookFinder *finder, int index, bool *stood, Error *error) {
    Cook cook = finder->candidates.cooks[index];
    if (!cook_verify(&finder->cache, &cook, SCOPE_VERIFIED, error))
        return false;
    *stood = cook.path.length >= finder->candidates.cooks[index].path.length;
    if (!cook.turn_count)
        return true;
    Cook trimmed = cook;
    cook_trim(&finder->cache, &trimmed);
    if (!ends_in_book(finder, &trimmed))
        cook = trimmed;
    else if (ends_in_book(finder, &cook))
        return true;
    if (cook.priority >= least_catch(&finder->cache))
        return offer(finder, &cook, error);
    if (!finder->harmless.turn_count)
        finder->harmless = cook;
    return true;
}

// Verifying corrects the cache, so a pass whose best line fell finds another when it is run again.
static bool run_pass(CookFinder *finder, int width, int tries, Error *error) {
    BeamPlan beam = finder->beam;
    beam.width = width;

    for (bool stood = false; !stood && tries > 0; tries--) {
        if (!beam_search(&finder->cache, &beam, &finder->seeds, &finder->candidates, error))
            return false;
        stood = !finder->candidates.count;
        if (!stood && !verify_candidate(finder, 0, &stood, error))
            return false;
    }
    return true;
}

// Gives a short cook soon, which lasts until one is verified in full. Its trap is searched first,
// for the turns before it matter only if that stands.
static bool find_first(CookFinder *finder, Error *error) {
    BeamPlan beam = finder->beam;
    beam.width = min_int(beam.width, FIRST_PASS_WIDTH);
    beam.hasty = true;
    for (int tries = 0; tries < FIRST_PASS_TRIES; tries++) {
        if (!beam_search(&finder->cache, &beam, &finder->seeds, &finder->candidates, error))
            return false;
        Cook cook = finder->candidates.cooks[0];
        const MoveAnalysis *last;
        if (!finder->candidates.count || cook.priority < least_catch(&finder->cache)) {
            beam.width = min_int(2 * beam.width, finder->beam.width);
            continue;
        }
        if (!cache_analyse(&finder->cache, &cook.path, 1, SCOPE_HASTY, &last, error))
            return false;
        if (cook.reach * turn_worth(&finder->cache, last) < least_catch(&finder->cache))
            continue;
        if (!cook_verify(&finder->cache, &cook, SCOPE_HASTY, error))
            return false;
        if (cook.priority < least_catch(&finder->cache) || ends_in_book(finder, &cook))
            continue;
        for (int turn = 0; turn < cook.turn_count; turn++) {
            finder->first_turns[turn] = *cook.turns[turn];
            cook.turns[turn] = &finder->first_turns[turn];
        }
        return offer(finder, &cook, error);
    }
    return true;
}

// A quick search may not see why a hint's last reply loses, so that turn is searched in full. The
// turns before it matter only if it could make the best cook.
static bool try_hints(CookFinder *finder, Error *error) {
    for (int i = 0; i < finder->hints.count && finder->seeds.count; i++) {
        const Cook *hint = &finder->hints.cooks[i];
        const MoveAnalysis *last;
        if (!cache_analyse(&finder->cache, &hint->path, 1, SCOPE_VERIFIED, &last, error))
            return false;
        double best = finder->found.count ? finder->found.cooks[0].priority : 0;
        if (hint->reach * turn_worth(&finder->cache, last) < best / 2)
            continue;
        finder->candidates.cooks[0] = finder->seeds.cooks[0];
        finder->candidates.cooks[0].path = hint->path;
        if (!verify_candidate(finder, 0, &(bool){0}, error))
            return false;
    }
    return true;
}

static bool run_passes(CookFinder *finder, Error *error) {
    int widest = finder->beam.width;
    for (int width = 1; width < widest; width *= 4) {
        if (!run_pass(finder, width, 1, error))
            return false;
        finder->cache.share_done = 0.1 + 0.6 * width / widest;
    }
    if (!run_pass(finder, widest, LAST_PASS_TRIES, error))
        return false;
    drop_first(finder);
    for (int i = 1; i < finder->candidates.count && (i < finder->count || !has_any(finder)); i++) {
        finder->cache.share_done = 0.7 + 0.3 * i / (finder->count + i);
        if (!verify_candidate(finder, i, &(bool){0}, error))
            return false;
    }
    return true;
}

bool cooks_find(CookFinder *finder, Error *error) {
    finder->found.count = finder->seeds.count = finder->harmless.turn_count = 0;
    for (int i = 0; i < finder->cache.settings.threads; i++)
        engine_clear(finder->cache.settings.engines[i]);
    if (!add_seeds(finder, error) || !find_first(finder, error))
        return false;
    if (finder->only_first)
        return true;
    if (!try_hints(finder, error) || !run_passes(finder, error))
        return false;
    // Before it is said that there is no cook, the start is searched in full.
    finder->beam.lenient = true;
    if (!has_any(finder) && finder->root) {
        finder->seeds.count = 0;
        if (!cache_analyse(&finder->cache, &finder->from, 1, SCOPE_VERIFIED, &finder->root, error))
            return false;
        add_seed(finder, finder->from, finder->root);
    }
    if (!has_any(finder) && !run_passes(finder, error))
        return false;
    return finder->found.count || !finder->harmless.turn_count ||
           offer(finder, &finder->harmless, error);
}
