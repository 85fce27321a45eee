// Trains the prover's network. Each round makes descents from played positions, and fits the
// network to the values that they back up.
#include "base/files.h"
#include "book/line_proof.h"
#include "pn_descent.h"
#include "tool_options.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    KEPT_SAMPLES = 1 << 18,
    ROUND_SAMPLES = 1 << 15,
    BATCH_SAMPLES = 512,
    ROUND_BATCHES = 2 * ROUND_SAMPLES / BATCH_SAMPLES,
    REPORT_ROUNDS = 50,
    MOST_GAME_PLIES = 90,
    PLAY_NODES = 100,
    ENDING_PIECES = 8
};

typedef struct {
    const char *out;
    const char *from;
    double rounds;
    double rate;
    double seed;
    double book;
} PnTrainSettings;

typedef struct {
    PnDescent descent;
    PnTrainSettings settings;
    Engine *engine;
    Book *book;
    alignas(64) PnNetwork network;
    PnModel model;
    PnSample samples[KEPT_SAMPLES];
} PnTrainer;

// Small positions are tried with smaller tables too, as some users have only those, and with more
// kings than games give them.
static void descend_from(PnTrainer *trainer, Position position, int score) {
    PnDescent *descent = &trainer->descent;
    Random *random = &descent->random;
    int pieces = position_piece_count(position);
    int fewer = pieces <= 6 ? 2 : random_below(random, pieces <= ENDING_PIECES ? 3 : 20);
    descent->pieces = max_int(tables_complete_pieces(descent->tables) - (fewer <= 2 ? fewer : 0),
                              PROOF_LEAST_PIECES);
    uint64_t bits = random_next(random);
    if (pieces < ENDING_PIECES)
        position.kings |= position_occupied(position) & (Squares)(bits & bits >> 32);
    descent->attacker = side_favoured(position, score + random_below(random, 121) - 60);
    pn_descend(descent, position);
}

// A few moves before the end of one of the book's lines.
static Position book_position(PnTrainer *trainer) {
    Random *random = &trainer->descent.random;
    for (;;) {
        const BookLine *line = book_line(
            trainer->book, (size_t)random_below(random, (int)book_line_count(trainer->book)));
        if (!line_can_be_proved(line))
            continue;
        const Node *node = tree_node(line->chart->tree, line->row->end);
        for (int back = random_below(random, 5); back > 0 && node->parent != NO_NODE; back--)
            node = tree_node(line->chart->tree, node->parent);
        return node->position;
    }
}

// A hasty game with a few random moves. It stops once one side is far ahead.
static bool play_game(PnTrainer *trainer, Error *error) {
    Random *random = &trainer->descent.random;
    bool from_book = random_fraction(random) < trainer->settings.book;
    Game game =
        game_start(RULES_POOL, from_book ? book_position(trainer) : rules_start(RULES_POOL));
    bool going = true;
    for (int ply = 0; going && ply < MOST_GAME_PLIES && game_result(&game) == RESULT_NONE &&
                      position_piece_count(game.position) > PROOF_LEAST_PIECES;
         ply++) {
        SearchResult result;
        MoveList moves;
        game_moves(&game, &moves);
        engine_search(trainer->engine, &game, &(SearchRequest){.nodes = PLAY_NODES}, &result);
        int pieces = position_piece_count(game.position);
        bool level = abs(result.score) < SCORE_MAN / 2;
        int odds = from_book && ply < 4 ? 1 : !level || pieces > 20 ? 6 : pieces < 12 ? 4 : 1;
        if (random_below(random, odds) == 0)
            descend_from(trainer, game.position, result.score);
        if (abs(result.score) > 3 * SCORE_MAN && random_below(random, 8) == 0)
            break;
        Move move = random_below(random, ply < 3 && !from_book ? 1 : 30) == 0
                        ? moves.moves[random_below(random, moves.count)]
                        : result.lines[0].moves[0];
        going = game_play(&game, move, error);
    }
    game_free(&game);
    return going;
}

static bool train_round(PnTrainer *trainer, int round, PnLoss *loss, Error *error) {
    PnDescent *descent = &trainer->descent;
    descent->pn_accumulator = (PnAccumulator){0};
    while (descent->sample_count < (size_t)(round + 1) * ROUND_SAMPLES)
        if (!play_game(trainer, error))
            return false;
    int kept = descent->sample_count < KEPT_SAMPLES ? (int)descent->sample_count : KEPT_SAMPLES;
    float rate = (float)(trainer->settings.rate * (1 - 0.98 * round / trainer->settings.rounds));
    for (int batch = 0; batch < ROUND_BATCHES; batch++) {
        const PnSample *samples[BATCH_SAMPLES];
        for (int i = 0; i < BATCH_SAMPLES; i++) {
            samples[i] = &trainer->samples[random_below(&descent->random, kept)];
            __builtin_prefetch(samples[i]);
            __builtin_prefetch(samples[i]->shares);
        }
        // A phase at a time, so that its weights stay in the cache.
        for (int phase = 0; phase < PN_PHASES; phase++)
            for (int i = 0; i < BATCH_SAMPLES; i++)
                if (samples[i]->inputs.phase == phase)
                    pn_model_learn(&trainer->model, samples[i], loss);
        pn_model_step(&trainer->model, rate);
    }
    pn_model_round(&trainer->model, &trainer->network);
    return true;
}

static bool save(const PnTrainer *trainer, Error *error) {
    Text bytes = {0};
    pn_network_format(&trainer->network, &bytes);
    bool saved = text_check(&bytes, error) &&
                 file_save(trainer->settings.out, bytes.data, bytes.length, error);
    text_free(&bytes);
    return saved;
}

static bool set_first_weights(PnTrainer *trainer, Error *error) {
    if (!trainer->settings.from) {
        pn_model_randomise(&trainer->model, &trainer->descent.random);
        pn_model_round(&trainer->model, &trainer->network);
        return true;
    }
    Text bytes = {0};
    bool loaded =
        file_load(trainer->settings.from, 2 * sizeof(PnNetwork), &bytes, error) &&
        pn_network_parse(&trainer->network, (const unsigned char *)bytes.data, bytes.length, error);
    pn_model_load(&trainer->model, &trainer->network);
    text_free(&bytes);
    return loaded;
}

static bool train(PnTrainer *trainer, Error *error) {
    PnLoss loss = {0};
    for (int round = 0; round < trainer->settings.rounds; round++) {
        if (!train_round(trainer, round, &loss, error))
            return false;
        if ((round + 1) % REPORT_ROUNDS != 0)
            continue;
        double count = (double)REPORT_ROUNDS * ROUND_BATCHES * BATCH_SAMPLES;
        printf("round %d: sizes %.3f doublings, chance %.4f, policy %.3f bits\n", round + 1,
               loss.size / count, loss.odds / count, loss.policy / count);
        fflush(stdout);
        loss = (PnLoss){0};
        if (!save(trainer, error))
            return false;
    }
    return save(trainer, error);
}

static bool run(PnTrainSettings settings, Tables *tables, Error *error) {
    static PnTrainer trainer;
    Network *network = network_built_in(error);
    trainer.settings = settings;
    trainer.descent = (PnDescent){.kernel = kernel_choose(),
                                  .network = network,
                                  .pn_network = &trainer.network,
                                  .tables = tables,
                                  .random = {(uint64_t)settings.seed},
                                  .samples = trainer.samples,
                                  .most_samples = KEPT_SAMPLES};
    trainer.book = network ? book_open_builtin(error) : NULL;
    trainer.engine =
        trainer.book ? engine_create((EngineOptions){1, .network = network}, error) : NULL;
    if (trainer.engine)
        accumulator_reset(&trainer.descent.accumulator, network, RULES_POOL);
    bool done = trainer.engine && set_first_weights(&trainer, error) && train(&trainer, error);
    engine_destroy(trainer.engine);
    book_close(trainer.book);
    network_destroy(network);
    return done;
}

int main(int count, char **words) {
    PnTrainSettings settings = {"pn.net", .rounds = 1000, .rate = 0.002, .seed = 1, .book = 0.35};
    const ToolOption options[] = {
        {"out", "the network to write, now and then and at the end", NULL, &settings.out},
        {"from", "a network to start from, in place of random weights", NULL, &settings.from},
        {"rounds", "of descents and learning", &settings.rounds, NULL},
        {"rate", "of learning, at first", &settings.rate, NULL},
        {"seed", "for the games and the first weights", &settings.seed, NULL},
        {"book", "the share of games that start near the end of a line of the book", &settings.book,
         NULL},
        {0}};
    if (tool_options_parse("spearhit_pn_train [OPTION VALUE]...", options, count, words) < 0)
        return 2;
    Error error;
    Text home = {0};
    Tables *tables = tables_open(
        (TablesOptions){RULES_POOL, folder_home(&home) ? home.data : NULL, .cache_megabytes = 1024},
        &error);
    bool done = tables && run(settings, tables, &error);
    tables_close(tables);
    text_free(&home);
    return tool_finish(done, &error);
}
