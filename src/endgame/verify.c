#include "endgame/verify.h"

#include "endgame/slice_work.h"

#include <string.h>

// A prime, so that the sample keeps in step with nothing in the index.
enum { SAMPLE_STRIDE = 251 };

typedef struct {
    TableTotals totals;
    uint64_t errors;
    Position first_error;
} SliceFindings;

typedef struct {
    const VerifyOptions *options;
    VerifyReport *report;
    TableFolder folder;
    SliceStore store;
    ThreadPool pool;
    TableFile files[2]; // of the class under way, and of its twin if that is another
    int file_count;
    SliceFindings findings[2][SLICE_COUNT];
    int rows; // of an audit: what the two leading rows of the slices under way add up to
} Verification;

typedef struct {
    SliceReader *reader;
    const TableFile *file;
    // If set, kings' steps are read from here: by turn, then place in the subslice.
    const Outcome *bounded[2];
} SliceCheck;

static uint32_t place_in_subslice(Placement placement) {
    Material material = placement_material(placement);
    int vacant = SQUARE_COUNT - material_men(material) - material.kings[MOVER];
    return placement_in_subslice(placement, binomials[vacant][material.kings[WAITER]]);
}

// What the position's moves make it worth. A distance that equals this falls with each move, so no
// win can rest on a circle.
static Outcome derive(SliceCheck *check, Metric metric, Position position, const MoveList *list) {
    Outcome best = OUTCOME_LOST;
    for (int i = 0; i < list->count; i++) {
        Move move = list->moves[i];
        bool king_step = !move.captured && squares_have(position.kings, move.from);
        Placement after = placement_of(position_after(position, move));
        const Outcome *bounded = check->bounded[side_other(position.turn)];
        Outcome outcome =
            king_step && bounded
                ? bounded[place_in_subslice(after)]
                : reader_outcome(check->reader,
                                 metric == METRIC_DTZ && !king_step ? METRIC_WDL : metric, after);
        best = outcome_better(best, outcome_before(outcome));
    }
    return best;
}

// Whether the tables hold what these outcomes, by Metric, come to under the limits.
static bool is_kept(SliceCheck *check, Placement placement, const Outcome *outcomes) {
    const ClassRules *class = &check->file->class;
    Verdict verdict = class_verdict(class, outcomes[class->deciding]);
    bool kept = outcome_verdict(reader_outcome(check->reader, METRIC_WDL, placement)) == verdict;
    for (Metric metric = METRIC_DTC; kept && metric < METRIC_COUNT; metric++)
        kept = !class->keeps[metric] || reader_outcome(check->reader, metric, placement) ==
                                            outcome_as_kept(outcomes[metric], verdict);
    return kept;
}

// Solves a subslice by one metric, a ply at a time up to the limit. `positions` has `size` with
// Black to move and as many with White. Leaves the values in `values`; `next` is as large.
static void solve_plainly(SliceCheck *check, Metric metric, const Position *positions, size_t size,
                          Outcome *values, Outcome *next) {
    for (size_t i = 0; i < 2 * size; i++)
        values[i] = position_can_move(positions[i]) ? OUTCOME_DRAW : OUTCOME_LOST;
    check->bounded[BLACK] = values;
    check->bounded[WHITE] = values + size;
    bool changed = true;
    for (int ply = 0; changed && ply < check->file->class.king_plies; ply++) {
        for (size_t i = 0; i < 2 * size; i++) {
            MoveList list;
            moves_generate(check->file->rules, positions[i], &list);
            next[i] = derive(check, metric, positions[i], &list);
        }
        changed = memcmp(values, next, 2 * size) != 0;
        memcpy(values, next, 2 * size);
    }
    check->bounded[BLACK] = check->bounded[WHITE] = NULL;
}

static void note_error(SliceFindings *findings, Position position) {
    if (findings->errors++ == 0)
        findings->first_error = position;
}

// Where a limit cuts a win short, a value need not follow from its neighbours' at zero counts. Then
// the subslice is solved again.
static bool check_plainly(SliceCheck *check, uint64_t first, SliceFindings *findings,
                          Error *error) {
    size_t size = (size_t)check->file->index.subslice_size;
    Position *positions = calloc(2 * size, sizeof *positions);
    Outcome *values = calloc(2 * size, METRIC_COUNT);
    bool room = positions && values;
    IndexWalk walk = index_walk_start(&check->file->index, first);
    for (size_t i = 0; room && i < size; i++) {
        if (i > 0)
            index_walk_next(&walk);
        positions[i] = placement_position(walk.placement);
        Position passed = position_passed(positions[i]);
        positions[size + place_in_subslice(placement_of(passed))] = passed;
    }
    for (Metric metric = METRIC_DTC; room && metric < METRIC_COUNT; metric++)
        if (check->file->class.keeps[metric])
            solve_plainly(check, metric, positions, size, values + 2 * size * metric, values);
    for (size_t i = 0; room && i < size; i++) {
        Outcome outcomes[METRIC_COUNT];
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            outcomes[metric] = values[2 * size * metric + i];
        if (!is_kept(check, placement_of(positions[i]), outcomes))
            note_error(findings, positions[i]);
    }
    free(positions);
    free(values);
    return room || error_out_of_memory(error);
}

static bool follows_from_moves(SliceCheck *check, Placement placement) {
    const ClassRules *class = &check->file->class;
    Position position = placement_position(placement);
    MoveList list;
    moves_generate(check->file->rules, position, &list);
    Outcome outcomes[METRIC_COUNT] = {0};
    for (Metric metric = METRIC_DTC; metric < METRIC_COUNT; metric++)
        if (class->keeps[metric])
            outcomes[metric] = derive(check, metric, position, &list);
    return is_kept(check, placement, outcomes);
}

static void check_position(SliceCheck *check, Placement placement, uint64_t number,
                           SliceFindings *findings) {
    if (!follows_from_moves(check, placement))
        note_error(findings, placement_position(placement));
    Outcome kept = reader_outcome(
        check->reader, check->file->class.keeps[METRIC_DTM] ? METRIC_DTM : METRIC_DTZ, placement);
    bool won = kept > OUTCOME_DRAW;
    totals_add(&findings->totals,
               &(TableTotals){won, kept < OUTCOME_DRAW, kept == OUTCOME_DRAW, number,
                              .longest = won ? (uint64_t)outcome_distance(kept) : 0});
}

static bool check_slice(void *context, size_t job, int thread, Error *error) {
    (void)thread;
    Verification *verification = context;
    size_t slice = job % SLICE_COUNT;
    const TableFile *file = &verification->files[job / SLICE_COUNT];
    const ClassIndex *index = &file->index;
    SliceFindings *findings = &verification->findings[job / SLICE_COUNT][slice];
    SliceReader reader = {.store = &verification->store, .material = index->material};
    SliceCheck check = {&reader, file, {NULL}};
    uint64_t limit = (uint64_t)file->class.king_plies;
    bool may_be_cut = file->class.keeps[METRIC_DTC] || file->totals.verdict_run > limit ||
                      (file->class.keeps[METRIC_DTM] && file->totals.plies_run > limit);
    bool checked = true;
    for (uint64_t first = index->first_position[slice];
         checked && first < index->first_position[slice + 1]; first += index->subslice_size) {
        uint64_t errors = findings->errors;
        IndexWalk walk = index_walk_start(index, first);
        for (uint64_t i = 0; i < index->subslice_size; i++) {
            if (i > 0)
                index_walk_next(&walk);
            check_position(&check, walk.placement, first + i, findings);
        }
        if (findings->errors > errors && may_be_cut) {
            findings->errors = errors;
            checked = check_plainly(&check, first, findings, error);
        }
    }
    pool_advance(&verification->pool, index_slice_size(index, (int)slice));
    return reader_release(&reader, error) && checked;
}

// Plays the moves of a sample of the subslice, or of all of it if the audit found a fault.
static void check_sample(void *context, SliceReader *reader, const ClassIndex *index, int slice,
                         uint64_t first, bool agrees) {
    Verification *verification = context;
    int side = material_key(index->material) != material_key(verification->files[0].index.material);
    SliceCheck check = {reader, &verification->files[side], {NULL}};
    uint64_t stride = agrees ? SAMPLE_STRIDE : 1;
    first += index->first_position[slice];
    for (uint64_t number = (first + stride - 1) / stride * stride;
         number < first + index->subslice_size; number += stride) {
        Placement placement = index_placement(index, number);
        if (!follows_from_moves(&check, placement))
            note_error(&verification->findings[side][slice], placement_position(placement));
    }
}

static bool audit_slice(void *context, size_t job, int thread, Error *error) {
    Verification *verification = context;
    int other_row = verification->rows - (int)job;
    int slice = other_row * MAN_ROWS + (int)job;
    int twin = verification->file_count - 1;
    if (other_row < 0 || other_row >= MAN_ROWS || (twin == 0 && slice > slice_passed(slice)) ||
        index_slice_size(&verification->files[0].index, slice) == 0)
        return true;
    SliceAudit audit = {{&verification->files[0], &verification->files[twin]},
                        {&verification->findings[0][slice].totals,
                         &verification->findings[twin][slice_passed(slice)].totals},
                        check_sample,
                        verification};
    return slice_audit(&verification->store, &verification->pool, &audit, slice, thread, error);
}

// A slice is audited after those that its men's steps lead to.
static bool check_slices(Verification *verification, Error *error) {
    const ClassRules *class = &verification->files[0].class;
    memset(verification->findings, 0, sizeof verification->findings);
    if (verification->options->thorough || class->keeps[METRIC_DTC] || class->keeps[METRIC_DTM])
        return pool_run(&verification->pool, (size_t)verification->file_count * SLICE_COUNT,
                        check_slice, verification, error);
    for (verification->rows = 2 * (MAN_ROWS - 1); verification->rows >= 0; verification->rows--)
        if (!pool_run(&verification->pool, MAN_ROWS, audit_slice, verification, error))
            return false;
    return true;
}

static void report_findings(Verification *verification, int side) {
    const TableFile *file = &verification->files[side];
    SliceFindings all = {0};
    for (int slice = 0; slice < SLICE_COUNT; slice++) {
        const SliceFindings *findings = &verification->findings[side][slice];
        totals_add(&all.totals, &findings->totals);
        if (all.errors == 0)
            all.first_error = findings->first_error;
        all.errors += findings->errors;
    }
    VerifyReport *report = verification->report;
    report->classes++;
    report->positions += all.totals.wins + all.totals.losses + all.totals.draws;
    if (all.errors == 0 && memcmp(&all.totals, &file->totals, offsetof(TableTotals, bytes)) == 0)
        return;
    Error fault;
    if (all.errors > 0)
        error_set(&fault, ERROR_INPUT, "%llu values do not follow from their moves",
                  (unsigned long long)all.errors);
    else
        error_set(&fault, ERROR_INPUT, "the totals in the header are wrong");
    error_prefix(&fault, "%s", file->path.data);
    report->errors += all.errors > 0 ? all.errors : 1;
    verification->options->on_fault(verification->options->fault_context, &fault,
                                    all.errors > 0 ? &all.first_error : NULL);
}

// Whether any class that the set holds leads to this one, or the other way round.
static bool set_meets(const MaterialSet *set, const MaterialList *all, Material material,
                      bool from_set) {
    for (int i = 0; i < all->count; i++) {
        Material other = all->items[i];
        if (set->has[material_key(other)] &&
            (from_set ? material_leads_to(other, material) : material_leads_to(material, other)))
            return true;
    }
    return false;
}

static bool file_is_sound(Verification *verification, Material material) {
    Error fault;
    if (table_file_sound(&verification->folder, material, NULL, &fault))
        return true;
    verification->report->errors++;
    verification->options->on_fault(verification->options->fault_context, &fault, NULL);
    return false;
}

// A class that is missing is a fault only if one that is held leads to it. A twin that is missing
// is where a build was stopped.
static void choose_classes(Verification *verification, MaterialList *chosen) {
    MaterialList all;
    materials_list(verification->options->pieces, &all);
    MaterialSet listed;
    MaterialSet held = {0};
    MaterialSet unsound = {0};
    table_folder_list(&verification->folder, TABLE_ENDING, &listed);
    for (int i = 0; i < all.count; i++)
        held.has[material_key(all.items[i])] =
            listed.has[material_key(all.items[i])] &&
            listed.has[material_key(material_passed(all.items[i]))];
    for (int i = 0; i < all.count; i++) {
        int key = material_key(all.items[i]);
        if (listed.has[key] || set_meets(&held, &all, all.items[i], true))
            unsound.has[key] = !file_is_sound(verification, all.items[i]);
    }
    for (int i = 0; i < all.count; i++) {
        int key = material_key(all.items[i]);
        if (held.has[key] && !set_meets(&unsound, &all, all.items[i], false))
            chosen->items[chosen->count++] = all.items[i];
        else
            verification->report->skipped += listed.has[key];
    }
}

// Checks the class at `*next` and its twin, which is listed after it, and moves past them.
static bool check_twins(Verification *verification, const MaterialList *classes, int *next,
                        Error *error) {
    const Material *twins = &classes->items[*next];
    int count = material_key(*twins) == material_key(material_passed(*twins)) ? 1 : 2;
    verification->file_count = count;
    bool checked = true;
    memset(verification->files, 0, sizeof verification->files);
    for (int side = 0; checked && side < count; side++)
        checked = table_file_open(&verification->files[side], &verification->folder, twins[side],
                                  NULL, error);
    checked = checked && check_slices(verification, error);
    for (int side = 0; side < count; side++) {
        if (checked)
            report_findings(verification, side);
        table_file_close(&verification->files[side]);
    }
    *next += count;
    for (int i = 0; i < *next; i++) {
        bool needed = false;
        for (int later = *next; later < classes->count; later++)
            needed |= material_needs(classes->items[later], classes->items[i]);
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            if (metric == METRIC_DTZ || !needed)
                store_drop(&verification->store, classes->items[i], (int)metric);
    }
    return checked;
}

bool tables_verify(const VerifyOptions *options, VerifyReport *report, Error *error) {
    *report = (VerifyReport){0};
    const TablesOptions *tables = &options->tables;
    Verification verification = {.options = options, .report = report};
    pool_start(&verification.pool, tables->threads, tables->progress);
    bool checked =
        table_folder_find(&verification.folder, tables->home, tables->rules, error) &&
        store_start(&verification.store, &verification.folder, options->pieces - 1, error);
    verification.store.limit = store_default_memory();
    MaterialList classes = {0};
    if (checked)
        choose_classes(&verification, &classes);
    verification.pool.task = "Checking endgame tables";
    verification.pool.total = (double)materials_positions(&classes);
    for (int next = 0; checked && next < classes.count;)
        checked = check_twins(&verification, &classes, &next, error);
    pool_stop(&verification.pool);
    store_free(&verification.store);
    table_folder_free(&verification.folder);
    return checked;
}
