// Evaluation alone: the vector kernels beside the portable one, which evaluation.cmake builds
// without auto-vectorising. All follow the same random games move by move.
#include "base/clock.h"
#include "engine/kernels/kernel.h"
#include "support/random_positions.h"

#include <stdio.h>

enum { POSITIONS = 20000, ROUNDS = 15 };

// Lowers `*best` to the seconds taken, and returns the sum of the scores.
static long time_kernel(const Kernel *kernel, const Network *network, const Position *positions,
                        double *best) {
    Accumulator accumulator;
    accumulator_reset(&accumulator, network, RULES_POOL);
    long sum = 0;
    double started = clock_seconds();
    for (int i = 0; i < POSITIONS; i++)
        sum += kernel->evaluate(network, &accumulator, &accumulator, positions[i]).score;
    double seconds = clock_seconds() - started;
    *best = seconds < *best ? seconds : *best;
    return sum;
}

int main(void) {
    static Position positions[POSITIONS];
    Random random = {1};
    for (int count = 0; count < POSITIONS;) {
        Game game = random_game(&random, RULES_POOL, 60);
        for (size_t ply = 0; ply < game.history.count && count < POSITIONS; ply++)
            positions[count++] = game.history.items[ply].position;
        game_free(&game);
    }
    Network *network = network_built_in(NULL);
    const Kernel *kernels[MAX_KERNELS];
    int count = network ? kernels_available(kernels) : 0;
    double seconds[MAX_KERNELS] = {1e9, 1e9, 1e9};
    long sums[MAX_KERNELS];
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < count; i++)
            sums[i] = time_kernel(kernels[i], network, positions, &seconds[i]);
    network_destroy(network);
    bool same = count > 0;
    for (int i = 0; i < count; i++) {
        printf("%-8s %5.0f ns an evaluation, %4.1f times the portable kernel's speed\n",
               kernels[i]->name, 1e9 * seconds[i] / POSITIONS, seconds[count - 1] / seconds[i]);
        same = same && sums[i] == sums[0];
    }
    puts(same ? "The scores are the same." : "The scores DIFFER.");
    return !same;
}
