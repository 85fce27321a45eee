#include "endgame/table_file.h"

#include "base/bytes.h"
#include "base/compression.h"
#include "base/files.h"
#include "endgame/distance_coder.h"
#include "endgame/outcome_vector.h"

#include <string.h>

#define MAGIC "SPEARTBL"

enum {
    FORMAT_VERSION = 2,
    WORD = 8,
    TOTALS_WORDS = sizeof(TableTotals) / WORD,
    OFFSET_BYTES = 5,
    CHECK_BYTES = 4,
    MIXED_MARK = 0, // starts a block of distances that is not zstd's
    MAX_BLOCK_BYTES = CHECK_BYTES + DISTANCE_BLOCK
};

// Offsets in the header. All before AT_TOTALS follows from what the file is meant to be.
enum {
    AT_VERSION = 8,
    AT_MATERIAL = 12,
    AT_RULES = 16,
    AT_TOTALS = 48,
    AT_CHECKSUM = AT_TOTALS + TOTALS_WORDS * WORD,
    HEADER_BYTES = AT_CHECKSUM + WORD
};

static void store_identity(const Rules *rules, Material material, uint8_t header[AT_TOTALS]) {
    memset(header, 0, AT_TOTALS);
    memcpy(header, MAGIC, sizeof MAGIC);
    bytes_store(header + AT_VERSION, 4, FORMAT_VERSION);
    for (int side = MOVER; side <= WAITER; side++) {
        header[AT_MATERIAL + 2 * side] = material.men[side];
        header[AT_MATERIAL + 2 * side + 1] = material.kings[side];
    }
    strncpy((char *)header + AT_RULES, rules->name, AT_TOTALS - AT_RULES - 1);
}

static BlockPlan plan_blocks(const ClassRules *class, const ClassIndex *index) {
    BlockPlan plan = {{0}};
    for (int part = 0; part < METRIC_COUNT * SLICE_COUNT; part++) {
        Metric metric = (Metric)(part / SLICE_COUNT);
        uint64_t size = class->keeps[metric] ? index_slice_size(index, part % SLICE_COUNT) : 0;
        plan.first[part + 1] =
            plan.first[part] + (uint32_t)((size + block_length(metric) - 1) / block_length(metric));
    }
    return plan;
}

static size_t plan_count(const BlockPlan *plan, Metric metric, int slice) {
    return plan_entry(plan, metric, slice + 1) - plan_entry(plan, metric, slice);
}

// It takes in what the block is, so that one read from the wrong place or file fails it.
static uint32_t block_check(const Rules *rules, Material material, uint64_t entry,
                            const void *bytes, size_t count) {
    uint8_t identity[AT_TOTALS];
    store_identity(rules, material, identity);
    return (uint32_t)(bytes_checksum(bytes, count) + bytes_checksum(identity, AT_TOTALS) + entry);
}

// Of the block that starts at this place in the slice.
static size_t block_positions(const ClassIndex *index, Metric metric, int slice, uint64_t first) {
    uint64_t left = index_slice_size(index, slice) - first;
    return left < block_length(metric) ? (size_t)left : block_length(metric);
}

void totals_add(TableTotals *totals, const TableTotals *later) {
    if (later->longest > totals->longest) {
        totals->longest = later->longest;
        totals->longest_position = later->longest_position;
    }
    totals->wins += later->wins;
    totals->losses += later->losses;
    totals->draws += later->draws;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        totals->bytes[metric] += later->bytes[metric];
    if (later->verdict_run > totals->verdict_run)
        totals->verdict_run = later->verdict_run;
    if (later->plies_run > totals->plies_run)
        totals->plies_run = later->plies_run;
}

// Whether any of them is a win that takes more plies.
ALWAYS_INLINE bool wins_later(const Outcome *outcomes, size_t count, int plies) {
    uint8_t least = UINT8_MAX;
    for (size_t i = 0; i < count; i++) {
        uint8_t won = (uint8_t)(outcomes[i] - OUTCOME_DRAW - 1);
        least = won < least ? won : least;
    }
    return least < OUTCOME_WON - OUTCOME_DRAW - 1 - plies;
}

void totals_count(const uint8_t *verdicts, const Outcome *outcomes, uint64_t first, uint64_t count,
                  TableTotals *totals) {
    for (uint64_t i = 0; i < count; i += 4) {
        unsigned four = verdicts[i / 4];
        totals->wins += (uint64_t)squares_count(four & four >> 1 & 0x55);
        totals->draws += (uint64_t)squares_count(~four & four >> 1 & 0x55);
    }
    totals->losses = count - totals->wins - totals->draws;
    int longest = 0;
    for (uint64_t i = 0; i < count; i++)
        if (i % 256 == 0 && i + 256 <= count && !wins_later(outcomes + i, 256, longest)) {
            i += 255;
        } else if (wins_later(outcomes + i, 1, longest) &&
                   verdicts_at(verdicts, i) == VERDICT_WIN) {
            longest = outcome_distance(outcomes[i]);
            totals->longest_position = first + i;
        }
    totals->longest = (uint64_t)longest;
}

static void add_number(Text *out, size_t size, uint64_t number) {
    uint8_t bytes[WORD];
    bytes_store(bytes, size, number);
    text_add_bytes(out, bytes, size);
}

static DistanceBlock distance_block(const ClassRules *class, const ClassIndex *index, Metric metric,
                                    int slice, uint64_t first) {
    return (DistanceBlock){index_walk_start(index, index->first_position[slice] + first),
                           block_positions(index, metric, slice, first),
                           .keeps_draws = class->thirteen && metric == METRIC_DTM};
}

static bool is_guided(const ClassRules *class, Metric metric) {
    return metric == METRIC_DTZ && class->keeps[METRIC_DTM];
}

// A distance that means nothing repeats the one before it, since runs cost almost nothing.
static void list_distances(const Outcome *outcomes, const bool *stored, size_t count,
                           bool keeps_draws, uint8_t *distances) {
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        OutcomeVector vector = vector_load_some(outcomes + i, count - i);
        OutcomeVector meant =
            keeps_draws ? ~(OutcomeVector){0} : (OutcomeVector)(vector != OUTCOME_DRAW);
        meant &= -vector_load((const Outcome *)stored + i);
        vector_store(distances + i, vector_distance(vector) | ~meant);
    }
    uint8_t last = 1;
    for (size_t i = 0; i < count; i++)
        distances[i] = last = distances[i] == UINT8_MAX ? last : distances[i];
}

// A block that would not shrink is left as it is.
static void add_distances(DistanceBlock block, uint8_t *const values[METRIC_COUNT], uint64_t first,
                          Metric metric, bool guided, const bool *stored, bool smallest,
                          Text *out) {
    uint8_t distances[DISTANCE_BLOCK];
    list_distances(values[metric] + first, stored, block.count, block.keeps_draws, distances);
    size_t start = out->length;
    if (smallest) {
        uint8_t verdicts[DISTANCE_BLOCK / 4] = {0};
        uint8_t guides[DISTANCE_BLOCK];
        for (size_t i = 0; i < block.count; i++)
            verdicts_put(verdicts, i,
                         stored[i] ? verdicts_at(values[METRIC_WDL], first + i) : VERDICT_UNKNOWN);
        if (guided)
            list_distances(values[METRIC_DTM] + first, stored, block.count, false, guides);
        block.verdicts = verdicts;
        block.guides = guided ? guides : NULL;
        text_add_char(out, MIXED_MARK);
        distances_encode(block, distances, out);
    } else {
        frame_compress(distances, block.count, out);
    }
    if (out->length == start || out->length - start >= block.count) {
        text_truncate(out, start);
        text_add_bytes(out, distances, block.count);
    }
}

bool table_encode_slice(const Rules *rules, const ClassIndex *index, int slice,
                        uint8_t *const values[METRIC_COUNT], TableTotals totals, bool smallest,
                        Text *out) {
    ClassRules class = class_rules(rules, index->material);
    BlockPlan plan = plan_blocks(&class, index);
    uint64_t size = index_slice_size(index, slice);
    totals_count(values[METRIC_WDL], values[class.keeps[METRIC_DTM] ? METRIC_DTM : METRIC_DTZ],
                 index->first_position[slice], size, &totals);
    Text sizes[METRIC_COUNT] = {0};
    Text data[METRIC_COUNT] = {0};
    bool stored[DISTANCE_BLOCK] = {false};
    // A block of distances follows the last of the blocks of verdicts that say which are stored.
    for (uint64_t place = 0; place < size; place += VERDICT_BLOCK)
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            uint64_t first = place - place % block_length(metric);
            size_t count = block_positions(index, metric, slice, first);
            if (!class.keeps[metric] || first + count > place + VERDICT_BLOCK)
                continue;
            Text *text = &data[metric];
            size_t start = text->length;
            if (metric == METRIC_WDL)
                verdicts_encode(index_walk_start(index, index->first_position[slice] + first),
                                values[metric] + first / 4, count, stored + first % DISTANCE_BLOCK,
                                text);
            else
                add_distances(distance_block(&class, index, metric, slice, first), values, first,
                              metric, is_guided(&class, metric), stored, smallest, text);
            uint64_t entry = plan_entry(&plan, metric, slice) + first / block_length(metric);
            add_number(text, CHECK_BYTES,
                       block_check(rules, index->material, entry, text_string(text) + start,
                                   text->length - start));
            add_number(&sizes[metric], OFFSET_BYTES, text->length - start);
            totals.bytes[metric] += text->length - start + OFFSET_BYTES;
        }
    text_add_bytes(out, &totals, sizeof totals);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        for (int part = 0; part < 2; part++) {
            Text *text = part ? &data[metric] : &sizes[metric];
            text_add_bytes(out, text_string(text), text->length);
            out->failed |= text->failed;
            text_free(text);
        }
    return !out->failed;
}

static void add_header(const Rules *rules, Material material, const TableTotals *totals,
                       Text *out) {
    uint8_t header[HEADER_BYTES];
    uint64_t words[TOTALS_WORDS];
    store_identity(rules, material, header);
    memcpy(words, totals, sizeof words);
    for (size_t i = 0; i < TOTALS_WORDS; i++)
        bytes_store(header + AT_TOTALS + i * WORD, WORD, words[i]);
    bytes_store(header + AT_CHECKSUM, WORD, bytes_checksum(header, AT_CHECKSUM));
    text_add_bytes(out, header, sizeof header);
}

// Finds one metric's part of an encoded slice: the blocks' sizes, and then the blocks.
static const uint8_t *find_part(const uint8_t *encoded, Metric metric, size_t *bytes) {
    TableTotals totals;
    memcpy(&totals, encoded, sizeof totals);
    encoded += sizeof totals;
    for (Metric earlier = 0; earlier < metric; earlier++)
        encoded += totals.bytes[earlier];
    *bytes = (size_t)totals.bytes[metric];
    return encoded;
}

bool table_file_write(const Rules *rules, const ClassIndex *index, const TableTotals *totals,
                      EncodedSlices *slices, void *context, Sink sink, Error *error) {
    ClassRules class = class_rules(rules, index->material);
    BlockPlan plan = plan_blocks(&class, index);
    uint64_t offset = HEADER_BYTES + (plan_entry(&plan, METRIC_COUNT, 0) + 1ULL) * OFFSET_BYTES;
    Text head = {0};
    add_header(rules, index->material, totals, &head);
    add_number(&head, OFFSET_BYTES, offset);
    bool written = true;
    // The first round gathers the directory, and the second writes the blocks.
    for (int round = 0; written && round < 2; round++) {
        for (int part = 0; written && part < METRIC_COUNT * SLICE_COUNT; part++) {
            Metric metric = (Metric)(part / SLICE_COUNT);
            size_t listed = plan_count(&plan, metric, part % SLICE_COUNT) * OFFSET_BYTES;
            if (listed == 0)
                continue;
            size_t bytes;
            const uint8_t *encoded = slices(context, part % SLICE_COUNT, error);
            const uint8_t *sizes = encoded ? find_part(encoded, metric, &bytes) : NULL;
            written = sizes && (round == 0 ||
                                sink.write(sink.context, sizes + listed, bytes - listed, error));
            for (size_t at = 0; written && round == 0 && at < listed; at += OFFSET_BYTES)
                add_number(&head, OFFSET_BYTES, offset += bytes_load(sizes + at, OFFSET_BYTES));
        }
        written = written && text_check(&head, error) && sink_drain(&sink, &head, error);
    }
    text_free(&head);
    return written;
}

static bool refuse(const TableFile *file, const char *fault, Error *error) {
    const Material *material = &file->index.material;
    return error_set(error, ERROR_INPUT,
                     "%s %s; to make it again, run: spearhit endgame build --rules %s --material "
                     "%d,%d,%d,%d",
                     file->path.data, fault, file->rules->name, material->men[MOVER],
                     material->kings[MOVER], material->men[WAITER], material->kings[WAITER]);
}

// The file, for the length of one read.
typedef struct {
    const TableFile *table;
    File *file; // NULL for an image
    uint64_t size;
} TableHandle;

static bool handle_open(TableHandle *handle, const TableFile *table, Error *error) {
    File *file = table->image ? NULL : file_open(table->path.data, error);
    *handle = (TableHandle){table, file,
                            file           ? file_size(file)
                            : table->image ? table->image->length
                                           : 0};
    return file || table->image ||
           (!file_exists(table->path.data) && refuse(table, "is missing", error));
}

static bool handle_read(const TableHandle *handle, uint64_t offset, void *bytes, size_t count,
                        Error *error) {
    if (offset + count > handle->size)
        return refuse(handle->table, "is damaged", error);
    if (handle->file)
        return file_read_at(handle->file, offset, bytes, count, error);
    memcpy(bytes, handle->table->image->data + offset, count);
    return true;
}

// What is wrong with a file of this size that starts so, or NULL. Fills in the totals.
static const char *header_fault(TableFile *file, const uint8_t *header, uint64_t size) {
    uint8_t identity[AT_TOTALS];
    store_identity(file->rules, file->index.material, identity);
    size_t same = 0;
    while (same < AT_TOTALS && same < size && identity[same] == header[same])
        same++;
    if (same < size && same < AT_TOTALS)
        return same < AT_VERSION ? "is not a Spearhit table"
               : same < AT_MATERIAL
                   ? "is in the format of a newer Spearhit, which this one cannot read"
               : same < AT_RULES ? "holds a different table than its name says"
                                 : "was made for another rule set";
    if (size < HEADER_BYTES)
        return "is cut off";
    uint64_t words[TOTALS_WORDS];
    for (size_t i = 0; i < TOTALS_WORDS; i++)
        words[i] = bytes_load(header + AT_TOTALS + i * WORD, WORD);
    memcpy(&file->totals, words, sizeof words);
    if (bytes_checksum(header, AT_CHECKSUM) != bytes_load(header + AT_CHECKSUM, WORD) ||
        file->totals.longest_position >= file->index.first_position[SLICE_COUNT])
        return "is damaged in its header";
    uint64_t expected = HEADER_BYTES + OFFSET_BYTES;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        expected += file->totals.bytes[metric];
    return size < expected ? "is cut off" : size > expected ? "has extra bytes at its end" : NULL;
}

bool table_file_open(TableFile *file, const TableFolder *folder, Material material,
                     const Text *image, Error *error) {
    *file = (TableFile){.rules = folder->rules,
                        .path = table_folder_path(folder, material, TABLE_ENDING),
                        .image = image,
                        .class = class_rules(folder->rules, material)};
    if (!index_make(&file->index, material) || file->path.failed)
        return error_out_of_memory(error);
    file->plan = plan_blocks(&file->class, &file->index);
    uint8_t header[HEADER_BYTES];
    TableHandle handle;
    bool read = handle_open(&handle, file, error) &&
                handle_read(&handle, 0, header,
                            handle.size < HEADER_BYTES ? (size_t)handle.size : HEADER_BYTES, error);
    file_close(handle.file);
    const char *fault = read ? header_fault(file, header, handle.size) : NULL;
    return fault ? refuse(file, fault, error) : read;
}

void table_file_close(TableFile *file) {
    text_free(&file->path);
    index_free(&file->index);
}

// Reads and checks the block with this place in the directory. `*size` leaves out its checksum.
static bool read_block(const TableHandle *handle, uint64_t entry, uint8_t bytes[MAX_BLOCK_BYTES],
                       size_t *size, Error *error) {
    const TableFile *file = handle->table;
    uint8_t offsets[2 * OFFSET_BYTES];
    if (!handle_read(handle, HEADER_BYTES + entry * OFFSET_BYTES, offsets, sizeof offsets, error))
        return false;
    uint64_t start = bytes_load(offsets, OFFSET_BYTES);
    uint64_t length = bytes_load(offsets + OFFSET_BYTES, OFFSET_BYTES) - start;
    if (length < CHECK_BYTES || length > MAX_BLOCK_BYTES)
        return refuse(file, "is damaged", error);
    *size = (size_t)length - CHECK_BYTES;
    return handle_read(handle, start, bytes, (size_t)length, error) &&
           (block_check(file->rules, file->index.material, entry, bytes, *size) ==
                bytes_load(bytes + *size, CHECK_BYTES) ||
            refuse(file, "is damaged", error));
}

static bool unmix_distances(const TableFile *file, Metric metric, int slice, uint64_t first,
                            const uint8_t *bytes, size_t size, uint8_t *distances, Error *error) {
    uint8_t verdicts[DISTANCE_BLOCK / 4];
    uint8_t guides[DISTANCE_BLOCK];
    DistanceBlock block = distance_block(&file->class, &file->index, metric, slice, first);
    block.verdicts = verdicts;
    block.guides = is_guided(&file->class, metric) ? guides : NULL;
    bool read = !block.guides || table_file_read(file, METRIC_DTM, slice, first, guides, error);
    for (size_t at = 0; read && at < block.count; at += VERDICT_BLOCK)
        read = table_file_read(file, METRIC_WDL, slice, first + at, verdicts + at / 4, error);
    return read && (distances_decode(block, bytes, size, distances) || error_out_of_memory(error));
}

bool table_file_read(const TableFile *file, Metric metric, int slice, uint64_t place,
                     uint8_t *values, Error *error) {
    const ClassIndex *index = &file->index;
    uint64_t entry = plan_entry(&file->plan, metric, slice) + place / block_length(metric);
    uint8_t bytes[MAX_BLOCK_BYTES];
    size_t size;
    TableHandle handle;
    bool read =
        handle_open(&handle, file, error) && read_block(&handle, entry, bytes, &size, error);
    file_close(handle.file);
    if (!read)
        return false;
    place -= place % block_length(metric);
    size_t count = block_positions(index, metric, slice, place);
    if (metric == METRIC_WDL)
        verdicts_decode(index_walk_start(index, index->first_position[slice] + place), bytes, size,
                        count, values);
    else if (size == count)
        memcpy(values, bytes, count);
    else if (size > 0 && bytes[0] == MIXED_MARK)
        return unmix_distances(file, metric, slice, place, bytes + 1, size - 1, values, error);
    else if (!frame_expand(bytes, size, values, count))
        return refuse(file, "is damaged", error);
    return true;
}

bool table_file_sound(const TableFolder *folder, Material material, TableTotals *totals,
                      Error *error) {
    TableFile file;
    TableHandle handle = {0};
    bool sound =
        table_file_open(&file, folder, material, NULL, error) && handle_open(&handle, &file, error);
    uint64_t entries = plan_entry(&file.plan, METRIC_COUNT, 0);
    for (uint64_t entry = 0; sound && entry < entries; entry++) {
        uint8_t bytes[MAX_BLOCK_BYTES];
        size_t size;
        sound = read_block(&handle, entry, bytes, &size, error);
    }
    if (totals)
        *totals = file.totals;
    file_close(handle.file);
    table_file_close(&file);
    return sound;
}
