// Ways to store the five-piece verdicts: with or without the positions that have a capture due, and
// as zstd frames or as run lengths that are probed where they lie.
#include "base/array.h"
#include "base/clock.h"
#include "endgame/build.h"
#include "endgame/table_file.h"

#include <stdio.h>
#include <string.h>

enum {
    PIECES = 5,
    SAMPLED = 8,      // one block in this many
    RUN_CODES = 85,   // for each of three verdicts
    SHORT_RUNS = 64,  // the other codes are for multiples of this
    RUN_SLOTS = 4096, // a probe scans from the last of these marks
    MARK_BYTES = 2,
    PROBES = 256
};

typedef struct {
    double bytes;
    double first_seconds; // to make a block ready to probe
    double probe_seconds;
    long blocks;
    long wrong;
} Cost;

static void fill_verdicts(const Shelf *shelf, const Sheet *sheet, size_t block, bool captures,
                          uint8_t verdicts[BLOCK_SLOTS]) {
    uint64_t first = (uint64_t)block * BLOCK_SLOTS;
    SlotWalk walk = slot_walk_start(&sheet->layout, &shelf->placings, first);
    Verdict last = VERDICT_DRAW;
    for (size_t i = 0; i < BLOCK_SLOTS; i++) {
        Position position;
        if (slot_walk_take(&walk, &position) &&
            (captures || !position_can_capture(position, BLACK)))
            last = outcome_verdict(sheet->outcomes[first + i]);
        verdicts[i] = (uint8_t)last;
    }
}

static void measure_frames(Compressor *compressor, const uint8_t *verdicts, Cost *cost) {
    uint8_t packed[BLOCK_SLOTS / 4] = {0};
    for (size_t i = 0; i < BLOCK_SLOTS; i++)
        packed[i / 4] |= (uint8_t)(verdicts[i] << (2 * (i % 4)));
    Text frame = {0};
    cost->wrong += !compressor_add_frame(compressor, packed, sizeof packed, &frame);
    memset(packed, 0, sizeof packed);
    double start = clock_seconds();
    cost->wrong += !frame_expand(frame.data, frame.length, packed, sizeof packed);
    double ready = clock_seconds();
    Random random = {(uint64_t)cost->blocks++};
    for (int probe = 0; probe < PROBES; probe++) {
        size_t slot = (size_t)random_below(&random, BLOCK_SLOTS);
        cost->wrong += verdicts_at(packed, slot) != verdicts[slot];
    }
    cost->probe_seconds += clock_seconds() - ready;
    cost->first_seconds += ready - start;
    cost->bytes += (double)frame.length;
    text_free(&frame);
}

static int run_length(int code) {
    return code < SHORT_RUNS ? code + 1 : SHORT_RUNS * (code - SHORT_RUNS + 2);
}

static void measure_runs(const uint8_t *verdicts, Cost *cost) {
    uint8_t runs[BLOCK_SLOTS];
    size_t marks[BLOCK_SLOTS / RUN_SLOTS];
    size_t count = 0;
    for (int slot = 0; slot < BLOCK_SLOTS;) {
        if (slot % RUN_SLOTS == 0)
            marks[slot / RUN_SLOTS] = count;
        int length = 1;
        while ((slot + length) % RUN_SLOTS && verdicts[slot + length] == verdicts[slot])
            length++;
        int code = RUN_CODES - 1;
        while (run_length(code) > length)
            code--;
        runs[count++] = (uint8_t)((verdicts[slot] - 1) * RUN_CODES + code);
        slot += run_length(code);
    }
    int lengths[256];
    for (int byte = 0; byte < 256; byte++)
        lengths[byte] = run_length(byte % RUN_CODES);
    double start = clock_seconds();
    Random random = {(uint64_t)cost->blocks++};
    for (int probe = 0; probe < PROBES; probe++) {
        int slot = random_below(&random, BLOCK_SLOTS);
        const uint8_t *run = runs + marks[slot / RUN_SLOTS];
        for (int left = slot % RUN_SLOTS; left >= lengths[*run]; run++)
            left -= lengths[*run];
        cost->wrong += *run / RUN_CODES + 1 != verdicts[slot];
    }
    cost->probe_seconds += clock_seconds() - start;
    size_t bytes = count + MARK_BYTES * COUNT_OF(marks);
    cost->bytes += (double)bytes;
}

static bool print_costs(const Cost costs[4], size_t blocks) {
    static const char *const names[] = {"zstd, no captures (ours)", "zstd, with captures",
                                        "runs, no captures", "runs, with captures"};
    printf("%-26s %6s %8s %15s %10s\n", "Five-piece verdicts", "MB", "to ours", "first read, us",
           "probe, ns");
    long wrong = 0;
    for (int i = 0; i < 4; i++) {
        double sampled = (double)costs[i].blocks;
        printf("%-26s %6.1f %8.2f %15.1f %10.1f\n", names[i],
               costs[i].bytes / sampled * (double)blocks / 1e6, costs[i].bytes / costs[0].bytes,
               costs[i].first_seconds / sampled * 1e6,
               costs[i].probe_seconds / sampled / PROBES * 1e9);
        wrong += costs[i].wrong;
    }
    if (wrong > 0)
        printf("%ld probes were wrong\n", wrong);
    return wrong == 0;
}

int main(void) {
    Shelf *shelf = tables_solve((TablesOptions){.rules = RULES_POOL}, PIECES, NULL);
    Compressor *compressor = compressor_create(COMPRESS_QUICKLY);
    MaterialList classes;
    materials_list(PIECES, &classes);
    Cost costs[4] = {0};
    size_t blocks = 0;
    for (int i = 0; shelf && compressor && i < classes.count; i++) {
        const Sheet *sheet = shelf_sheet(shelf, classes.items[i]);
        for (size_t block = 0; block < sheet->layout.slots / BLOCK_SLOTS; block++, blocks++)
            for (int captures = 0; blocks % SAMPLED == 0 && captures < 2; captures++) {
                uint8_t verdicts[BLOCK_SLOTS];
                fill_verdicts(shelf, sheet, block, captures, verdicts);
                measure_frames(compressor, verdicts, &costs[captures]);
                measure_runs(verdicts, &costs[2 + captures]);
            }
    }
    compressor_destroy(compressor);
    shelf_destroy(shelf);
    return blocks == 0 || !print_costs(costs, blocks);
}
