#include "base/files.h"
#include "base/number.h"
#include "endgame/build.h"
#include "endgame/lookup.h"

#include <assert.h>

// A 32-bit system, such as a browser, pays for memory whether or not it is touched.
enum { DEFAULT_CACHE_MEGABYTES = sizeof(size_t) < 8 ? 10 : 320 };

struct Tables {
    TableFolder folder;
    int pieces;
    int complete_pieces;
    int even_pieces;
    MaterialSet held;
    uint8_t origins[MATERIAL_KEYS]; // each a FileOrigin
    Text *images; // by material key: the basic tables, if this process had to make them
    _Atomic(OpenTable *) open[MATERIAL_KEYS];
    atomic_bool damaged[MATERIAL_KEYS];
    BlockCache verdicts;
    BlockCache distances;
    Error advice;

    Lock *lock;    // guards the rest, and the opening of classes
    Error damage;  // the first that was met
    Error trouble; // why the last read failed, if that may pass
};

// No lock is needed: each file appears whole, and any other process writes the same bytes. If the
// folder cannot be written, they are made again next time.
static void save_images(Tables *tables, const MaterialList *basic) {
    bool saved = folder_make(tables->folder.path.data, &tables->advice);
    for (int i = 0; saved && i < basic->count; i++) {
        int key = material_key(basic->items[i]);
        Text path = table_folder_path(&tables->folder, basic->items[i], TABLE_ENDING);
        saved = tables->held.has[key] || (text_check(&path, &tables->advice) &&
                                          file_save(path.data, tables->images[key].data,
                                                    tables->images[key].length, &tables->advice));
        text_free(&path);
    }
    if (!saved)
        error_prefix(&tables->advice, "the basic tables will be made again next time");
}

static bool make_basic_tables(Tables *tables, TablesOptions options, Error *error) {
    MaterialList basic;
    materials_list(TABLES_BASIC_PIECES, &basic);
    bool whole = true;
    for (int i = 0; i < basic.count; i++)
        whole = whole && tables->held.has[material_key(basic.items[i])];
    if (whole)
        return true;
    tables->images = calloc(MATERIAL_KEYS, sizeof *tables->images);
    if (!(tables->images || error_out_of_memory(error)) ||
        !tables_build_images(options, tables->images, error))
        return false;
    if (options.home)
        save_images(tables, &basic);
    for (int i = 0; i < basic.count; i++)
        tables->held.has[material_key(basic.items[i])] = true;
    return true;
}

// Returns a little over the positions in all the blocks.
static uint64_t survey_classes(Tables *tables) {
    MaterialList all;
    materials_list(TABLES_MAX_PIECES, &all);
    MaterialSet old;
    table_folder_list(&tables->folder, OLD_VERDICTS_ENDING, &old);
    tables->complete_pieces = tables->even_pieces = TABLES_MAX_PIECES;
    uint64_t positions = 0;
    for (int i = 0; i < all.count; i++) {
        Material material = all.items[i];
        if (tables_hold(tables, material)) {
            Text path = table_folder_path(&tables->folder, material, TABLE_ENDING);
            FileOrigin origin = file_origin(text_string(&path));
            text_free(&path);
            tables->origins[material_key(material)] = (uint8_t)origin;
            tables->pieces = material_pieces(material);
            positions += material_positions(material) + (uint64_t)SLICE_COUNT * DISTANCE_BLOCK;
            if (origin != ORIGIN_REMOTE)
                continue;
        }
        tables->complete_pieces = min_int(tables->complete_pieces, material_pieces(material) - 1);
        int larger = (material_pieces(material) + material_lead(material)) / 2;
        tables->even_pieces =
            min_int(tables->even_pieces, max_int(material_pieces(material), 2 * larger - 1) - 1);
        if (old.has[material_key(material)])
            error_set(&tables->advice, ERROR_INPUT,
                      "your larger endgame tables are in an old format that ignores the limits on "
                      "moves, and are not used; to convert them, run: spearhit endgame build "
                      "--rules %s",
                      tables->folder.rules->name);
    }
    return positions;
}

static bool fill(Tables *tables, TablesOptions options, Error *error) {
    if (!table_folder_find(&tables->folder, options.home, options.rules, error))
        return false;
    table_folder_list(&tables->folder, TABLE_ENDING, &tables->held);
    if (!make_basic_tables(tables, options, error))
        return false;
    uint64_t positions = survey_classes(tables);
    int megabytes = options.cache_megabytes > 0 ? options.cache_megabytes : DEFAULT_CACHE_MEGABYTES;
    // Searches read verdicts, so those get as much of four fifths of the room as they can use.
    uint64_t room = (uint64_t)megabytes << 20;
    tables->lock = lock_create();
    return (tables->lock &&
            block_cache_make(&tables->verdicts, VERDICT_BLOCK / 4, room / 5 * 4,
                             positions / VERDICT_BLOCK) &&
            block_cache_make(&tables->distances, DISTANCE_BLOCK,
                             room - tables->verdicts.places * (VERDICT_BLOCK / 4),
                             positions / DISTANCE_BLOCK * (METRIC_COUNT - 1))) ||
           error_out_of_memory(error);
}

Tables *tables_open(TablesOptions options, Error *error) {
    Tables *tables = calloc(1, sizeof *tables);
    if (tables ? fill(tables, options, error) : error_out_of_memory(error))
        return tables;
    tables_close(tables);
    return NULL;
}

static void close_table(OpenTable *table) {
    if (!table)
        return;
    table_file_close(&table->file);
    free((void *)table->tickets);
    free(table);
}

void tables_close(Tables *tables) {
    if (!tables)
        return;
    for (int key = 0; key < MATERIAL_KEYS; key++) {
        close_table(tables->open[key]);
        if (tables->images)
            text_free(&tables->images[key]);
    }
    free(tables->images);
    block_cache_free(&tables->verdicts);
    block_cache_free(&tables->distances);
    lock_destroy(tables->lock);
    table_folder_free(&tables->folder);
    free(tables);
}

const Rules *tables_rules(const Tables *tables) {
    return tables->folder.rules;
}

int tables_pieces(const Tables *tables) {
    return tables->pieces;
}

int tables_complete_pieces(const Tables *tables) {
    return tables->complete_pieces;
}

int tables_even_pieces(const Tables *tables) {
    return tables->even_pieces;
}

const char *tables_advice(const Tables *tables) {
    return tables->advice.kind == ERROR_NONE ? NULL : tables->advice.message;
}

bool tables_hold(const Tables *tables, Material material) {
    return tables->held.has[material_key(material)];
}

bool tables_must_fetch(const Tables *tables, Position position) {
    return position_piece_count(position) <= tables->pieces && position.pieces[BLACK] &&
           position.pieces[WHITE] &&
           tables->origins[material_key(placement_material(placement_of(position)))] ==
               ORIGIN_REMOTE;
}

// The lock must be held. `fault` is NULL after a read that worked. A damaged class is not tried
// again, but one that the system could not read is.
static void note_read(Tables *tables, Material material, const Error *fault) {
    bool damaged = fault && fault->kind == ERROR_INPUT;
    if (damaged)
        tables->damaged[material_key(material)] = true;
    // The user can do nothing about a host's file, and the next copy of it may be sound.
    if (tables->origins[material_key(material)] != ORIGIN_OWN) {
        if (damaged)
            table_folder_remove(&tables->folder, material, TABLE_ENDING);
        return;
    }
    if (damaged && tables->damage.kind == ERROR_NONE)
        tables->damage = *fault;
    if (fault && !damaged)
        tables->trouble = *fault;
    else
        tables->trouble.kind = ERROR_NONE;
}

bool tables_check(Tables *tables, Error *error) {
    lock_acquire(tables->lock);
    const Error *fault = tables->damage.kind != ERROR_NONE ? &tables->damage : &tables->trouble;
    bool sound = fault->kind == ERROR_NONE;
    if (!sound && error)
        *error = *fault;
    lock_release(tables->lock);
    return sound;
}

static bool open_file(const Tables *tables, Material material, TableFile *file, Error *error) {
    const Text *image = tables->images ? &tables->images[material_key(material)] : NULL;
    return table_file_open(file, &tables->folder, material, image && image->data ? image : NULL,
                           error);
}

__attribute__((noinline)) static OpenTable *open_table(Tables *tables, Material material) {
    int key = material_key(material);
    if (!tables->held.has[key] || tables->damaged[key])
        return NULL;
    lock_acquire(tables->lock);
    if (!tables->open[key]) {
        Error fault;
        OpenTable *table = calloc(1, sizeof *table);
        bool opened =
            table ? open_file(tables, material, &table->file, &fault) : error_out_of_memory(&fault);
        if (opened)
            table->tickets =
                calloc(plan_entry(&table->file.plan, METRIC_COUNT, 0), sizeof(BlockTicket));
        opened = opened && (table->tickets || error_out_of_memory(&fault));
        note_read(tables, material, opened ? NULL : &fault);
        if (opened)
            tables->open[key] = table;
        else
            close_table(table);
    }
    lock_release(tables->lock);
    return tables->open[key];
}

ALWAYS_INLINE bool find_entry(Tables *tables, Position position, bool may_fetch,
                              TableEntry *entry) {
    Placement placement = placement_of(position);
    Squares mover_men = placement.sets[MOVER_MEN];
    Squares waiter_men = placement.sets[WAITER_MEN];
    // A man that stands uncrowned in the king row has no number.
    if (position_piece_count(position) > tables->pieces || (mover_men | waiter_men) >> MAN_SQUARES)
        return false;
    Material material = placement_material(placement);
    if (!may_fetch && tables->origins[material_key(material)] == ORIGIN_REMOTE)
        return false;
    OpenTable *table =
        atomic_load_explicit(&tables->open[material_key(material)], memory_order_acquire);
    if (!table && !(table = open_table(tables, material)))
        return false;
    const ClassIndex *index = &table->file.index;
    *entry = (TableEntry){table, slice_of(mover_men, waiter_men),
                          index_subslice(index, mover_men, waiter_men) +
                              placement_in_subslice(placement, index->columns)};
    return true;
}

bool tables_find(Tables *tables, Position position, TableEntry *entry) {
    return find_entry(tables, position, true, entry);
}

bool tables_find_at_hand(Tables *tables, Position position, TableEntry *entry) {
    return find_entry(tables, position, false, entry);
}

__attribute__((noinline)) static bool fetch_byte(Tables *tables, const TableEntry *entry,
                                                 Metric metric, BlockTicket *ticket, size_t offset,
                                                 uint8_t *byte) {
    const TableFile *file = &entry->table->file;
    if (tables->damaged[material_key(file->index.material)])
        return false;
    uint8_t values[DISTANCE_BLOCK];
    Error fault;
    memset(values, 0, metric == METRIC_WDL ? VERDICT_BLOCK / 4 : DISTANCE_BLOCK);
    bool read = table_file_read(file, metric, entry->slice, entry->place, values, &fault);
    lock_acquire(tables->lock);
    note_read(tables, file->index.material, read ? NULL : &fault);
    lock_release(tables->lock);
    if (read)
        block_cache_add(metric == METRIC_WDL ? &tables->verdicts : &tables->distances, ticket,
                        values);
    *byte = values[offset];
    return read;
}

ALWAYS_INLINE bool read_byte(Tables *tables, const TableEntry *entry, Metric metric,
                             uint8_t *byte) {
    const OpenTable *table = entry->table;
    BlockTicket *ticket = &table->tickets[plan_entry(&table->file.plan, metric, entry->slice) +
                                          entry->place / block_length(metric)];
    size_t offset = (size_t)(entry->place % block_length(metric)) / (metric == METRIC_WDL ? 4 : 1);
    return block_cache_read(metric == METRIC_WDL ? &tables->verdicts : &tables->distances, ticket,
                            offset, byte) ||
           fetch_byte(tables, entry, metric, ticket, offset, byte);
}

Verdict entry_verdict(Tables *tables, const TableEntry *entry) {
    uint8_t byte;
    return read_byte(tables, entry, METRIC_WDL, &byte) ? verdicts_at(&byte, entry->place % 4)
                                                       : VERDICT_UNKNOWN;
}

int entry_distance(Tables *tables, const TableEntry *entry, Metric metric) {
    uint8_t byte;
    assert(metric != METRIC_WDL && entry->table->file.class.keeps[metric]);
    return read_byte(tables, entry, metric, &byte) ? byte & 0x7F : NO_PLIES;
}

bool tables_totals(Tables *tables, Material material, TableTotals *totals, Position *longest,
                   Error *error) {
    TableFile file;
    bool opened = open_file(tables, material, &file, error);
    *totals = file.totals;
    if (opened)
        *longest = placement_position(index_placement(&file.index, totals->longest_position));
    table_file_close(&file);
    return opened;
}
