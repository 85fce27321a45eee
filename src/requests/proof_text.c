#include "requests/proof_text.h"

#include "base/json.h"

#include <inttypes.h>

void bounds_format(Text *out, VerdictBounds bounds, Side turn) {
    Verdict verdict = verdict_within(bounds);
    if (verdict == VERDICT_DRAW)
        text_add(out, "A draw.");
    else if (verdict != VERDICT_UNKNOWN)
        text_format(out, "%s wins.", side_name(verdict == VERDICT_WIN ? turn : side_other(turn)));
    else if (bounds.at_least == VERDICT_DRAW || bounds.at_most == VERDICT_DRAW)
        text_format(out, "%s at least draws.",
                    side_name(bounds.at_least == VERDICT_DRAW ? turn : side_other(turn)));
    else
        text_add(out, "The verdict is unknown.");
}

void bounds_json(Text *out, VerdictBounds bounds) {
    json_string(out, "verdict", verdict_name(verdict_within(bounds)));
    json_string(out, "at_least", verdict_name(bounds.at_least));
    json_string(out, "at_most", verdict_name(bounds.at_most));
}

void proof_figures_json(Text *out, const Proof *proof) {
    const ProofClaim *claim = &proof->strategies[0].claim;
    if (proof->count == 0)
        return;
    json_integer(out, "pieces", largest_leaf(claim->pieces, claim->even));
    json_integer(out, "positions", (int64_t)proof_size(proof));
    json_integer(out, "leaves", (int64_t)proof->check.leaves);
    json_integer(out, "king_moves", (proof->check.king_plies + 1) / 2);
    json_null(out, "could_be_drawn_by"); // no limit can void a win that has been checked
}

void proof_figures_format(Text *out, const Proof *proof) {
    const ProofClaim *claim = &proof->strategies[0].claim;
    if (proof->count == 0)
        return;
    text_format(out,
                "\nThe proof gives moves in %zu position%s, and ends %" PRIu64
                " time%s in the %d-piece tables or a finished game.",
                proof_size(proof), proof_size(proof) == 1 ? "" : "s", proof->check.leaves,
                proof->check.leaves == 1 ? "" : "s", largest_leaf(claim->pieces, claim->even));
}
