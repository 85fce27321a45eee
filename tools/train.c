// Fits a network to files of samples.
#include "base/files.h"
#include "model.h"
#include "product_order.h"
#include "tool_options.h"

#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 4096 };

typedef struct {
    const char *start;
    const char *out;
    double width;
    double patterns;
    double epochs;
    double rate;
    double seed;
} TrainSettings;

static bool is_sound(Sample sample) {
    return sample.rules < RULES_COUNT && !(sample.own & sample.other);
}

// A last sample that was cut off, as when self-play is killed, is left out.
static bool load_samples(const char *path, Samples *samples, Error *error) {
    File *file = file_open(path, error);
    if (!file)
        return false;
    size_t count = (size_t)file_size(file) / sizeof(Sample);
    bool loaded =
        (ARRAY_RESERVE(samples, samples->count + count + 1) || error_out_of_memory(error)) &&
        file_read_at(file, 0, samples->items + samples->count, count * sizeof(Sample), error);
    file_close(file);
    for (size_t i = 0; loaded && i < count; i++)
        if (!is_sound(samples->items[samples->count++]))
            return error_set(error, ERROR_INPUT, "%s: sample %zu is damaged", path, i + 1);
    return loaded;
}

static void shuffle(Samples *samples, Random *random) {
    for (size_t i = samples->count; i > 1; i--) {
        size_t other = (size_t)(random_next(random) % i);
        Sample sample = samples->items[other];
        samples->items[other] = samples->items[i - 1];
        samples->items[i - 1] = sample;
    }
}

// The rate falls in a straight line to nothing.
static void fit(Model *model, Samples *samples, const TrainSettings *settings) {
    Random random = {(uint64_t)settings->seed};
    size_t batches = samples->count / BATCH;
    int epochs = (int)settings->epochs;
    for (int epoch = 0; epoch < epochs && batches > 0; epoch++) {
        shuffle(samples, &random);
        double loss = 0;
        for (size_t batch = 0; batch < batches; batch++) {
            loss += model_learn(model, samples->items + batch * BATCH, BATCH);
            double done = (epoch + (double)batch / (double)batches) / epochs;
            model_step(model, (float)(settings->rate * (1 - done)));
        }
        printf("epoch %d: mean squared error %.6f\n", epoch + 1, loss / (double)(batches * BATCH));
        fflush(stdout);
    }
}

static bool save(const Network *network, const char *path, Error *error) {
    Text bytes = {0};
    network_format(network, &bytes);
    bool saved = text_check(&bytes, error) && file_save(path, bytes.data, bytes.length, error);
    text_free(&bytes);
    return saved;
}

static bool train(Samples *samples, const TrainSettings *settings, Error *error) {
    Network *network = settings->start
                           ? network_load(settings->start, error)
                           : network_create((int)settings->width, (int)settings->patterns, error);
    if (!network)
        return false;
    Model model;
    bool done = model_create(&model, network, error);
    if (done && samples->count > 0) {
        if (settings->start)
            model_convert(&model, network, false);
        else
            model_randomise(&model, (uint64_t)settings->seed);
        fit(&model, samples, settings);
        model_convert(&model, network, true);
    }
    network_sort_products(network);
    done = done && save(network, settings->out, error);
    model_free(&model);
    network_destroy(network);
    return done;
}

int main(int count, char **words) {
    TrainSettings settings = {
        .out = "new.net", .width = 128, .patterns = 18, .epochs = 4, .rate = 0.01, .seed = 1};
    const ToolOption options[] = {
        {"out", "the network to write", NULL, &settings.out},
        {"start", "a network to go on from", NULL, &settings.start},
        {"width", "of a new network", &settings.width, NULL},
        {"patterns", "a new network has 2 to this power of pattern rows", &settings.patterns, NULL},
        {"epochs", "passes over the samples", &settings.epochs, NULL},
        {"rate", "of learning, at first", &settings.rate, NULL},
        {"seed", "for the first weights and the order", &settings.seed, NULL},
        {0}};
    int first = tool_options_parse("spearhit_train [OPTION VALUE]... [SAMPLES]...\n"
                                   "With no samples, a new network counts material alone.",
                                   options, count, words);
    if (first < 0)
        return 2;
    Error error;
    Samples samples = {0};
    bool done = true;
    for (int i = first; done && i < count; i++)
        done = load_samples(words[i], &samples, &error);
    done = done && train(&samples, &settings, &error);
    free(samples.items);
    return tool_finish(done, &error);
}
