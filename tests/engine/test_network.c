#include "engine/kernels/kernel.h"
#include "support/random_positions.h"
#include "support/testing.h"

#include <string.h>

static int packed(StaticEvaluation evaluation) {
    return (evaluation.score * 256 + evaluation.risk) * 256 + evaluation.hope;
}

static int fresh_score(const Kernel *kernel, const Network *network, const Rules *rules,
                       Position position) {
    Accumulator accumulator;
    accumulator_reset(&accumulator, network, rules);
    return packed(kernel->evaluate(network, &accumulator, &accumulator, position));
}

// Every weight anywhere in its range, so that sums wrap and anything that can saturate does.
static Network *wild_network(Random *random, int width, int input_limit) {
    Network *network = network_create(width, 10, NULL);
    for (int row = 0; row < 1 << network->pattern_bits; row++)
        network->patterns[row] = (PatternRow)random_next(random);
    for (int i = 0; i < NETWORK_INPUTS * width; i++)
        network->inputs[i] = (int16_t)(random_below(random, 2 * input_limit) - input_limit);
    for (NetworkPhase *phase = network->phases; phase < network->phases + NETWORK_PHASES; phase++) {
        for (int i = 0; i < width * NETWORK_UNITS; i++)
            phase->weights[i] = (int8_t)random_next(random);
        for (int i = 0; i < NETWORK_OUTPUTS; i++) {
            // Small weights keep a risk or a hope inside its range, where a difference shows.
            int most = i < OUTPUT_RISK ? NETWORK_OUTPUT_MAX : 100;
            for (int unit = 0; unit < NETWORK_UNITS; unit++)
                phase->outputs[i][unit] = (int16_t)(random_below(random, 2 * most) - most);
            phase->output_biases[i] = random_below(random, 200 << NETWORK_OUTPUT_SHIFT);
        }
    }
    return network;
}

static void assert_matches_portable(const Kernel *kernel, const Network *network, Random *random) {
    for (int set = 0; set < RULES_COUNT; set++) {
        Accumulator running[2];
        accumulator_reset(&running[0], network, &rules_all[set]);
        for (int i = 0; i < 100; i++) {
            int black = random_below(random, 17);
            Position position =
                random_position(random, black, random_below(random, 17), 10 * (i % 3));
            int plain = fresh_score(&(Kernel){"scalar", evaluate_portable}, network,
                                    &rules_all[set], position);
            assert_int_equal(
                packed(kernel->evaluate(network, &running[i % 2], &running[!(i % 2)], position)),
                plain);
            assert_int_equal(
                fresh_score(kernel, network, &rules_all[set], position_reversed(position)), plain);
        }
    }
}

static void assert_kernels_agree(Network *network, Random *random) {
    const Kernel *kernels[MAX_KERNELS];
    for (int i = kernels_available(kernels); i-- > 0;)
        assert_matches_portable(kernels[i], network, random);
    network_destroy(network);
}

static void kernels_updates_and_colours_give_one_score(void **state) {
    (void)state;
    Random random = {1};
    assert_kernels_agree(network_built_in(NULL), &random);
    assert_kernels_agree(wild_network(&random, NETWORK_WIDTH_STEP, 100), &random);
    assert_kernels_agree(wild_network(&random, NETWORK_MAX_WIDTH, INT16_MAX), &random);
}

static void a_file_is_read_back_and_damage_is_refused(void **state) {
    (void)state;
    Random random = {2};
    Network *network = wild_network(&random, 2 * NETWORK_WIDTH_STEP, 500);
    Text file = {0};
    network_format(network, &file);
    unsigned char *bytes = (unsigned char *)file.data;
    Network *copy = network_parse(bytes, file.length, NULL);
    assert_memory_equal(copy->inputs, network->inputs, sizeof network->inputs);
    assert_memory_equal(copy->phases, network->phases, sizeof network->phases);
    assert_int_equal(copy->pattern_bits, network->pattern_bits);
    assert_memory_equal(copy->patterns, network->patterns,
                        sizeof(PatternRow) << copy->pattern_bits);

    Error error;
    assert_null(network_parse(bytes, file.length - 1, &error));
    assert_non_null(strstr(error.message, "cut off"));
    for (size_t at = 0; at < file.length; at += at < 20 ? 1 : 997) {
        bytes[at] ^= 4;
        assert_null(network_parse(bytes, file.length, &error));
        bytes[at] ^= 4;
    }
    text_free(&file);
    network_destroy(copy);
    network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_updates_and_colours_give_one_score),
        cmocka_unit_test(a_file_is_read_back_and_damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
