// The flaws of a repertoire: its unsound moves, and its holes, which are the replies that it lacks
// although they are sound or often played.
#pragma once

#include "engine/engine.h"
#include "repertoire/repertoire.h"

typedef enum { REPERTOIRE_UNSOUND, REPERTOIRE_HOLE } RepertoireFlawKind;

typedef struct {
    RepertoireFlawKind kind;
    const RepertoirePosition *at;
    SearchLine line; // the unsound move or the missing reply, then best play
    SearchLine best; // in that position
    bool sound;      // this and the counts are for a hole
    int64_t games;   // in which the reply was played
    int64_t total;   // that went on from the position
} RepertoireFlaw;

typedef ARRAY(RepertoireFlaw) RepertoireFlaws;

typedef struct {
    Engine *engine;
    SearchRequest limits; // for each position; its `progress` hears of each
    // Counts the games in which each of the moves was played; `games` starts as zeros.
    bool (*count_games)(void *context, const Game *game, const MoveList *moves, int64_t *games,
                        Error *error);
    void *context;
} RepertoireCheck;

// The unsound moves come first, then the holes that are often played, the commonest first, and then
// the other holes, the earliest first. The caller frees the list, even on failure.
bool repertoire_check(const Repertoire *repertoire, const RepertoireCheck *check,
                      RepertoireFlaws *flaws, Error *error);

// Adds the flaw as a JSON object.
void repertoire_flaw_json(Text *out, const RepertoireFlaw *flaw, Notation notation);
// Adds a sentence or two about it, which do not say how its position is reached.
void repertoire_flaw_format(Text *out, const RepertoireFlaw *flaw, Notation notation);
