#include "rules/movegen.h"

uint64_t moves_perft(const Rules *rules, Position position, int depth) {
    if (depth <= 0)
        return 1;
    MoveList list;
    moves_generate(rules, position, &list);
    if (depth == 1)
        return (uint64_t)list.count;
    uint64_t leaves = 0;
    for (int i = 0; i < list.count; i++)
        leaves += moves_perft(rules, position_after(position, list.moves[i]), depth - 1);
    return leaves;
}
