#include "requests/proof_text.h"

#include "base/json.h"

#include <inttypes.h>

static const char *side_title(Side side) {
    return side == BLACK ? "Black" : "White";
}

void bounds_format(Text *out, Bounds bounds, Side turn) {
    Verdict verdict = bounds_verdict(bounds);
    if (verdict == VERDICT_DRAW)
        text_add(out, "A draw.");
    else if (verdict != VERDICT_UNKNOWN)
        text_format(out, "%s wins.", side_title(verdict == VERDICT_WIN ? turn : side_other(turn)));
    else if (bounds.at_least == VERDICT_DRAW || bounds.at_most == VERDICT_DRAW)
        text_format(out, "%s at least draws.",
                    side_title(bounds.at_least == VERDICT_DRAW ? turn : side_other(turn)));
    else
        text_add(out, "The verdict is unknown.");
}

void bounds_json(Text *out, Bounds bounds) {
    json_string(out, "verdict", verdict_name(bounds_verdict(bounds)));
    json_string(out, "at_least", verdict_name(bounds.at_least));
    json_string(out, "at_most", verdict_name(bounds.at_most));
}

void proof_figures_json(Text *out, const Proof *proof, const CheckReport *report) {
    json_integer(out, "pieces", proof->strategies[0].claim.pieces);
    json_integer(out, "positions", (int64_t)proof_size(proof));
    json_integer(out, "leaves", (int64_t)report->leaves);
    json_integer(out, "king_moves", report->king_moves);
}

void proof_figures_format(Text *out, const Proof *proof, const CheckReport *report) {
    const ProofClaim *claim = &proof->strategies[0].claim;
    text_format(out,
                "\nThe proof gives moves in %zu positions, and ends %" PRIu64
                " times in the %d-piece tables or a finished game.",
                proof_size(proof), report->leaves, claim->pieces);
    if (claim->wins)
        text_format(out,
                    "\nBefore the tables it needs at most %d moves in a row by kings alone. It "
                    "honours %s;\n%s could void the win.",
                    report->king_moves,
                    claim->rules->draws == DRAWS_POOL ? "the 13-count alone" : "no count",
                    report->king_moves >= claim->rules->king_moves_limit
                        ? "the usual limit on such moves"
                        : "another limit, inside the tables,");
}
