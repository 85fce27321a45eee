#include "proof/campaign/job.h"

#include "proof/proof_file.h"
#include "proof/solve.h"

static void guess_children(Prover *prover, JobReport *report) {
    Position position = report->job.position;
    MoveList moves;
    proof_moves(prover_options(prover)->rules, position, &moves);
    for (int i = 0; i < moves.count; i++)
        prover_efforts(prover, position_after(position, moves.moves[i]), report->job.attacker,
                       report->guesses[i]);
}

void job_run(Prover *prover, Job job, const Progress *progress, JobReport *report, Text *proof) {
    *report = (JobReport){.job = job};
    Budget budget = {.nodes = job.nodes, .progress = progress};
    Solution solution = {0};
    Sink sink = sink_to_text(proof);
    prover_clock_in(prover);
    if (solve_contest(prover, job.position, job.attacker, &budget, &solution, &report->failure))
        report->outturn = solution_outturn(prover, job.position, job.attacker, &solution, &budget);
    if (report->outturn.kind == FOUND_OPEN)
        guess_children(prover, report);
    if (outturn_is_settled(report->outturn)) {
        report->proved = proved_by(&solution.proof.strategies[0], job.position);
        proof_write_compact(&solution.proof, &sink, &report->failure);
    }
    if (budget.stop == STOP_MEMORY)
        prover_clear_if_full(prover);
    prover_clock_out(prover);
    proof_free(&solution.proof);
}
