#include "selfplay_game.h"

#include "base/number.h"

#include <stdlib.h>

enum {
    MOST_OPENING_PLIES = 12,
    MOST_BRANCH_PLIES = 3,
    POSITIONS_A_BRANCH = 7,
    MOST_PLIES = 150,
    MOST_KING_PLIES = 8,
    TABLE_PLIES = 6,
    // Beyond these a game has little more to teach.
    OPEN_SCORE = 120,
    DECIDED_SCORE = 220,
    MOST_DECIDED_PLIES = 3,
    LEVEL_SCORE = 3,
    LEVEL_PIECES = 12,
    MOST_LEVEL_PLIES = 7
};

typedef struct {
    Position position;
    float share; // for the side to move, by its own search or the tables
    float trust; // in what followed: none for an exact value, and all for a forced move
    bool is_forced;
} SelfplayPly;

typedef struct {
    int count;
    SelfplayPly plies[MOST_PLIES + 1];
    int open_count;
    Position open[MOST_PLIES]; // undecided, so worth a branch
} SelfplayLine;

static float verdict_share(Verdict verdict) {
    return 0.5F * (float)(verdict - VERDICT_LOSS);
}

static Verdict exact_verdict(const SelfplayGame *setup, Position position) {
    if (!position_can_move(position))
        return VERDICT_LOSS;
    if (position_piece_count(position) > setup->pieces)
        return VERDICT_UNKNOWN;
    return tables_verdict(setup->tables, position, counts_start(setup->rules, position),
                          setup->rules->king_moves_limit);
}

// Most pitches just lose a man, so they are chosen less often.
static Position after_random_moves(const Rules *rules, Position position, int plies,
                                   Random *random) {
    for (; plies > 0 && position_can_move(position); plies--) {
        MoveList list;
        moves_generate(rules, position, &list);
        Position after = position_after(position, list.moves[random_below(random, list.count)]);
        if (position_can_capture(after, after.turn))
            after = position_after(position, list.moves[random_below(random, list.count)]);
        position = after;
    }
    return position;
}

static bool add_sample(Samples *samples, const Rules *rules, Position position, float label) {
    return !position_can_step(position) || position_can_capture(position, position.turn) ||
           ARRAY_PUSH(samples, sample_of(rules, position, label));
}

// The tables label positions for nothing. Moves that keep the value are chosen more often.
static bool walk_in_tables(const SelfplayGame *setup, Position position, Random *random,
                           Samples *samples) {
    Verdict verdict = exact_verdict(setup, position);
    int parity = random_below(random, 2);
    for (int ply = 0; ply < TABLE_PLIES && position_piece_count(position) >= 4; ply++) {
        Verdict kept = verdict_opposite(verdict);
        Position before = position;
        for (int tries = 0; tries < 3 && (tries == 0 || verdict != kept); tries++) {
            position = after_random_moves(setup->rules, before, 1, random);
            verdict = exact_verdict(setup, position);
        }
        if (verdict != VERDICT_UNKNOWN && ply % 2 == parity &&
            !add_sample(samples, setup->rules, position, verdict_share(verdict)))
            return false;
    }
    return true;
}

static void play(const SelfplayGame *setup, Game *game, SelfplayLine *line) {
    int decided = 0;
    int level = 0;
    while (line->count < MOST_PLIES) {
        Position position = game->position;
        SelfplayPly *ply = &line->plies[line->count++];
        MoveList list;
        game_moves(game, &list);
        Verdict verdict = list.count > 0 ? exact_verdict(setup, position)
                                         : result_verdict(game_result(game), position.turn);
        *ply = (SelfplayPly){position, verdict_share(verdict),
                             .is_forced = verdict == VERDICT_UNKNOWN && list.count == 1};
        ply->trust = ply->is_forced;
        if (verdict != VERDICT_UNKNOWN)
            return;
        Move move = list.moves[0];
        if (list.count > 1) {
            SearchResult result;
            SearchRequest request = {.nodes = decided ? (setup->nodes + 1) / 2 : setup->nodes};
            engine_search(setup->engine, game, &request, &result);
            move = result.lines[0].moves[0];
            ply->share = expected_share((float)clamp_int(result.score, -3000, 3000));
            ply->trust = result.verdict == VERDICT_UNKNOWN ? setup->lambda : 0;
            int size = abs(result.score);
            decided = size > DECIDED_SCORE ? decided + 1 : 0;
            bool is_level = size <= LEVEL_SCORE && position_piece_count(position) <= LEVEL_PIECES;
            level = is_level ? level + 1 : 0;
            if (size < OPEN_SCORE && !is_level && !position_can_capture(position, position.turn))
                line->open[line->open_count++] = position;
            if (decided > MOST_DECIDED_PLIES || level > MOST_LEVEL_PLIES ||
                game->counts.king_plies > MOST_KING_PLIES)
                return;
        }
        if (!game_play(game, move, NULL))
            return;
    }
}

// TD(lambda): labels run backwards from the end, each a blend of the position's score and the next
// label.
static bool add_line(const SelfplayGame *setup, Position start, Random *random, SelfplayLine *line,
                     Samples *samples) {
    Game game = game_start(setup->rules, start);
    line->count = line->open_count = 0;
    play(setup, &game, line);
    game_free(&game);
    while (line->count > 0 && line->plies[line->count - 1].is_forced)
        line->count--;
    float label = 0;
    for (int i = line->count - 1; i >= 0; i--) {
        const SelfplayPly *ply = &line->plies[i];
        float trust = i == line->count - 1 ? 0 : ply->trust;
        label = (1 - trust) * ply->share + trust * (1 - label);
        if (!add_sample(samples, setup->rules, ply->position, label))
            return false;
    }
    return position_piece_count(game.position) > setup->pieces ||
           walk_in_tables(setup, game.position, random, samples);
}

// Random moves show the network the bad positions that a search meets. They are made in branches,
// so that no label is cut off from how its game went on.
bool selfplay_game(const SelfplayGame *setup, Random *random, Samples *samples) {
    const Rules *rules = setup->rules;
    int plies = 2 + random_below(random, MOST_OPENING_PLIES - 1);
    SelfplayLine trunk, branch;
    bool added = add_line(setup, after_random_moves(rules, rules_start(rules), plies, random),
                          random, &trunk, samples);
    for (int i = 0; added && i < trunk.open_count / POSITIONS_A_BRANCH; i++) {
        Position fork = trunk.open[random_below(random, trunk.open_count)];
        plies = 1 + random_below(random, MOST_BRANCH_PLIES);
        added = add_line(setup, after_random_moves(rules, fork, plies, random), random, &branch,
                         samples);
    }
    return added;
}
