#include "base/clock.h"
#include "notation/fen.h"
#include "proof/manifest.h"
#include "proof/proof_file.h"
#include "requests/game_options.h"
#include "requests/proof_text.h"
#include "requests/prover_options.h"

typedef struct {
    Proof proof;
    Game game;
    CheckOptions options;
    bool valid;
    Error failure;
    double seconds;
} ProofExam;

static void write_json(Text *out, const ProofExam *exam) {
    static const char *const flaws[] = {[FLAW_NONE] = NULL,
                                        [FLAW_MISSING_MOVE] = "missing move",
                                        [FLAW_ILLEGAL_MOVE] = "illegal move",
                                        [FLAW_CYCLE] = "cycle",
                                        [FLAW_FALSE_LEAF] = "false leaf",
                                        [FLAW_LIMIT] = "limit"};
    const Proof *proof = &exam->proof;
    json_begin_object(out, NULL);
    json_bool(out, "valid", exam->valid);
    json_string(out, "fen", proof->count ? fen_of(proof->strategies[0].claim.root).text : NULL);
    json_string(out, "claim", proof->count ? proof_claim_name(proof) : NULL);
    if (exam->valid) {
        json_string(out, "rules", proof->strategies[0].claim.rules->name);
        bounds_json(out, proof_bounds(proof));
        proof_figures_json(out, proof);
        json_integer(out, "nodes", (int64_t)proof->check.nodes);
        json_number(out, "seconds", exam->seconds);
    } else {
        json_string(out, "flaw", flaws[proof->check.flaw]);
        json_string(out, "at", proof->check.flaw ? fen_of(proof->check.flawed).text : NULL);
        json_string(out, "error", exam->failure.message);
    }
    json_end_object(out);
}

static void write_text(Text *out, const ProofExam *exam) {
    const ProofClaim *claim = &exam->proof.strategies[0].claim;
    text_format(out, "The proof is valid.\n%s (%s): ", fen_of(claim->root).text,
                claim->rules->name);
    bounds_format(out, proof_bounds(&exam->proof), claim->root.turn);
    proof_figures_format(out, &exam->proof);
}

static bool check(Request *request, ProofExam *exam, Error *error) {
    const ProofClaim *claim = &exam->proof.strategies[0].claim;
    if (!proof_read(request->input, &exam->proof, error) ||
        !request_check_options(request, claim->rules, &exam->options, error))
        return false;
    exam->game = game_start(claim->rules, claim->root);
    exam->game.king_moves_limit =
        request_int_or(request, "king-moves", claim->rules->king_moves_limit);
    exam->options.game = &exam->game;
    double start = clock_seconds();
    bool valid = manifest_check(&exam->proof, exam->options, error) ||
                 error_prefix(error, "%s", request->input->name);
    exam->seconds = clock_seconds() - start;
    return valid;
}

static bool run(Request *request, Error *error) {
    ProofExam exam = {0};
    const char *copy = request_text(request, "save");
    exam.valid = check(request, &exam, &exam.failure);
    bool done = exam.valid ? !copy || (manifest_join(&exam.proof, exam.options, error) &&
                                       proof_save(&exam.proof, copy, error))
                           : exam.failure.kind == ERROR_INPUT ||
                                 error_set(error, exam.failure.kind, "%s", exam.failure.message);
    if (done && !exam.valid)
        request_problem(request, &exam.failure);
    if (done && (exam.valid || request->style.json)) {
        (request->style.json ? write_json : write_text)(&request->out, &exam);
        done = request_end_line(request, error);
    }
    proof_free(&exam.proof);
    return done;
}

static const Option options[] = {
    {"save", OPT_PATH,
     "write a valid proof as one file: as text if the name ends in .txt, else compact"},
    KING_MOVES_OPTION,
    {0}};

const Verb verb_check_proof = {
    .name = "check-proof",
    .summary = "Check a proof, trusting only the rules and the endgame tables",
    .details = "It takes either form of proof, or a campaign's manifest, whose jobs it checks one "
               "at a time. A missing move, an illegal move, a cycle in a win, "
               "a false leaf or a limit that could draw a win is named with its position, and the "
               "exit status is 1.",
    .example = "spearhit check-proof proof.txt",
    .flags = VERB_READS_FILE | VERB_LOCAL,
    .options = OPTIONS(options, memory_options),
    .answer = "{valid: bool, fen: Fen, claim: string, rules: Rules, ...Bounds, ...ProofSize, "
              "nodes: int, seconds: number} | {valid: bool, fen: Fen?, claim: string?, "
              "flaw: string?, at: Fen?, error: string}",
    .run = run};
