// Evaluation alone: the vector kernel beside the portable one, which evaluation.cmake builds
// without auto-vectorising. Both follow the same random games move by move.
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
        sum += kernel->evaluate(network, &accumulator, &accumulator, positions[i]);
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
    const Kernel *vector = kernel_vector();
    Network *network = network_built_in(NULL);
    if (!vector || !network) {
        fputs("This processor has no vector kernel.\n", stderr);
        return 1;
    }
    double vector_seconds = 1e9;
    double portable_seconds = 1e9;
    bool same = true;
    for (int round = 0; round < ROUNDS; round++)
        same &= time_kernel(vector, network, positions, &vector_seconds) ==
                time_kernel(kernel_portable(), network, positions, &portable_seconds);
    network_destroy(network);
    printf("%s %.0f ns, portable %.0f ns an evaluation: %.1f times as fast; the scores %s\n",
           vector->name, 1e9 * vector_seconds / POSITIONS, 1e9 * portable_seconds / POSITIONS,
           portable_seconds / vector_seconds, same ? "are the same" : "DIFFER");
    return !same;
}
