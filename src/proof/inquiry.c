#include "proof/inquiry.h"

#include "base/clock.h"
#include "proof/solve.h"

bool inquiry_open(Inquiry *inquiry, Prover *prover, ProvedStore *store, const char *home,
                  Budget budget, Error *error) {
    *inquiry = (Inquiry){prover, store, .budget = budget};
    if (!home)
        return error_set(error, ERROR_SYSTEM,
                         "there is no folder for the results; set SPEARHIT_HOME");
    const ProverOptions *options = prover_options(prover);
    Text folder = {0};
    Text name = {0};
    text_format(&folder, "%s/proofs", home);
    text_format(&name, "%s.ledger", options->rules->name);
    bool opened = text_check(&folder, error) && text_check(&name, error) &&
                  ledger_open(&inquiry->ledger, folder.data, name.data, options->pieces, error);
    text_free(&folder);
    text_free(&name);
    return opened;
}

void inquiry_close(Inquiry *inquiry) {
    ledger_close(&inquiry->ledger);
}

Outturn inquiry_known(const Inquiry *inquiry, Position position, Side attacker) {
    Outturn outturn = ledger_find(&inquiry->ledger, position, attacker);
    Proved proved;
    if (outturn_is_settled(outturn) || !proved_find(inquiry->store, position, &proved))
        return outturn;
    bool to_move = position.turn == attacker;
    Verdict least = to_move ? proved.bounds.at_least : verdict_opposite(proved.bounds.at_most);
    Verdict most = to_move ? proved.bounds.at_most : verdict_opposite(proved.bounds.at_least);
    return least == VERDICT_WIN  ? (Outturn){.kind = FOUND_WON}
           : most != VERDICT_WIN ? (Outturn){.kind = FOUND_HELD}
                                 : outturn;
}

bool inquiry_contest(Inquiry *inquiry, Position position, Side attacker, uint64_t nodes,
                     Outturn *outturn, Error *error) {
    *outturn = inquiry_known(inquiry, position, attacker);
    if (inquiry->over || outturn_is_settled(*outturn) || outturn->nodes >= nodes)
        return true;
    Budget budget = inquiry->budget;
    budget.nodes = nodes;
    Solution solution = {0};
    bool ran = solve_contest(inquiry->prover, position, attacker, &budget, &solution, error) &&
               (solution.proof.count == 0 ||
                proved_add(inquiry->store, &solution.proof.strategies[0], 0, error));
    Outturn fresh = solution_outturn(inquiry->prover, position, attacker, &solution, &budget);
    proof_free(&solution.proof);
    inquiry->over = budget.stop == STOP_CANCELLED ||
                    (budget.deadline > 0 && clock_seconds() >= budget.deadline);
    if (!ran || (!outturn_is_settled(fresh) && (inquiry->over || fresh.nodes < outturn->nodes)))
        return ran;
    *outturn = fresh;
    ledger_note(&inquiry->ledger, position, attacker, fresh);
    return ledger_save(&inquiry->ledger, error);
}

bool inquiry_verdict(Inquiry *inquiry, Position position, Side favourite, uint64_t nodes,
                     Bounds *bounds, uint64_t *cost, Error *error) {
    *bounds = BOUNDS_NONE;
    *cost = 0;
    Outturn outturn = {.kind = FOUND_HELD};
    for (int i = 0; i < 2 && outturn.kind == FOUND_HELD; i++) {
        Side attacker = i == 0 ? favourite : side_other(favourite);
        prover_clear(inquiry->prover);
        if (!inquiry_contest(inquiry, position, attacker, nodes, &outturn, error))
            return false;
        *cost += outturn.nodes;
        bool won = outturn.kind == FOUND_WON;
        if (outturn_is_settled(outturn))
            *bounds =
                bounds_narrowed(*bounds, bounds_of_claim(won ? attacker : side_other(attacker), won,
                                                         position.turn));
    }
    return true;
}
