#include "proof/manifest.h"

#include "base/files.h"
#include "notation/fen.h"
#include "proof/proof_file.h"

#include <string.h>

typedef struct {
    Proof *proof;
    Strategy *strategy;
    CheckOptions options;
} ManifestWalk;

bool strategy_add_job(Strategy *strategy, Position position, const char *name, Error *error) {
    if (strpbrk(name, "/\\:"))
        return error_set(error, ERROR_INPUT, "'%s' should be a file in the manifest's own folder",
                         name);
    const PositionEntry *given =
        position_map_insert(&strategy->jobs, position, (uint32_t)strategy->job_names.length);
    if (!given)
        return error_out_of_memory(error);
    if (given->value == strategy->job_names.length)
        text_add_bytes(&strategy->job_names, name, strlen(name) + 1);
    return text_check(&strategy->job_names, error) &&
           (strcmp(strategy->job_names.data + given->value, name) == 0 ||
            error_set(error, ERROR_INPUT, "at %s: another job was given earlier",
                      fen_of(position).text));
}

static const char *job_name(const Strategy *strategy, Position position) {
    return strategy->job_names.data + position_map_find(&strategy->jobs, position)->value;
}

static bool bears_out(const Proof *job, const ProofClaim *whole, Position position) {
    const ProofClaim *claim = &job->strategies[0].claim;
    return job->count == 1 && job->strategies[0].jobs.entries.count == 0 &&
           claim->rules == whole->rules && position_equal(claim->root, position) &&
           claim->side == whole->side && claim->wins == whole->wins &&
           claim->pieces <= whole->pieces &&
           claim->even <= largest_leaf(whole->pieces, whole->even);
}

bool manifest_read_job(const Proof *proof, const Strategy *strategy, Position position, Proof *job,
                       Error *error) {
    Text path = {0};
    text_format(&path, "%s%s", text_string(&proof->folder), job_name(strategy, position));
    bool there = text_check(&path, error) &&
                 (file_exists(path.data) ||
                  error_set(error, ERROR_INPUT, "the job %s is missing", path.data));
    File *file = there ? file_open(path.data, error) : NULL;
    Source source = file ? file_source(file) : (Source){0};
    bool read = file && proof_read(&source, job, error) &&
                (bears_out(job, &strategy->claim, position) ||
                 error_set(error, ERROR_INPUT, "%s: it does not prove the manifest's claim at %s",
                           path.data, fen_of(position).text));
    file_close(file);
    text_free(&path);
    return read;
}

static bool check_job(void *context, Position position, const Counts *entry, Error *error) {
    ManifestWalk *walk = context;
    CheckReport *report = &walk->proof->check;
    CheckOptions options = walk->options;
    options.entry = entry;
    Proof job = {.check = *report};
    bool holds = manifest_read_job(walk->proof, walk->strategy, position, &job, error) &&
                 (proof_check(&job, options, error) ||
                  error_prefix(error, "the job %s", job_name(walk->strategy, position)));
    *report = job.check;
    report->failed_job = holds ? (Position){0} : position;
    walk->strategy->job_positions += proof_size(&job);
    proof_free(&job);
    return holds;
}

bool manifest_check_strategy(Proof *proof, Strategy *strategy, CheckOptions options, Error *error) {
    ManifestWalk walk = {proof, strategy, options};
    options.jobs = (JobChecker){&strategy->jobs, check_job, &walk};
    strategy->job_positions = 0;
    return strategy_check(strategy, options, &proof->check, error);
}

bool manifest_check(Proof *proof, CheckOptions options, Error *error) {
    for (int i = 0; i < proof->count; i++)
        if (!manifest_check_strategy(proof, &proof->strategies[i], options, error))
            return false;
    return true;
}

static bool add_choices(PositionMap *all, const PositionMap *part, size_t most, Error *error) {
    for (size_t i = 0; i < part->entries.count; i++) {
        if (all->entries.count >= most)
            return error_set(error, ERROR_SYSTEM, "one file would need more than --memory allows");
        if (!position_map_insert(all, part->entries.items[i].position,
                                 part->entries.items[i].value))
            return error_out_of_memory(error);
    }
    return true;
}

// The first move given for a position stays. Every job is closed, so play only ever passes from a
// part to an earlier one, and a win gains no cycle.
static bool join_strategy(Proof *proof, Strategy *strategy, CheckOptions options, Error *error) {
    Strategy whole = {.claim = strategy->claim};
    size_t most = options.most_positions / 2;
    bool joined = true;
    for (size_t i = 0; joined && i < strategy->jobs.entries.count; i++) {
        Proof job = {0};
        Game game = game_restarted(options.game, strategy->jobs.entries.items[i].position);
        CheckOptions alone = {options.tables, most, options.progress, .game = &game};
        joined = manifest_read_job(proof, strategy, game.position, &job, error) &&
                 proof_check(&job, alone, error) &&
                 add_choices(&whole.choices, &job.strategies[0].choices, most, error);
        proof_free(&job);
    }
    joined = joined && add_choices(&whole.choices, &strategy->choices, most, error);
    strategy_free(joined ? strategy : &whole);
    if (joined)
        *strategy = whole;
    return joined;
}

bool manifest_join(Proof *proof, CheckOptions options, Error *error) {
    if (proof_job_count(proof) == 0)
        return true;
    for (int i = 0; i < proof->count; i++)
        if (!join_strategy(proof, &proof->strategies[i], options, error))
            return false;
    proof->check = (CheckReport){0};
    return proof_check(proof, options, error);
}
