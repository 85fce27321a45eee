// Writes different games of Pool as PDN, for bench/collection.py. As in real collections, most of
// them share their first moves, and there are more players and events as there are more games.
//
// Usage: bench_made_games COUNT
#include "base/number.h"
#include "notation/pdn.h"

#include <stdio.h>

enum { OPENING_PLIES = 10, MOST_PLIES = 90, GAMES_A_PLAYER = 50, GAMES_AN_EVENT = 100 };

static void set_tag(Tree *tree, const char *name, const char *format, int number) {
    char value[40];
    snprintf(value, sizeof value, format, number);
    tree_set_tag(tree, name, value);
}

static void play_moves(Tree *tree, Random *random) {
    for (int ply = 0, node = ROOT_NODE; node != NO_NODE; ply++) {
        MoveList legal;
        moves_generate(RULES_POOL, tree_node(tree, node)->position, &legal);
        if (!legal.count) {
            tree_set_result(tree, result_win_for(side_other(tree_node(tree, node)->position.turn)));
            return;
        }
        if (ply == MOST_PLIES)
            return;
        bool usual = ply < OPENING_PLIES && random_below(random, 2);
        node = tree_add_move(
            tree, node, legal.moves[usual ? legal.count / 2 : random_below(random, legal.count)]);
    }
}

int main(int count, char **words) {
    int64_t games;
    if (count != 2 || !number_parse_integer(words[1], &games) || games > INT32_MAX)
        return 2;
    Random random = {1};
    Text out = {0};
    for (int game = 0; game < games; game++) {
        Tree tree;
        if (!tree_start(&tree, RULES_POOL, rules_start(RULES_POOL), NULL))
            return 1;
        int players = (int)games / GAMES_A_PLAYER + 2, black = random_below(&random, players);
        set_tag(&tree, "Event", "Open %d", game / GAMES_AN_EVENT);
        set_tag(&tree, "Date", "%d.01.01", 1950 + random_below(&random, 70));
        set_tag(&tree, "Round", "%d", game % GAMES_AN_EVENT + 1);
        set_tag(&tree, "Black", "Player %d", black);
        set_tag(&tree, "White", "Player %d",
                (black + 1 + random_below(&random, players - 1)) % players);
        tree_set_result(&tree, (Result)(RESULT_BLACK + random_below(&random, 3)));
        play_moves(&tree, &random);
        text_truncate(&out, 0);
        pdn_write(&out, &tree);
        tree_free(&tree);
        if (out.failed || fputs(text_string(&out), stdout) < 0)
            return 1;
    }
    text_free(&out);
    return 0;
}
