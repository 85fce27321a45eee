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

static bool meets_limit(const ProofClaim *claim, const CheckReport *report) {
    return claim->wins && report->king_moves >= claim->rules->king_moves_limit;
}

void proof_figures_json(Text *out, const Proof *proof, const CheckReport *report) {
    json_integer(out, "pieces", proof->strategies[0].claim.pieces);
    json_integer(out, "positions", (int64_t)proof_size(proof));
    json_integer(out, "leaves", (int64_t)report->leaves);
    json_integer(out, "king_moves", report->king_moves);
    json_string(out, "could_be_drawn_by",
                meets_limit(&proof->strategies[0].claim, report) ? draw_reason_text(DRAW_KING_MOVES)
                                                                 : NULL);
}

void proof_figures_format(Text *out, const Proof *proof, const CheckReport *report) {
    const ProofClaim *claim = &proof->strategies[0].claim;
    text_format(out,
                "\nThe proof gives moves in %zu positions, and ends %" PRIu64
                " times in the %d-piece tables or a finished game.",
                proof_size(proof), report->leaves, claim->pieces);
    if (!claim->wins)
        return;
    text_add(out, claim->rules->draws == DRAWS_POOL
                      ? "\nIt honours the 13-count, and ignores every other count and limit."
                      : "\nIt ignores every count and limit.");
    if (meets_limit(claim, report))
        text_format(out, "\nIt needs up to %d moves in a row by kings alone, so %s could void it.",
                    report->king_moves, draw_reason_text(DRAW_KING_MOVES));
}
