// A match's games as PDN. The file is also all that is needed to resume the match.
#pragma once

#include "base/files.h"
#include "match/tourney.h"

typedef struct {
    File *file;
    File *lock;
    char settings[32]; // the MatchSettings tag: a version, and a checksum of all that shapes a game
} TourneyFile;

// Opens or makes the file, and refuses one that another match has open. If it holds games they are
// added to `standing`, but only with `resume`, and only if they were played with these settings. A
// last game that was cut short is dropped.
bool tourney_file_open(TourneyFile *file, const char *path, bool resume, const Tourney *tourney,
                       Standing *standing, Error *error);
bool tourney_file_add(TourneyFile *file, const Tourney *tourney, const FinishedGame *finished,
                      Error *error);
// Also takes one that is all zero, or failed to open.
void tourney_file_close(TourneyFile *file);
