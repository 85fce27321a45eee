#include "endgame/table_file.h"

#include "base/bytes.h"
#include "base/compression.h"
#include "base/files.h"

#include <stdlib.h>
#include <string.h>

#define MAGIC "SPEARTBL"

enum { FORMAT_VERSION = 1, WORD = 8, MAX_FRAME_BYTES = BLOCK_SLOTS + 1024 };

// Offsets in the header. All before AT_WINS follows from what the file is meant to be.
enum {
    AT_VERSION = 8,
    AT_PART = 12,
    AT_MATERIAL = 16,
    AT_RULES = 20,
    AT_WINS = 52,
    AT_LOSSES = 60,
    AT_DRAWS = 68,
    AT_LONGEST_SLOT = 76,
    AT_LONGEST = 84,
    AT_DIRECTORY = 88, // for each block, where it ends and its checksum; then the head's checksum
    ENTRY_BYTES = 2 * WORD
};

struct TableFile {
    File *file;
    Text path;
    const Rules *rules;
    Material material;
    TablePart part;
    size_t blocks;
    unsigned char *head; // the header and the directory
    Tally tally;
};

static size_t head_bytes(const TableFile *file) {
    return AT_DIRECTORY + file->blocks * ENTRY_BYTES + WORD;
}

static unsigned char *entry_of(const TableFile *file, size_t block) {
    return file->head + AT_DIRECTORY + block * ENTRY_BYTES;
}

static uint64_t block_start(const TableFile *file, size_t block) {
    return block == 0 ? head_bytes(file) : bytes_load(entry_of(file, block - 1), WORD);
}

static void store_identity(const TableFile *file, unsigned char header[AT_WINS]) {
    memset(header, 0, AT_WINS);
    memcpy(header, MAGIC, sizeof MAGIC);
    bytes_store(header + AT_VERSION, 4, FORMAT_VERSION);
    bytes_store(header + AT_PART, 4, file->part);
    for (int side = MOVER; side <= WAITER; side++) {
        header[AT_MATERIAL + 2 * side] = file->material.men[side];
        header[AT_MATERIAL + 2 * side + 1] = file->material.kings[side];
    }
    strncpy((char *)header + AT_RULES, file->rules->name, AT_WINS - AT_RULES - 1);
}

static TableFile *prepare(const TableFolder *folder, Material material, TablePart part,
                          Error *error) {
    Layout layout = layout_of(material);
    TableFile *file = malloc(sizeof *file);
    if (file) {
        *file = (TableFile){.rules = folder->rules,
                            .material = material,
                            .part = part,
                            .blocks = layout_blocks(&layout)};
        file->head = calloc(head_bytes(file), 1);
        table_folder_add_path(folder, material, part, &file->path);
    }
    if (file && file->head && !file->path.failed)
        return file;
    table_file_close(file);
    error_out_of_memory(error);
    return NULL;
}

void table_file_close(TableFile *file) {
    if (!file)
        return;
    file_close(file->file);
    text_free(&file->path);
    free(file->head);
    free(file);
}

static void store_head(TableFile *file, const Tally *tally, const Text *frames) {
    store_identity(file, file->head);
    bytes_store(file->head + AT_WINS, WORD, tally->wins);
    bytes_store(file->head + AT_LOSSES, WORD, tally->losses);
    bytes_store(file->head + AT_DRAWS, WORD, tally->draws);
    bytes_store(file->head + AT_LONGEST_SLOT, WORD, tally->longest_slot);
    file->head[AT_LONGEST] = tally->longest;
    for (size_t block = 0; block < file->blocks; block++) {
        const Text *frame = &frames[block];
        bytes_store(entry_of(file, block), WORD, block_start(file, block) + frame->length);
        bytes_store(entry_of(file, block) + WORD, WORD, bytes_checksum(frame->data, frame->length));
    }
    bytes_store(entry_of(file, file->blocks), WORD,
                bytes_checksum(file->head, head_bytes(file) - WORD));
}

bool table_file_write(const TableFolder *folder, Material material, TablePart part,
                      const Tally *tally, const Text *frames, Error *error) {
    TableFile *file = prepare(folder, material, part, error);
    if (!file)
        return false;
    store_head(file, tally, frames);
    File *out = file_replace(file->path.data, error);
    bool written = out && file_write(out, file->head, head_bytes(file), error);
    for (size_t block = 0; written && block < file->blocks; block++)
        written = file_write(out, frames[block].data, frames[block].length, error);
    table_file_close(file);
    if (written)
        return file_commit(out, error);
    file_close(out);
    return false;
}

static bool refuse(const TableFile *file, const char *fault, Error *error) {
    const Material *material = &file->material;
    return error_set(error, ERROR_INPUT,
                     "%s %s; to make it again, run: spearhit endgame build --rules %s --material "
                     "%d,%d,%d,%d",
                     file->path.data, fault, file->rules->name, material->men[MOVER],
                     material->kings[MOVER], material->men[WAITER], material->kings[WAITER]);
}

// What is wrong with the head, of which the file gave `count` bytes, or NULL.
static const char *head_fault(const TableFile *file, size_t count) {
    unsigned char identity[AT_WINS];
    store_identity(file, identity);
    size_t same = 0;
    while (same < AT_WINS && same < count && identity[same] == file->head[same])
        same++;
    if (same == count)
        return "is cut off";
    if (same < AT_VERSION)
        return "is not a Spearhit table";
    if (same < AT_PART)
        return "is in the format of a newer Spearhit, which this one cannot read";
    if (same < AT_RULES)
        return "holds a different table than its name says";
    if (same < AT_WINS)
        return "was made for another rule set";
    if (count < head_bytes(file))
        return "is cut off";
    if (bytes_checksum(file->head, count - WORD) != bytes_load(file->head + count - WORD, WORD))
        return "is damaged in its header";
    uint64_t size = file_size(file->file);
    if (size != table_file_bytes(file))
        return size < table_file_bytes(file) ? "is cut off" : "has extra bytes at its end";
    return NULL;
}

static bool read_head(TableFile *file, Error *error) {
    if (!file_exists(file->path.data))
        return refuse(file, "is missing", error);
    file->file = file_open(file->path.data, error);
    if (!file->file)
        return false;
    uint64_t size = file_size(file->file);
    size_t count = size < head_bytes(file) ? (size_t)size : head_bytes(file);
    if (!file_read_at(file->file, 0, file->head, count, error))
        return false;
    const char *fault = head_fault(file, count);
    if (fault)
        return refuse(file, fault, error);
    file->tally = (Tally){.wins = bytes_load(file->head + AT_WINS, WORD),
                          .losses = bytes_load(file->head + AT_LOSSES, WORD),
                          .draws = bytes_load(file->head + AT_DRAWS, WORD),
                          .longest = file->head[AT_LONGEST],
                          .longest_slot = bytes_load(file->head + AT_LONGEST_SLOT, WORD)};
    return file->tally.longest_slot < layout_of(file->material).slots ||
           refuse(file, "is damaged in its header", error);
}

TableFile *table_file_open(const TableFolder *folder, Material material, TablePart part,
                           Error *error) {
    TableFile *file = prepare(folder, material, part, error);
    if (file && read_head(file, error))
        return file;
    table_file_close(file);
    return NULL;
}

const Tally *table_file_tally(const TableFile *file) {
    return &file->tally;
}

uint64_t table_file_bytes(const TableFile *file) {
    return block_start(file, file->blocks);
}

// Checks the block, and expands it unless `bytes` is NULL.
static bool read_block(const TableFile *file, size_t block, void *bytes, Error *error) {
    unsigned char frame[MAX_FRAME_BYTES];
    uint64_t start = block_start(file, block);
    uint64_t size = block_start(file, block + 1) - start;
    if (size > sizeof frame)
        return refuse(file, "is damaged in its header", error);
    if (!file_read_at(file->file, start, frame, (size_t)size, error))
        return false;
    return (bytes_checksum(frame, (size_t)size) == bytes_load(entry_of(file, block) + WORD, WORD) &&
            (!bytes || frame_expand(frame, (size_t)size, bytes, part_block_bytes(file->part)))) ||
           refuse(file, "is damaged", error);
}

bool table_file_read(const TableFile *file, size_t block, void *bytes, Error *error) {
    return read_block(file, block, bytes, error);
}

bool table_file_sound(const TableFolder *folder, Material material, TablePart part, Error *error) {
    TableFile *file = table_file_open(folder, material, part, error);
    bool sound = file;
    for (size_t block = 0; sound && block < file->blocks; block++)
        sound = read_block(file, block, NULL, error);
    table_file_close(file);
    return sound;
}
