#include "engine/network.h"

#include "base/bytes.h"
#include "base/embedded.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/version.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFolder embedded_network;

// The file: this name, the version and the width in four bytes each, the weights, and a checksum.
static const char file_name[8] = "SPEARNET";
enum { VERSION = 2, HEADER_SIZE = 16, CHECKSUM_SIZE = 8, MAX_FILE_SIZE = 64 << 20 };

// Version 1 has a single output and no patterns, which version 2 puts last.
static size_t size_before_patterns(int version, size_t width) {
    size_t outputs = version == 1 ? 1 : NETWORK_OUTPUTS;
    size_t phase =
        width * NETWORK_UNITS + sizeof(int32_t) * (NETWORK_UNITS + outputs * (NETWORK_UNITS + 1));
    return HEADER_SIZE + sizeof(int16_t) * NETWORK_INPUTS * width + NETWORK_PHASES * phase;
}

static size_t patterns_size(int bits) {
    return sizeof(PatternRow) << bits;
}

Network *network_create(int width, int pattern_bits, Error *error) {
    if (width <= 0 || width > NETWORK_MAX_WIDTH || width % NETWORK_WIDTH_STEP != 0) {
        error_set(error, ERROR_INPUT, "a network's width must be a multiple of %d, up to %d",
                  NETWORK_WIDTH_STEP, NETWORK_MAX_WIDTH);
        return NULL;
    }
    if (pattern_bits < 1 || pattern_bits > NETWORK_MAX_PATTERN_BITS) {
        error_set(error, ERROR_INPUT, "a network's patterns must have from 1 to %d bits",
                  NETWORK_MAX_PATTERN_BITS);
        return NULL;
    }
    Network *network = memory_allocate_large(sizeof *network + patterns_size(pattern_bits));
    if (!network) {
        error_out_of_memory(error);
        return NULL;
    }
    network->width = width;
    network->pattern_bits = pattern_bits;
    memset(network->patterns, PATTERN_ROW_OF_ZEROS & UINT8_MAX, patterns_size(pattern_bits));
    return network;
}

void network_destroy(Network *network) {
    if (network)
        memory_free_large(network, sizeof *network + patterns_size(network->pattern_bits));
}

static int32_t take(const unsigned char **next, size_t size) {
    *next += size;
    return (int32_t)(uint32_t)bytes_load(*next - size, size);
}

// False if a weight could overflow a sum.
static bool take_phase(NetworkPhase *phase, int width, int outputs, const unsigned char **next) {
    const int32_t max_bias = 1 << 28;
    bool sound = true;
    for (int i = 0; i < width * NETWORK_UNITS; i++)
        phase->weights[i] = (int8_t)take(next, 1);
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        phase->biases[unit] = take(next, 4);
        sound = sound && llabs(phase->biases[unit]) <= max_bias;
        for (int i = 0; i < outputs; i++) {
            int32_t weight = take(next, 4);
            phase->outputs[i][unit] = (int16_t)weight;
            sound = sound && llabs(weight) <= NETWORK_OUTPUT_MAX;
        }
    }
    for (int i = 0; i < outputs; i++) {
        phase->output_biases[i] = take(next, 4);
        sound = sound && llabs(phase->output_biases[i]) <= max_bias;
    }
    return sound;
}

// Gives the scores of version 1's single output, with a risk and a hope that suit most positions.
static void migrate_phase(NetworkPhase *phase) {
    const int32_t usual_spread = 5 * NETWORK_DOUBLING << NETWORK_OUTPUT_SHIFT;
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        phase->outputs[OUTPUT_LOSING][unit] = (int16_t)-phase->outputs[OUTPUT_WINNING][unit];
    phase->output_biases[OUTPUT_LOSING] = -phase->output_biases[OUTPUT_WINNING];
    phase->output_biases[OUTPUT_RISK] = phase->output_biases[OUTPUT_HOPE] = usual_spread;
}

static bool take_weights(Network *network, int version, const unsigned char *next) {
    for (int i = 0; i < NETWORK_INPUTS * network->width; i++)
        network->inputs[i] = (int16_t)take(&next, 2);
    for (NetworkPhase *phase = network->phases; phase < network->phases + NETWORK_PHASES; phase++) {
        if (!take_phase(phase, network->width, version == 1 ? 1 : NETWORK_OUTPUTS, &next))
            return false;
        if (version == 1)
            migrate_phase(phase);
    }
    for (size_t row = 0; version > 1 && row < (size_t)1 << network->pattern_bits; row++)
        network->patterns[row] = (PatternRow)take(&next, 4);
    return true;
}

// The number of pattern bits, which the file's size gives, or 0 if no number fits.
static int pattern_bits_of(int version, size_t width, size_t size) {
    size_t others = size_before_patterns(version, width) + CHECKSUM_SIZE;
    if (version == 1)
        return size == others;
    int bits = NETWORK_MAX_PATTERN_BITS;
    while (bits > 0 && size != others + patterns_size(bits))
        bits--;
    return bits;
}

static Network *create_for_file(const unsigned char *bytes, size_t size, Error *error) {
    if (size < HEADER_SIZE || memcmp(bytes, file_name, sizeof file_name) != 0) {
        error_set(error, ERROR_INPUT, "not a Spearhit network");
        return NULL;
    }
    int64_t version = (int64_t)bytes_load(bytes + 8, 4);
    if (!version_check("network", version, VERSION, error))
        return NULL;
    size_t width = (size_t)bytes_load(bytes + 12, 4);
    int bits = width <= NETWORK_MAX_WIDTH ? pattern_bits_of((int)version, width, size) : 0;
    if (bits && bytes_load(bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE) ==
                    bytes_checksum(bytes, size - CHECKSUM_SIZE))
        return network_create((int)width, bits, error);
    error_set(error, ERROR_INPUT, "the network is damaged or cut off");
    return NULL;
}

Network *network_parse(const unsigned char *bytes, size_t size, Error *error) {
    Network *network = create_for_file(bytes, size, error);
    if (!network || take_weights(network, (int)bytes_load(bytes + 8, 4), bytes + HEADER_SIZE))
        return network;
    network_destroy(network);
    error_set(error, ERROR_INPUT, "the network has a weight that is out of range");
    return NULL;
}

Network *network_built_in(Error *error) {
    // In a browser it comes with the tables, so that the board need not wait for it.
    const EmbeddedFile *file = embedded_find(&embedded_network, "spearhit.net");
    return file ? network_parse(file->bytes, file->size, error)
                : network_load("./spearhit.net", error);
}

Network *network_load(const char *path, Error *error) {
    Text bytes = {0};
    Network *network = NULL;
    if (file_load(path, MAX_FILE_SIZE, &bytes, error)) {
        network = network_parse((const unsigned char *)bytes.data, bytes.length, error);
        if (!network)
            error_prefix(error, "%s", path);
    }
    text_free(&bytes);
    return network;
}

static void put(Text *out, size_t size, int64_t value) {
    unsigned char bytes[8];
    bytes_store(bytes, size, (uint64_t)value);
    text_add_bytes(out, bytes, size);
}

void network_format(const Network *network, Text *out) {
    size_t start = out->length;
    text_add_bytes(out, file_name, sizeof file_name);
    put(out, 4, VERSION);
    put(out, 4, network->width);
    for (int i = 0; i < NETWORK_INPUTS * network->width; i++)
        put(out, 2, network->inputs[i]);
    for (int i = 0; i < NETWORK_PHASES; i++) {
        const NetworkPhase *phase = &network->phases[i];
        text_add_bytes(out, phase->weights, (size_t)network->width * NETWORK_UNITS);
        for (int unit = 0; unit < NETWORK_UNITS; unit++) {
            put(out, 4, phase->biases[unit]);
            for (int k = 0; k < NETWORK_OUTPUTS; k++)
                put(out, 4, phase->outputs[k][unit]);
        }
        for (int k = 0; k < NETWORK_OUTPUTS; k++)
            put(out, 4, phase->output_biases[k]);
    }
    for (size_t row = 0; row < (size_t)1 << network->pattern_bits; row++)
        put(out, 4, network->patterns[row]);
    put(out, CHECKSUM_SIZE, (int64_t)bytes_checksum(text_string(out) + start, out->length - start));
}
