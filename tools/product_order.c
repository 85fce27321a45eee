#include "product_order.h"

#include "engine/kernels/kernel.h"
#include "rules/movegen.h"

enum { GAMES = 2000, MOST_PLIES = 60 };

// Random games are as lopsided as the positions that a search meets.
static void count_uses(const Network *network, int *uses) {
    const Kernel *kernel = kernel_choose();
    int half = network->width / 2;
    Random random = {1};
    Accumulator accumulator;
    accumulator_reset(&accumulator, network, RULES_POOL);
    for (int game = 0; game < GAMES; game++) {
        Position position = rules_start(RULES_POOL);
        for (int ply = 0; ply < MOST_PLIES && position_can_move(position); ply++) {
            kernel->evaluate(network, &accumulator, &accumulator, position);
            for (int i = 0; i < 2 * half; i++) {
                const int16_t *sums = accumulator.sums + i / half * network->width + i % half;
                uses[i % half] += network_product(sums[0], sums[half]) > 0;
            }
            MoveList moves;
            moves_generate(RULES_POOL, position, &moves);
            position = position_after(position, moves.moves[random_below(&random, moves.count)]);
        }
    }
}

// Each half of the sums has a factor of a product, and each half of the products is one side's.
static void swap_products(Network *network, int first, int second) {
    int width = network->width;
    for (int half = 0; half < width; half += width / 2) {
        for (int input = 0; input < NETWORK_INPUTS; input++) {
            int16_t *row = network->inputs + input * width + half;
            int16_t kept = row[first];
            row[first] = row[second];
            row[second] = kept;
        }
        for (int i = 0; i < NETWORK_PHASES * NETWORK_UNITS; i++) {
            int8_t *weights = network->phases[i / NETWORK_UNITS].weights;
            int8_t *one = weights + network_weight_index(half + first, i % NETWORK_UNITS);
            int8_t *other = weights + network_weight_index(half + second, i % NETWORK_UNITS);
            int8_t kept = *one;
            *one = *other;
            *other = kept;
        }
    }
}

void network_sort_products(Network *network) {
    int uses[NETWORK_MAX_WIDTH / 2] = {0};
    count_uses(network, uses);
    for (int place = 0; place < network->width / 2; place++) {
        int most = place;
        for (int i = place; i < network->width / 2; i++)
            most = uses[i] > uses[most] ? i : most;
        swap_products(network, place, most);
        uses[most] = uses[place];
    }
}
