// Whether cooks that are prepared for an opponent catch him more often than those of `cooks`.
//
//     bench_prepare [OPPONENTS [SEED]]   five fresh games against each; 40 opponents by default
//     bench_prepare levels [GAMES]       what each playing level gives away, and is fitted as
//
// An opponent is a playing level with a repertoire for his first six moves, which is learnt from 30
// of his games. Each trial is then played three times, with the same luck: with the prepared cooks,
// with those of `cooks` (which is told his true level), and with none. Once a game leaves the cooks
// it is played on to the tenth move, by the engine or by a player of his own level, or it stops
// there. One judge then says whether he is lost. Every limit is a number of nodes, so a run
// repeats.
#include "base/number.h"
#include "cooks/finder.h"
#include "games/prepare/preparation.h"
#include "play/player.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    REPERTOIRE_MOVES = 6,
    OPENING_MOVES = 10,
    LEARNT_GAMES = 30,
    LEARNT_PLIES = 40,
    TRIALS_EACH = 5,
    WEAKEST = 5, // the opponents are of this level and the next few
    LEVELS = 3,
    SPARRING_LEVEL = 7,
    SOUND_MARGIN = 20,

    // The same for both kinds of cook:
    COOK_NODES = 100000,
    COOK_WIDTH = 8,
    COOK_COUNT = 4,
    PLAY_NODES = 20000,
    JUDGE_NODES = 300000,

    REVIEW_NODES = 4000
};

typedef struct {
    int level;
    Side side;
    bool sound; // his repertoire is the engine's; otherwise it is his own, faults and all
    uint64_t seed;
} Opponent;

typedef struct {
    int count;
    CookPath lines[COOK_COUNT];
} CookLines;

// Who plays on, once a game has left the cooks.
typedef enum { BY_ENGINE, BY_EQUAL, BY_NOBODY, PLAY_ON_COUNT } PlayOn;

static Engine *engine;
static Error error;

static void must(bool done) {
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static Game new_game(void) {
    return game_start(RULES_POOL, rules_start(RULES_POOL));
}

static Move level_move(int level, uint64_t seed, const Game *game) {
    Choice choice;
    player_choose(&(Player){level, .seed = seed}, engine, game, &(SearchRequest){0}, &choice);
    return choice.line.moves[0];
}

static const SearchResult *search(const Game *game, SearchRequest limits) {
    static SearchResult result;
    engine_clear(engine);
    engine_search(engine, game, &limits, &result);
    return &result;
}

// In one position in three he has a second choice, which he plays in one game in four.
static Move opponent_move(const Opponent *opponent, uint64_t luck, const Game *game) {
    if (game->history.count / 2 >= REPERTOIRE_MOVES)
        return level_move(opponent->level, luck, game);
    uint64_t seed = mix64(opponent->seed ^ position_hash(game->position));
    seed += seed % 3 == 0 && mix64(seed ^ luck) % 4 == 0;
    if (!opponent->sound)
        return level_move(opponent->level, seed, game);
    const SearchResult *result = search(
        game, (SearchRequest){.nodes = PLAY_NODES, .lines = MAX_LINES, .margin = SOUND_MARGIN});
    int count = 1;
    while (count < result->line_count && !result->lines[count].at_most &&
           result->lines[count].score >= result->score - SOUND_MARGIN)
        count++;
    return result->lines[random_below(&(Random){seed}, count)].moves[0];
}

static void add_game(Preparation *preparation, Game *game) {
    Tree tree = {0};
    must(tree_from_game(&tree, game, &error) &&
         preparation_add_game(preparation, &tree, 0, &error));
    tree_free(&tree);
    game_free(game);
}

static CookLines prepared_cooks(const Opponent *opponent, Random *random, int *level) {
    Preparation preparation = {
        {.search = {.engines = &engine, .threads = 1, .limits.nodes = COOK_NODES},
         .length = OPENING_MOVES,
         .width = COOK_WIDTH,
         .count = COOK_COUNT,
         .most_reviews = LEARNT_GAMES,
         .review_nodes = REVIEW_NODES},
        .record = {RULES_POOL, .side = opponent->side}};
    for (int i = 0; i < LEARNT_GAMES; i++) {
        uint64_t luck = random_next(random);
        Game game = new_game();
        while (game.history.count < LEARNT_PLIES && game_result(&game) == RESULT_NONE)
            must(game_play(&game,
                           game.position.turn == opponent->side
                               ? opponent_move(opponent, luck, &game)
                               : level_move(SPARRING_LEVEL, luck, &game),
                           &error));
        add_game(&preparation, &game);
    }
    must(preparation_begin(&preparation, &error) && preparation_search(&preparation, &error));
    CookLines cooks = {0};
    for (; cooks.count < preparation.cook_count; cooks.count++)
        cooks.lines[cooks.count] = preparation.cooks[cooks.count].cook.path;
    *level = preparation.level;
    preparation_free(&preparation);
    return cooks;
}

static bool ignore_cook(void *context, const Cook *cook, bool is_best, Error *unused) {
    (void)context, (void)cook, (void)is_best, (void)unused;
    return true;
}

// `cooks` at the player's first turn, so that it knows a first move that the opponent has made.
static const CookLines *general_cooks(int level, const Game *game) {
    static CookLines known[LEVELS][1 + MAX_MOVES];
    static CookFinder finder;
    const GameStep *lead = game->history.count ? game->history.items : NULL;
    MoveList first;
    moves_generate(RULES_POOL, rules_start(RULES_POOL), &first);
    CookLines *cooks = &known[level - WEAKEST][lead ? 1 + moves_find(&first, lead->move) : 0];
    if (cooks->count)
        return cooks;
    finder = (CookFinder){
        .beam = {OPENING_MOVES, .width = COOK_WIDTH}, .count = COOK_COUNT, .on_cook = ignore_cook};
    AnalysisSettings settings = {game, &engine, 1, {.nodes = COOK_NODES}, .level = level};
    settings.quick_limits = limits_for_quick_analysis(&settings.limits);
    cache_start(&finder.cache, &settings);
    must(cooks_find(&finder, &error));
    for (; cooks->count < finder.found.count; cooks->count++) {
        const CookPath *found = &finder.found.cooks[cooks->count].path;
        CookPath *line = &cooks->lines[cooks->count];
        *line = lead ? path_with(*line, lead->move) : *line;
        for (int i = 0; i < found->length; i++)
            *line = path_with(*line, found->moves[i]);
    }
    cache_free(&finder.cache);
    return cooks;
}

// The move of the first cook that the game is still following, or NULL.
static const Move *cook_move(const CookLines *cooks, const Game *game) {
    int plies = (int)game->history.count;
    for (const CookPath *line = cooks->lines; line < cooks->lines + cooks->count; line++)
        if (plies < line->length &&
            position_equal(position_after_line(rules_start(RULES_POOL), line->moves, plies),
                           game->position))
            return &line->moves[plies];
    return NULL;
}

static bool is_lost(const Opponent *opponent, const Game *game) {
    static PositionMap judged; // to 1 if it is lost for the side to move, or 2 if it is won
    if (!position_map_find(&judged, game->position)) {
        int score = search(game, (SearchRequest){.nodes = JUDGE_NODES})->score;
        must(position_map_add(&judged, game->position,
                              score <= LOSING_SCORE ? 1 : 2 * (-score <= LOSING_SCORE)));
    }
    return position_map_find(&judged, game->position)->value ==
           (game->position.turn == opponent->side ? 1 : 2);
}

// `cooks` is NULL for those of `cooks`.
static bool is_caught(const Opponent *opponent, uint64_t luck, const CookLines *cooks,
                      PlayOn play_on) {
    Game game = new_game();
    size_t plies = 2 * OPENING_MOVES + (game.position.turn == opponent->side);
    bool has_left = false;
    while (game.history.count < plies && game_result(&game) == RESULT_NONE) {
        if (game.position.turn == opponent->side) {
            must(game_play(&game, opponent_move(opponent, luck, &game), &error));
            continue;
        }
        cooks = cooks ? cooks : general_cooks(opponent->level, &game);
        const Move *prepared = cook_move(cooks, &game);
        // A player knows how to punish a trap that he has prepared, even if he could not find it.
        if (!prepared && !has_left &&
            (play_on == BY_NOBODY || (play_on == BY_EQUAL && is_lost(opponent, &game))))
            break;
        has_left |= !prepared;
        must(game_play(&game,
                       prepared ? *prepared
                       : play_on == BY_EQUAL
                           ? level_move(opponent->level, ~luck, &game)
                           : search(&game, (SearchRequest){.nodes = PLAY_NODES})->lines[0].moves[0],
                       &error));
    }
    bool lost = is_lost(opponent, &game);
    game_free(&game);
    return lost;
}

typedef struct {
    int trials, prepared, general, plain;
    double squares[3]; // each opponent's prepared², prepared × general and general², summed
} CatchTally;

static void add_tally(CatchTally *sum, CatchTally one) {
    sum->trials += one.trials;
    sum->prepared += one.prepared;
    sum->general += one.general;
    sum->plain += one.plain;
    sum->squares[0] += one.prepared * one.prepared;
    sum->squares[1] += one.prepared * one.general;
    sum->squares[2] += one.general * one.general;
}

// One opponent's trials are alike, so the interval counts opponents, not trials.
static void print_tally(const char *name, const CatchTally *tally) {
    printf("%-22s %6d %9d %6d %5d", name, tally->trials, tally->prepared, tally->general,
           tally->plain);
    if (tally->prepared && tally->general) {
        double ratio = (double)tally->prepared / tally->general;
        const double *squares = tally->squares;
        double spread =
            exp(1.96 * sqrt(squares[0] - 2 * ratio * squares[1] + ratio * ratio * squares[2]) /
                tally->prepared);
        printf("  %.2f (%.2f to %.2f)", ratio, ratio / spread, ratio * spread);
    }
    printf("\n");
}

static void measure_catches(int opponents, uint64_t seed) {
    static const char *const names[PLAY_ON_COUNT] = {"the engine", "his equal", "nobody"};
    CatchTally all[PLAY_ON_COUNT] = {0}, by_kind[PLAY_ON_COUNT][2] = {0};
    int misfit = 0;
    for (int i = 0; i < opponents; i++) {
        Random random = {mix64(seed) + (uint64_t)i};
        Opponent opponent = {WEAKEST + i % LEVELS, (Side)(i % 2), i / 2 % 2, random_next(&random)};
        int level;
        CookLines cooks = prepared_cooks(&opponent, &random, &level);
        misfit += abs(level - opponent.level);
        fprintf(stderr, "opponent %d, level %d, fitted as %d", i + 1, opponent.level, level);
        for (PlayOn play_on = 0; play_on < PLAY_ON_COUNT; play_on++) {
            CatchTally one = {0};
            for (Random lucks = random; one.trials < TRIALS_EACH; one.trials++) {
                uint64_t luck = random_next(&lucks);
                one.prepared += is_caught(&opponent, luck, &cooks, play_on);
                one.general += is_caught(&opponent, luck, NULL, play_on);
                one.plain += is_caught(&opponent, luck, &(CookLines){0}, play_on);
            }
            add_tally(&all[play_on], one);
            add_tally(&by_kind[play_on][opponent.sound], one);
            fprintf(stderr, "; %d %d %d", one.prepared, one.general, one.plain);
        }
        fprintf(stderr, "\n");
    }
    printf("Games lost, of         trials  prepared  cooks  none  prepared to cooks (95%%)\n");
    for (PlayOn play_on = 0; play_on < PLAY_ON_COUNT; play_on++) {
        printf("played on by %s\n", names[play_on]);
        print_tally("  all", &all[play_on]);
        print_tally("  his own repertoire", &by_kind[play_on][false]);
        print_tally("  a sound repertoire", &by_kind[play_on][true]);
    }
    printf("The fitted level was out by %.1f on average.\n", (double)misfit / opponents);
}

// Each level plays itself, so both sides of each review count.
static void measure_levels(int games) {
    Random random = {1};
    for (int level = FIRST_LEVEL; level <= STRONGEST_OPPONENT; level++) {
        Preparation preparation = {{.search = {.engines = &engine, .threads = 1},
                                    .most_reviews = games,
                                    .review_nodes = USUAL_REVIEW_NODES},
                                   .record = {RULES_POOL, .side = BLACK}};
        for (int i = 0; i < games; i++) {
            uint64_t luck = random_next(&random);
            Game game = new_game();
            // The expert levels vary too little to choose their own openings.
            for (size_t ply = 0; ply < 60 && game_result(&game) == RESULT_NONE; ply++)
                must(game_play(&game, level_move(ply < 6 ? 6 : level, luck, &game), &error));
            add_game(&preparation, &game);
        }
        must(preparation_begin(&preparation, &error) && preparation_search(&preparation, &error));
        int choices = 0, lost = 0;
        for (int i = 0; i < 2 * games; i++) {
            choices += preparation.games.items[i / 2].accuracy[i % 2].choices;
            lost += preparation.games.items[i / 2].accuracy[i % 2].edge_lost;
        }
        printf("level %d gives away %.1f a move over %d choices, and is fitted as %d\n", level,
               (double)lost / choices, choices, preparation.level);
        preparation_free(&preparation);
    }
}

int main(int count, char **words) {
    bool levels = count > 1 && strcmp(words[1], "levels") == 0;
    int64_t size = levels ? 20 : 40, seed = 2;
    if ((count > 1 + levels && !number_parse_integer(words[1 + levels], &size)) ||
        (count > 2 + levels && !number_parse_integer(words[2 + levels], &seed)) || size < 1 ||
        size > 100000) {
        fprintf(stderr, "usage: bench_prepare [OPPONENTS [SEED]] | levels [GAMES]\n");
        return 2;
    }
    must((engine = engine_create((EngineOptions){.hash_megabytes = 2}, &error)) != NULL);
    if (levels)
        measure_levels((int)size);
    else
        measure_catches((int)size, (uint64_t)seed);
    engine_destroy(engine);
    return 0;
}
