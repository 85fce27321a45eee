#include "endgame/schedule.h"

#include "base/files.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

static int most_kings(const MaterialList *classes) {
    int most = 0;
    for (int i = 0; i < classes->count; i++)
        most = max_int(most, material_side_pieces(classes->items[i], MOVER));
    return most;
}

// A little over the positions in the class's largest slice.
static double largest_slice(Material material) {
    double positions = (double)material_positions(material);
    for (int side = MOVER; side <= WAITER; side++)
        if (material.men[side])
            positions *= 1.15 * (1 - (double)binomials[MAN_SQUARES - 4][material.men[side]] /
                                         binomials[MAN_SQUARES][material.men[side]]);
    return positions;
}

// What one thread holds while it solves a slice: its matrices, the slice and its twin, and the few
// others that it is reading.
static double thread_bytes(const Rules *rules, Material material) {
    ClassRules class = class_rules(rules, material);
    double read = 0.25 + class.keeps[METRIC_DTC] + class.keeps[METRIC_DTM];
    bool one_slice = material_men(material) == 0 && material_lead(material) == 0;
    double bytes = (double)matrices_size(material) +
                   (one_slice ? 1 : 2) * largest_slice(material) * (read + 1.25);
    MaterialList all;
    materials_list(material_pieces(material), &all);
    for (int i = 0; i < all.count; i++)
        if (material_needs(material, all.items[i]))
            bytes += largest_slice(all.items[i]) * read;
    return bytes;
}

static double most_thread_bytes(const BuildSchedule *schedule, int first, int end) {
    double most = 0;
    for (int i = first; i < end; i++)
        most = fmax(most, thread_bytes(schedule->folder.rules, schedule->classes.items[i]));
    return most;
}

// What a rank takes besides its slices: the program, gaps in its heap, MPI, and the king sets.
static uint64_t overhead_bytes(const BuildSchedule *schedule) {
    int kings = most_kings(&schedule->classes);
    return (schedule->options.ranks ? 44U << 20 : 20U << 20) +
           3 * sizeof(Squares) * king_placings(kings) +
           SQUARE_COUNT * sizeof(uint32_t) * king_placings(max_int(kings - 1, 0));
}

uint64_t schedule_least_memory(const BuildSchedule *schedule) {
    return overhead_bytes(schedule) +
           (uint64_t)most_thread_bytes(schedule, 0, schedule->classes.count);
}

typedef struct {
    Material material;
    int slice;
} SliceJob;

typedef struct {
    BuildSchedule *schedule;
    SliceStore store;
    ThreadPool pool;
    ARRAY(SliceJob) jobs; // of the level under way; dealt to the ranks in turn
    StoredClass *writing;
    StoredSlice *lent;
} BuildRun;

// It falls as the leading man advances, and falls further when he is crowned.
static int side_level(int men, int leading_row) {
    return men ? MAN_ROWS * men - leading_row : 0;
}

static bool list_jobs(BuildRun *run, Material material, int level, Error *error) {
    int twin_order = material_key(material) - material_key(material_passed(material));
    for (int slice = 0; twin_order >= 0 && slice < SLICE_COUNT; slice++) {
        if (side_level(material.men[MOVER], slice % MAN_ROWS) +
                    side_level(material.men[WAITER], slice / MAN_ROWS) !=
                level ||
            (twin_order == 0 && slice > slice_passed(slice)))
            continue;
        const StoredClass *class = store_class(&run->store, material, error);
        if (!class)
            return false;
        if (index_slice_size(&class->index, slice) > 0 &&
            !ARRAY_PUSH(&run->jobs, (SliceJob){material, slice}))
            return error_out_of_memory(error);
    }
    return true;
}

static bool run_job(void *context, size_t number, int thread, Error *error) {
    BuildRun *run = context;
    const BuildSchedule *schedule = run->schedule;
    size_t ranks = (size_t)ranks_count(schedule->options.ranks);
    SliceJob job = run->jobs.items[number * ranks + (size_t)ranks_self(schedule->options.ranks)];
    // A rank's next job reads quite other slices, and these are in working files anyway.
    return slice_solve(&run->store, &run->pool, &schedule->options, job.material, job.slice, thread,
                       error) &&
           (ranks == 1 || store_evict_unpinned(&run->store, error));
}

static const uint8_t *lend_slice(void *context, int slice, Error *error) {
    BuildRun *run = context;
    store_unpin(&run->store, run->lent);
    run->lent = store_pin(&run->store, run->writing, slice, PART_ENCODED, error);
    return run->lent ? run->lent->data : NULL;
}

static bool add_up_class(BuildRun *run, Material material, Error *error) {
    TableTotals *totals = &run->schedule->totals[material_key(material)];
    *totals = (TableTotals){0};
    run->writing = store_class(&run->store, material, error);
    for (int slice = 0; run->writing && slice < SLICE_COUNT; slice++) {
        if (index_slice_size(&run->writing->index, slice) == 0)
            continue;
        const uint8_t *encoded = lend_slice(run, slice, error);
        if (!encoded)
            return false;
        TableTotals part;
        memcpy(&part, encoded, sizeof part);
        totals_add(totals, &part);
    }
    MaterialList all;
    materials_list(material_pieces(material), &all);
    for (int i = 0; i < all.count; i++) {
        const TableTotals *next = &run->schedule->totals[material_key(all.items[i])];
        if (material_leads_to(material, all.items[i]))
            totals_add(totals, &(TableTotals){.verdict_run = next->verdict_run,
                                              .plies_run = next->plies_run});
    }
    return run->writing;
}

static bool write_class(BuildRun *run, Material material, Error *error) {
    BuildSchedule *schedule = run->schedule;
    const TableFolder *folder = &schedule->folder;
    int key = material_key(material);
    Text path = table_folder_path(folder, material, TABLE_ENDING);
    bool written = add_up_class(run, material, error) && text_check(&path, error);
    File *file = written && !schedule->images ? file_replace(path.data, error) : NULL;
    written =
        written && (file || schedule->images) &&
        table_file_write(folder->rules, &run->writing->index, &schedule->totals[key], lend_slice,
                         run, file ? file_sink(file) : sink_to_text(&schedule->images[key]), error);
    text_free(&path);
    store_unpin(&run->store, run->lent);
    run->lent = NULL;
    if (written && file)
        return file_commit(file, error);
    file_close(file);
    return written;
}

static bool is_finished(Material material, int level) {
    return MAN_ROWS * material_men(material) <= level;
}

// Frees what none of the classes from `first` to `end` that are unfinished will read, nor any
// later.
static void drop_unneeded(BuildRun *run, int first, int end, int level) {
    const MaterialList *classes = &run->schedule->classes;
    MaterialList all;
    materials_list(material_pieces(classes->items[first]), &all);
    for (int i = 0; i < all.count; i++) {
        bool needed[PART_COUNT] = {false};
        for (int later = first; later < classes->count; later++) {
            Material reader = classes->items[later];
            if ((later < end && is_finished(reader, level)) ||
                !material_needs(reader, all.items[i]))
                continue;
            needed[METRIC_WDL] = needed[METRIC_DTC] = true;
            needed[METRIC_DTM] |= material_pieces(reader) <= TABLES_PLIES_PIECES;
            needed[PART_ENCODED] |= material_key(reader) == material_key(all.items[i]);
        }
        for (int part = 0; part < PART_COUNT; part++)
            if (!needed[part])
                store_drop(&run->store, all.items[i], part);
    }
}

static bool build_level(BuildRun *run, int first, int end, int level, Error *error) {
    const BuildSchedule *schedule = run->schedule;
    Ranks *ranks = schedule->options.ranks;
    const Material *classes = schedule->classes.items;
    bool done = true;
    run->jobs.count = 0;
    for (int i = first; done && i < end; i++)
        done = list_jobs(run, classes[i], level, error);
    done = done && pool_run(&run->pool, ranks_share(ranks, run->jobs.count), run_job, run, error);
    if (!ranks_agree(ranks, done, error))
        return false;
    if (level % MAN_ROWS != 0)
        return true;
    for (int i = first; done && i < end && ranks_self(ranks) == 0; i++)
        if (MAN_ROWS * material_men(classes[i]) == level)
            done = write_class(run, classes[i], error);
    if (!ranks_agree(ranks, done, error))
        return false;
    drop_unneeded(run, first, end, level);
    return true;
}

static bool have_same_sides(Material first, Material second) {
    return material_pieces(first) == material_pieces(second) &&
           material_lead(first) == material_lead(second);
}

bool schedule_run(BuildSchedule *schedule, Error *error) {
    const MaterialList *classes = &schedule->classes;
    BuildRun run = {.schedule = schedule};
    int kings = most_kings(classes);
    pool_start(&run.pool, schedule->options.tables.threads, schedule->options.tables.progress);
    run.pool.task = "Building endgame tables";
    run.pool.total = (double)materials_positions(classes) / ranks_count(schedule->options.ranks);
    int threads = run.pool.threads;
    bool built = ranks_agree(schedule->options.ranks,
                             store_start(&run.store, &schedule->folder, kings, error), error);
    run.store.spills = !schedule->images;
    run.store.limit = schedule->options.memory - overhead_bytes(schedule);
    for (int first = 0, end = 0; built && first < classes->count; first = end) {
        while (end < classes->count && have_same_sides(classes->items[first], classes->items[end]))
            end++;
        double room = (double)run.store.limit / most_thread_bytes(schedule, first, end);
        run.pool.threads = (int)fmax(1, fmin(threads, room));
        int last_level = MAN_ROWS * material_men(classes->items[end - 1]);
        for (int level = 0; built && level <= last_level; level++)
            built = build_level(&run, first, end, level, error);
    }
    pool_stop(&run.pool);
    store_free(&run.store);
    free(run.jobs.items);
    return built;
}
