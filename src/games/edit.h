// Changes to a collection's games. One edit is one transaction: nothing is kept until
// `edit_commit`, and other programs wait to write until it ends.
#pragma once

#include "games/collection.h"

typedef struct CollectionEdit CollectionEdit;

CollectionEdit *edit_begin(Collection *collection, Error *error);
// Both end the edit. The second undoes it, and takes NULL.
bool edit_commit(CollectionEdit *edit, Error *error);
void edit_abandon(CollectionEdit *edit);

typedef enum {
    IMPORT_ADDED,
    IMPORT_DUPLICATE,
    IMPORT_UPDATED // a duplicate whose notes or tags have been added to the game that was there
} ImportOutcome;

bool edit_import(CollectionEdit *edit, const Tree *tree, ImportOutcome *outcome, Error *error);
// Fails with ERROR_INPUT if there is no such game.
bool edit_delete(CollectionEdit *edit, GameId id, Error *error);

// For saved.c: gives the game that a saved one is, which is added if need be. `renew` hears of a
// game that is there only as a saved one, and says whether this is to replace it.
bool edit_link_saved(CollectionEdit *edit, const Tree *tree,
                     bool (*renew)(void *context, GameId id), void *context, GameId *id,
                     Error *error);
