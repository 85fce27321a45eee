#include "play/expert.h"

#include "endgame/tables.h"

// The mean a move, spaced by bench/levels.py.
static const int level_nodes[FULL_STRENGTH - FIRST_EXPERT_LEVEL] = {900, 4000};

bool expert_choose(int level, uint64_t seed, const Game *game, const SearchRequest *limits,
                   Choice *choice) {
    // An engine of its own cannot borrow strength from an earlier analysis, or from the tables.
    Engine *engine = engine_create((EngineOptions){.hash_megabytes = 1}, NULL);
    if (!engine)
        return false;
    int mean = level_nodes[level - FIRST_EXPERT_LEVEL];
    uint64_t nodes = (uint64_t)mean / 2 + (uint64_t)random_below(&(Random){seed}, mean);
    SearchRequest request = *limits;
    request.nodes = limits->nodes && limits->nodes < nodes ? limits->nodes : nodes;
    player_search(engine, game, &request, choice);
    engine_destroy(engine);
    return true;
}

bool expert_finish_ending(int level, Engine *engine, const Game *game, Choice *choice) {
    // The longest win that each level knows, in plies. A short search cannot find its way among
    // kings, where a player has learnt the method.
    static const int known_plies[FULL_STRENGTH] = {[7] = 13, [8] = 17, [9] = MAX_TABLE_LINE};
    // Only the tables that every machine has, so that a level is as strong on each.
    if (!known_plies[level] || position_piece_count(game->position) > TABLES_BASIC_PIECES)
        return false;
    player_search(engine, game, &(SearchRequest){.depth = 1}, choice);
    int plies = score_plies(choice->line.score);
    return choice->line.verdict == VERDICT_WIN && plies >= 0 && plies <= known_plies[level];
}
