#include "endgame/shelf.h"

#include <stdlib.h>

Shelf *shelf_create(const Rules *rules, int pieces, Error *error) {
    Shelf *shelf = calloc(1, sizeof *shelf);
    if (!shelf) {
        error_out_of_memory(error);
        return NULL;
    }
    shelf->rules = rules;
    if (placings_make(&shelf->placings, pieces, error))
        return shelf;
    shelf_destroy(shelf);
    return NULL;
}

static void sheet_destroy(Sheet *sheet) {
    if (!sheet)
        return;
    free(sheet->outcomes);
    free(sheet->verdicts);
    free(sheet);
}

void shelf_destroy(Shelf *shelf) {
    if (!shelf)
        return;
    for (int key = 0; key < MATERIAL_KEYS; key++)
        sheet_destroy(shelf->sheets[key]);
    placings_free(&shelf->placings);
    free(shelf);
}

Sheet *shelf_add(Shelf *shelf, Material material, Error *error) {
    Layout layout = layout_of(material);
    Sheet *sheet = malloc(sizeof *sheet);
    Outcome *outcomes = layout.slots < SIZE_MAX ? calloc((size_t)layout.slots, 1) : NULL;
    if (!sheet || !outcomes) {
        free(sheet);
        free(outcomes);
        error_set(error, ERROR_SYSTEM, "out of memory: one class of %d pieces needs %.0f MB",
                  material_pieces(material), (double)layout.slots / 1e6);
        return NULL;
    }
    *sheet = (Sheet){layout, material_is_counted(shelf->rules, material), outcomes, NULL};
    return shelf->sheets[material_key(material)] = sheet;
}

void shelf_remove(Shelf *shelf, Material material) {
    sheet_destroy(shelf_sheet(shelf, material));
    shelf->sheets[material_key(material)] = NULL;
}

bool sheet_pack(Sheet *sheet, Error *error) {
    if (!sheet->outcomes)
        return true;
    size_t bytes = (size_t)(sheet->layout.slots / 4); // every layout is a multiple of four
    uint8_t *verdicts = malloc(bytes);
    if (!verdicts)
        return error_out_of_memory(error);
    if (sheet->counted)
        for (size_t slot = 0; slot < 4 * bytes; slot++)
            sheet->outcomes[slot] = sheet_entered(sheet, slot);
    const Outcome *four = sheet->outcomes;
    for (size_t i = 0; i < bytes; i++, four += 4)
        verdicts[i] = (uint8_t)(outcome_verdict(four[0]) | outcome_verdict(four[1]) << 2 |
                                outcome_verdict(four[2]) << 4 | outcome_verdict(four[3]) << 6);
    free(sheet->outcomes);
    sheet->outcomes = NULL;
    sheet->verdicts = verdicts;
    return true;
}

Outcome shelf_best_capture(const Shelf *shelf, Position position, bool large) {
    MoveList list;
    position.turn = BLACK; // as it is already, but now the compiler knows
    moves_generate_captures(shelf->rules, position, &list);
    Outcome best = OUTCOME_LOST;
    for (int i = 0; i < list.count && best != OUTCOME_WON; i++) {
        Outcome after = shelf_entered(shelf, position_after(position, list.moves[i]));
        best = outcome_better(best, outcome_before(after));
    }
    return large ? outcome_at_once(best) : best;
}
