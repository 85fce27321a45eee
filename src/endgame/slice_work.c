#include "endgame/slice_work.h"

#include "base/memory.h"
#include "base/number.h"

#include <string.h>

enum { RELEASE_POSITIONS = 1 << 18 }; // how often a thread lets go of the slices that it has read

enum { RUN_SUBSLICES = 256 };

typedef struct {
    SliceReader reader;
    KingMatrix pair[2];
    uint8_t *memory;
    uint64_t unreleased;
} SliceWorkspace;

static SliceWorkspace *workspace_create(SliceStore *store, Material material, Error *error) {
    uint8_t *memory = store_allocate(store, matrices_size(material), error);
    SliceWorkspace *space = memory ? calloc(1, sizeof *space) : NULL;
    if (!space) {
        if (memory)
            error_out_of_memory(error);
        store_release(store, memory, matrices_size(material));
        return NULL;
    }
    space->memory = memory;
    space->reader.store = store;
    space->reader.material = material;
    matrices_start(space->pair, &space->reader, memory);
    return space;
}

// False if `space` is NULL, or any of its reads failed.
static bool workspace_end(SliceWorkspace *space, Error *error) {
    if (!space)
        return false;
    bool read = reader_release(&space->reader, error);
    store_release(space->reader.store, space->memory, matrices_size(space->reader.material));
    free(space);
    return read;
}

// Returns whether to go on.
static bool workspace_advance(SliceWorkspace *space, uint64_t positions) {
    space->unreleased += positions;
    if (space->unreleased < RELEASE_POSITIONS)
        return !space->reader.failed;
    space->unreleased = 0;
    return reader_release(&space->reader, NULL);
}

// Files leave out the positions with a capture due. `verdicts` is NULL when those are being loaded.
static bool add_captures(SliceStore *store, const TableFile *file, int slice, Metric metric,
                         const uint8_t *verdicts, uint8_t *values, Error *error) {
    const ClassIndex *index = &file->index;
    SliceWorkspace *space = workspace_create(store, index->material, error);
    uint64_t size = index->subslice_size;
    Metric source = !verdicts              ? file->class.keeps[METRIC_DTC] ? METRIC_DTC : METRIC_WDL
                    : metric == METRIC_DTZ ? METRIC_WDL
                                           : metric;
    int limit = source == METRIC_DTC ? file->class.ending_plies : FAR_DISTANCE;
    for (uint64_t first = 0;
         space && first < index_slice_size(index, slice) && workspace_advance(space, size);
         first += size) {
        Placement men = index_placement(index, index->first_position[slice] + first);
        const KingMatrix *matrix = &space->pair[MOVER];
        matrices_place_men(space->pair, men.sets[MOVER_MEN], men.sets[WAITER_MEN]);
        matrix_find_exits(matrix, source, false);
        matrix_pack(matrix, matrix->exits);
        for (uint64_t i = 0; i < size; i++) {
            Outcome outcome = matrix->exits[i];
            if (!verdicts)
                verdicts_put(values, first + i, outcome_verdict(outcome_within(outcome, limit)));
            else if (outcome != OUTCOME_NONE)
                values[first + i] = outcome_as_kept(outcome, verdicts_at(verdicts, first + i));
        }
    }
    return workspace_end(space, error);
}

// Reads what the file holds. With `verdicts`, those are distances, and they become outcomes.
static bool read_slice(const TableFile *file, int slice, Metric metric, const uint8_t *verdicts,
                       uint8_t *values, Error *error) {
    uint64_t size = index_slice_size(&file->index, slice);
    for (uint64_t first = 0; first < size; first += block_length(metric))
        if (!table_file_read(file, metric, slice, first, values + (verdicts ? first : first / 4),
                             error))
            return false;
    for (uint64_t i = 0; verdicts && i < size; i++)
        values[i] = outcome_of(verdicts_at(verdicts, i), min_int(values[i], FAR_DISTANCE));
    return true;
}

static bool slice_load(SliceStore *store, Material material, int slice, Metric metric,
                       uint8_t *values, Error *error) {
    TableFile file;
    bool loaded = table_file_open(&file, store->folder, material, NULL, error);
    StoredSlice *verdicts = NULL;
    if (loaded && metric != METRIC_WDL) {
        verdicts = store_pin(store, store_class(store, material, NULL), slice, METRIC_WDL, error);
        loaded = verdicts;
    }
    const uint8_t *known = verdicts ? verdicts->data : NULL;
    loaded = loaded && read_slice(&file, slice, metric, known, values, error) &&
             add_captures(store, &file, slice, metric, known, values, error);
    store_unpin(store, verdicts);
    table_file_close(&file);
    return loaded;
}

bool store_start(SliceStore *store, const TableFolder *folder, int kings, Error *error) {
    *store = (SliceStore){.folder = folder, .load = slice_load, .lock = lock_create()};
    return king_sets_make(&store->sets, kings, error) &&
           (store->lock || error_out_of_memory(error));
}

uint64_t store_default_memory(void) {
    return machine_memory_bytes() ? machine_memory_bytes() / 2 : UINT64_MAX;
}

// One of the two slices that are solved together.
typedef struct {
    StoredClass *class;
    int slice;
    ClassRules rules;
    StoredSlice *parts[METRIC_COUNT];
    uint8_t *values[METRIC_COUNT];
    uint8_t verdicts[OUTCOME_WON + 1]; // that each outcome makes, by the metric that decides
    uint64_t first;                    // of the subslice under way
} SliceUnderWay;

typedef struct {
    SliceAudit *audit; // if set, the values are read and checked, not solved
    SliceWorkspace *space;
    SliceUnderWay sides[2];
    size_t subslice_size;
    TableTotals totals; // only the runs
} SliceSolver;

static void keep_values(SliceSolver *solver, int side, Metric metric) {
    const KingMatrix *matrix = &solver->space->pair[side];
    const SliceUnderWay *slice = &solver->sides[side];
    matrix_pack(matrix, matrix->values);
    memcpy(slice->values[metric] + slice->first, matrix->values, solver->subslice_size);
}

static void note_run(uint64_t *longest, int plies) {
    *longest = (uint64_t)plies > *longest ? (uint64_t)plies : *longest;
}

// DTC and DTM count on past a man's step, so they need the limit on kings' steps applied as they
// are solved. A DTZ past that limit is simply a draw.
static void solve_metric(SliceSolver *solver, Metric metric) {
    const KingMatrix *pair = solver->space->pair;
    const ClassRules *class = &solver->sides[MOVER].rules;
    int run = matrices_solve(pair);
    if (metric == METRIC_DTM)
        note_run(&solver->totals.plies_run, run);
    if (metric != METRIC_DTM || class->thirteen)
        note_run(&solver->totals.verdict_run, run);
    for (int side = MOVER; side <= WAITER; side++) {
        if (metric != METRIC_DTZ && run > class->king_plies)
            matrix_solve_within(&pair[side], class->king_plies);
        keep_values(solver, side, metric);
    }
}

// Every exit is a zeroing move, so those found for another metric need only lose their distances.
static void shorten_exits(const KingMatrix *matrix) {
    Outcome *exits = matrix->exits;
    size_t size = matrix->rows * matrix->columns;
    if (size == 1)
        *exits = outcome_of(outcome_verdict(*exits), *exits != OUTCOME_LOST);
    for (size_t i = 0; i + LANE_COUNT <= size; i += LANE_COUNT) {
        OutcomeVector vector = vector_load(exits + i);
        OutcomeVector won = (OutcomeVector)(vector > (Outcome)OUTCOME_DRAW);
        OutcomeVector lost = (OutcomeVector)((vector > OUTCOME_LOST) & (vector < OUTCOME_DRAW));
        vector_store(exits + i, (vector & ~(won | lost)) | (won & (OUTCOME_WON - 1)) |
                                    (lost & (OUTCOME_LOST + 1)));
    }
}

// Brings distances into step with their verdicts, which seldom changes any.
static void keep_distances(const uint8_t *verdict_of, const Outcome *deciding, Outcome *outcomes,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        Verdict verdict = verdict_of[deciding[i]];
        if ((verdict == VERDICT_DRAW) != (outcomes[i] == OUTCOME_DRAW) ||
            outcomes[i] == OUTCOME_DRAW - 1 || outcomes[i] == OUTCOME_DRAW + 1)
            outcomes[i] = outcome_as_kept(outcomes[i], verdict);
    }
}

static void decide_verdicts(const SliceUnderWay *slice, size_t count) {
    const Outcome *deciding = slice->values[slice->rules.deciding] + slice->first;
    const uint8_t *verdict_of = slice->verdicts;
    uint8_t *verdicts = slice->values[METRIC_WDL];
    uint64_t first = slice->first;
    size_t i = 0;
    for (; i < count && (first + i) % 4 != 0; i++)
        verdicts_put(verdicts, first + i, verdict_of[deciding[i]]);
    for (; i + 4 <= count; i += 4)
        verdicts[(first + i) / 4] =
            (uint8_t)(verdict_of[deciding[i]] | verdict_of[deciding[i + 1]] << 2 |
                      verdict_of[deciding[i + 2]] << 4 | verdict_of[deciding[i + 3]] << 6);
    for (; i < count; i++)
        verdicts_put(verdicts, first + i, verdict_of[deciding[i]]);
    // The file keeps the wins that the 13-count spoils, to tell the user of them.
    for (Metric kept = METRIC_DTC; kept <= METRIC_DTM && !slice->rules.thirteen; kept++)
        if (slice->rules.keeps[kept])
            keep_distances(verdict_of, deciding, slice->values[kept] + first, count);
}

// Spreads the file's values over the matrix. False if it leaves out other positions than those
// with a capture due.
static bool start_from_file(const KingMatrix *matrix, const Outcome *kept, size_t count) {
    Outcome *restrict values = matrix->values;
    const Outcome *restrict exits = matrix->exits;
    const uint8_t *restrict forced = matrix->forced;
    for (size_t i = 0, place = 0; place < count; place += forced[i++] != NO_POSITION)
        values[i] = kept[place];
    uint8_t wrong = 0;
    for (size_t i = 0, size = matrix->rows * matrix->columns; i < size; i++) {
        wrong |= (forced[i] != NO_POSITION) & ((forced[i] != 0) != (values[i] == OUTCOME_NONE));
        uint8_t free = (uint8_t) - (forced[i] == 0);
        values[i] = (Outcome)((values[i] & free) | (exits[i] & ~free));
    }
    return !wrong;
}

// Whether the file's values are those that were backed up. Fills in those that it leaves out.
static bool match_file(const Outcome *restrict backed_up, Outcome *restrict kept, size_t count,
                       uint8_t limit) {
    uint8_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        bool in_time =
            (backed_up[i] <= OUTCOME_LOST + limit) | (backed_up[i] >= OUTCOME_WON - limit);
        Outcome outcome = in_time ? backed_up[i] : OUTCOME_DRAW;
        kept[i] = kept[i] == OUTCOME_NONE ? outcome : kept[i];
        wrong |= kept[i] ^ outcome;
    }
    return !wrong;
}

static void audit_subslice(SliceSolver *solver) {
    const KingMatrix *pair = solver->space->pair;
    const SliceUnderWay *sides = solver->sides;
    size_t size = solver->subslice_size;
    Outcome *kept[2];
    for (int side = MOVER; side <= WAITER; side++) {
        kept[side] = sides[side].values[METRIC_DTZ] + sides[side].first;
        matrix_find_exits(&pair[side], METRIC_WDL, true);
    }
    bool agrees = start_from_file(&pair[MOVER], kept[MOVER], size);
    agrees &= start_from_file(&pair[WAITER], kept[WAITER], size);
    matrices_back_up(pair);
    for (int side = MOVER; side <= WAITER; side++) {
        matrix_pack(&pair[side], pair[side].values);
        agrees &=
            match_file(pair[side].values, kept[side], size, (uint8_t)sides[side].rules.king_plies);
        decide_verdicts(&sides[side], size);
    }
    for (int side = MOVER; side <= (kept[MOVER] == kept[WAITER] ? MOVER : WAITER); side++)
        solver->audit->visit(solver->audit->context, &solver->space->reader,
                             &sides[side].class->index, sides[side].slice, sides[side].first,
                             agrees);
}

static void solve_subslice(SliceSolver *solver, Squares mover_men, Squares waiter_men) {
    KingMatrix *pair = solver->space->pair;
    matrices_place_men(pair, mover_men, waiter_men);
    for (int side = MOVER; side <= WAITER; side++)
        solver->sides[side].first =
            index_subslice(&solver->sides[side].class->index, pair[side].men, pair[!side].men);
    if (solver->audit) {
        audit_subslice(solver);
        return;
    }
    bool has_exits = false;
    for (Metric metric = METRIC_DTC; metric < METRIC_COUNT; metric++) {
        if (!solver->sides[MOVER].rules.keeps[metric])
            continue;
        for (int side = MOVER; side <= WAITER; side++)
            if (metric == METRIC_DTZ && has_exits)
                shorten_exits(&pair[side]);
            else
                matrix_find_exits(&pair[side], metric == METRIC_DTZ ? METRIC_WDL : metric, true);
        has_exits = true;
        solve_metric(solver, metric);
    }
    decide_verdicts(&solver->sides[MOVER], solver->subslice_size);
    decide_verdicts(&solver->sides[WAITER], solver->subslice_size);
}

// A man's step raises the rank of its side's men, so the subslices are solved from the last.
static bool solve_subslices(SliceSolver *solver, ThreadPool *pool, int thread, bool own_twin,
                            Error *error) {
    const ClassIndex *index = &solver->sides[MOVER].class->index;
    int slice = solver->sides[MOVER].slice;
    size_t size = solver->subslice_size = (size_t)index->subslice_size;
    for (uint64_t left = index_slice_size(index, slice) / size;
         left > 0 && !solver->space->reader.failed;) {
        Placement run[RUN_SUBSLICES];
        size_t count = left < RUN_SUBSLICES ? (size_t)left : RUN_SUBSLICES;
        left -= count;
        IndexWalk walk = index_walk_start(index, index->first_position[slice] + left * size);
        walk.last = WAITER_MEN;
        for (size_t i = 0; i < count; i++) {
            if (i > 0)
                index_walk_next(&walk);
            run[i] = walk.placement;
        }
        while (count-- > 0) {
            const Squares *men = run[count].sets;
            if (own_twin && men[MOVER_MEN] < men[WAITER_MEN])
                continue;
            solve_subslice(solver, men[MOVER_MEN], men[WAITER_MEN]);
            workspace_advance(solver->space, 2 * size);
            if (solver->space->unreleased == 0 && thread == 0 && progress_cancelled(pool->progress))
                pool->stopping = true;
            if (pool->stopping)
                return error_set(error, ERROR_CANCELLED, "interrupted");
        }
    }
    return true;
}

static bool begin_slice(SliceStore *store, SliceUnderWay *under_way, Material material, int slice,
                        Error *error) {
    *under_way = (SliceUnderWay){.class = store_class(store, material, error),
                                 .slice = slice,
                                 .rules = class_rules(store->folder->rules, material)};
    for (int i = 0; i <= OUTCOME_WON; i++)
        under_way->verdicts[i] = (uint8_t)class_verdict(&under_way->rules, (Outcome)i);
    for (Metric metric = 0; under_way->class && metric < METRIC_COUNT; metric++) {
        if (!under_way->rules.keeps[metric])
            continue;
        uint64_t size = part_size(&under_way->class->index, slice, metric);
        under_way->parts[metric] =
            store_add(store, under_way->class, slice, (int)metric, size, error);
        if (!under_way->parts[metric])
            return false;
        under_way->values[metric] = under_way->parts[metric]->data;
    }
    return under_way->class;
}

static bool store_encoded(SliceStore *store, const BuildOptions *options, const SliceUnderWay *done,
                          TableTotals totals, Error *error) {
    const ClassIndex *index = &done->class->index;
    Text text = {0};
    bool encoded = table_encode_slice(store->folder->rules, index, done->slice, done->values,
                                      totals, options->smallest, &text);
    StoredSlice *stored =
        encoded || error_out_of_memory(error)
            ? store_add(store, done->class, done->slice, PART_ENCODED, text.length, error)
            : NULL;
    if (stored)
        memcpy(stored->data, text.data, text.length);
    text_free(&text);
    Outcome *dtm = done->values[METRIC_DTM];
    for (uint64_t i = 0; done->rules.thirteen && i < index_slice_size(index, done->slice); i++)
        dtm[i] = outcome_as_kept(dtm[i], verdicts_at(done->values[METRIC_WDL], i));
    bool shared = stored;
    for (int part = 0; shared && options->ranks && part < PART_COUNT; part++)
        if (part == PART_ENCODED || (part != METRIC_DTZ && done->parts[part]))
            shared = store_share(store, done->class, done->slice, part, error);
    store_unpin(store, stored);
    return shared;
}

// No other slice reads DTZ, so the store does not keep it.
static void end_slice(SliceStore *store, SliceUnderWay *under_way) {
    for (Metric metric = 0; metric < METRIC_DTZ; metric++)
        store_unpin(store, under_way->parts[metric]);
    store_discard(store, under_way->parts[METRIC_DTZ]);
}

static bool read_for_audit(const TableFile *file, const SliceUnderWay *slice, Error *error) {
    uint8_t *verdicts = slice->values[METRIC_WDL];
    bool read =
        read_slice(file, slice->slice, METRIC_WDL, NULL, verdicts, error) &&
        read_slice(file, slice->slice, METRIC_DTZ, verdicts, slice->values[METRIC_DTZ], error);
    memset(verdicts, 0, slice->parts[METRIC_WDL]->size);
    return read;
}

// One of `options` and `audit` is set.
static bool work_on_slice(SliceStore *store, ThreadPool *pool, const BuildOptions *options,
                          SliceAudit *audit, Material material, int slice, int thread,
                          Error *error) {
    Material twin = material_passed(material);
    bool own_twin = material_key(twin) == material_key(material) && slice == slice_passed(slice);
    int last_side = own_twin ? MOVER : WAITER;
    SliceSolver solver = {.audit = audit};
    bool done = true;
    for (int side = MOVER; done && side <= last_side; side++)
        done = begin_slice(store, &solver.sides[side], side == MOVER ? material : twin,
                           side == MOVER ? slice : slice_passed(slice), error) &&
               (!audit || read_for_audit(audit->files[side], &solver.sides[side], error));
    if (own_twin)
        solver.sides[WAITER] = solver.sides[MOVER];
    if (done) {
        solver.space = workspace_create(store, material, error);
        done = solver.space && solve_subslices(&solver, pool, thread, own_twin, error);
        done = workspace_end(solver.space, error) && done;
    }
    for (int side = MOVER; side <= last_side; side++) {
        SliceUnderWay *under_way = &solver.sides[side];
        uint64_t size = done ? index_slice_size(&under_way->class->index, under_way->slice) : 0;
        if (done && audit)
            totals_count(under_way->values[METRIC_WDL], under_way->values[METRIC_DTZ],
                         under_way->class->index.first_position[under_way->slice], size,
                         audit->totals[side]);
        else if (done)
            done = store_encoded(store, options, under_way, solver.totals, error);
        pool_advance(pool, size);
        end_slice(store, under_way);
    }
    return done;
}

bool slice_solve(SliceStore *store, ThreadPool *pool, const BuildOptions *options,
                 Material material, int slice, int thread, Error *error) {
    return work_on_slice(store, pool, options, NULL, material, slice, thread, error);
}

bool slice_audit(SliceStore *store, ThreadPool *pool, SliceAudit *audit, int slice, int thread,
                 Error *error) {
    return work_on_slice(store, pool, NULL, audit, audit->files[MOVER]->index.material, slice,
                         thread, error);
}
