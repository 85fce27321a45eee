// One profile's collection of games: adding, searching and exploring them.
//
// It is the same code over SQLite and over a browser's storage (base/block_store.h). The games that
// the user has saved on the page are in it too, and follow their records. No lock is held between
// calls, except by an edit (games/edit.h). One thread uses a Collection at a time.
#pragma once

#include "base/progress.h"
#include "endgame/material.h"
#include "tree/tree.h"

typedef struct Collection Collection;

typedef uint32_t GameId; // from 1, and never used again

// `profile` is a name or an id, or NULL for the usual one. `progress` must outlive the collection.
Collection *collection_open(const char *home, const char *profile, const Progress *progress,
                            Error *error);
// `collection` may be NULL.
void collection_close(Collection *collection);
// The profile's name, if there are several; otherwise NULL.
const char *collection_profile_name(const Collection *collection);
// Removes every trace, as when the profile is deleted. The collection can then only be closed.
bool collection_erase(Collection *collection, Error *error);

typedef enum {
    WANT_ANY_RESULT,
    WANT_BLACK_WINS,
    WANT_WHITE_WINS,
    WANT_DRAWS,
    WANT_UNFINISHED,
    WANT_PLAYER_WINS,
    WANT_PLAYER_LOSSES
} WantedResult;

// A game must meet every part that is set, so {0} matches all. games/fold.h says how names match.
typedef struct {
    const Rules *rules;
    const char *player;
    const char *opponent;
    bool has_side;
    Side side; // the player's
    const char *event;
    const char *opening;
    int first_year;
    int last_year;
    WantedResult result;
    const Position *position; // this and the material are looked for along the main line
    const Material *material; // whose MOVER is Black
    bool imported_only;       // leaves out what is there only because it was saved on the page
} GameFilter;

typedef struct {
    GameId id;
    uint32_t date; // rises with the date; 0 if unknown
    Side side;     // the player's, if the filter names one
} FoundGame;

typedef ARRAY(FoundGame) FoundGames;

// Replaces `found` with the latest `most` games that match, by date and then by id. `*total` counts
// all that match.
bool collection_find(Collection *collection, const GameFilter *filter, size_t most,
                     FoundGames *found, size_t *total, Error *error);
void found_games_sort_by_id(FoundGames *found);

// Fails with ERROR_INPUT if there is no such game, as when it has been deleted since it was found.
// On success the caller frees the tree.
bool collection_load(Collection *collection, GameId id, Tree *tree, Error *error);
// The same as PDN, but without the notes that only a saved copy has. It lasts until the next call.
const char *collection_imported_pdn(Collection *collection, GameId id, Error *error);

typedef struct {
    const char *opening; // NULL if it has no name
    const char *record;  // the id under which the page has saved the game, or NULL
    const char *title;   // of that record
} GameLabels;

// For the game that was last loaded. The strings last until the next is.
bool collection_labels(Collection *collection, GameId id, GameLabels *labels, Error *error);

// A game's review is kept as text until the game is deleted. Adds nothing if it has none.
bool collection_review(Collection *collection, GameId id, Text *out, Error *error);
bool collection_keep_review(Collection *collection, GameId id, const char *text, Error *error);
