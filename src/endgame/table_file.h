// One file of a class: a header, a directory, and compressed blocks. docs/endings.md has the
// format.
#pragma once

#include "endgame/table_folder.h"
#include "endgame/tally.h"

enum { BLOCK_SLOTS = 1 << 15 };

typedef struct TableFile TableFile;

// The size of a block before compression.
static inline size_t part_block_bytes(TablePart part) {
    return part == PART_VERDICTS ? BLOCK_SLOTS / 4 : BLOCK_SLOTS;
}

static inline size_t layout_blocks(const Layout *layout) {
    return (size_t)((layout->slots + BLOCK_SLOTS - 1) / BLOCK_SLOTS);
}

// The last block may be short.
static inline size_t layout_block_slots(const Layout *layout, size_t block) {
    uint64_t left = layout->slots - (uint64_t)block * BLOCK_SLOTS;
    return left < BLOCK_SLOTS ? (size_t)left : BLOCK_SLOTS;
}

// Replaces the file, whole or not at all. `frames` has one for each block.
bool table_file_write(const TableFolder *folder, Material material, TablePart part,
                      const Tally *tally, const Text *frames, Error *error);

// Refuses a file whose header or length is wrong, or that was made for anything else.
TableFile *table_file_open(const TableFolder *folder, Material material, TablePart part,
                           Error *error);
// `file` may be NULL.
void table_file_close(TableFile *file);
const Tally *table_file_tally(const TableFile *file);
uint64_t table_file_bytes(const TableFile *file);
// Fills `part_block_bytes`. Threads may share the file.
bool table_file_read(const TableFile *file, size_t block, void *bytes, Error *error);

// Whether the file opens and every block has its checksum.
bool table_file_sound(const TableFolder *folder, Material material, TablePart part, Error *error);
