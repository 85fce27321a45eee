// Whole tables in memory, as building and checking need them. A sheet holds one class, with every
// position, whether or not a capture is due.
#pragma once

#include "endgame/outcome.h"
#include "endgame/placings.h"
#include "endgame/tables.h"

typedef struct {
    Layout layout;
    bool counted;      // the 13-count starts here
    Outcome *outcomes; // by slot, with the 13-count ignored; NULL once packed
    uint8_t *verdicts; // once packed: four to a byte, with the count applied
} Sheet;

typedef struct {
    const Rules *rules;
    Placings placings;
    Sheet *sheets[MATERIAL_KEYS];
} Shelf;

Shelf *shelf_create(const Rules *rules, int pieces, Error *error);
// `shelf` may be NULL.
void shelf_destroy(Shelf *shelf);

static inline Sheet *shelf_sheet(const Shelf *shelf, Material material) {
    return shelf->sheets[material_key(material)];
}

// A sheet filled with OUTCOME_NONE.
Sheet *shelf_add(Shelf *shelf, Material material, Error *error);
void shelf_remove(Shelf *shelf, Material material);
// Drops the distances, which classes of more than five pieces have no use for.
bool sheet_pack(Sheet *sheet, Error *error);

// Whether the class's distances are to the next capture or man's move, not to the end.
static inline bool material_is_large(Material material) {
    return material_pieces(material) > TABLES_PLIES_PIECES;
}

ALWAYS_INLINE Verdict verdicts_at(const uint8_t *verdicts, uint64_t slot) {
    return (Verdict)(verdicts[slot / 4] >> (2 * (slot % 4)) & 3);
}

// The outcome for a position that play has just brought into the class.
ALWAYS_INLINE Outcome sheet_entered(const Sheet *sheet, uint64_t slot) {
    if (!sheet->outcomes)
        return outcome_of(verdicts_at(sheet->verdicts, slot), 0);
    Outcome outcome = sheet->outcomes[slot];
    return sheet->counted ? outcome_counted(outcome, sheet->layout.material.kings[MOVER] == 1, 0)
                          : outcome;
}

// The same for any position whose class is on the shelf, or whose mover has no piece left.
ALWAYS_INLINE Outcome shelf_entered(const Shelf *shelf, Position position) {
    if (!position_pieces(position, position.turn))
        return OUTCOME_LOST;
    Stance stance = stance_of(position);
    const Sheet *sheet = shelf_sheet(shelf, stance_material(stance));
    return sheet_entered(sheet, layout_slot(&sheet->layout, stance));
}

// The outcome of the best capture in a position that has one, with Black to move.
Outcome shelf_best_capture(const Shelf *shelf, Position position, bool large);
