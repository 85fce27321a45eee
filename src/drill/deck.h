// All that a book has to teach one pupil, and what should come next.
#pragma once

#include "drill/line.h"

typedef enum {
    DRILL_DUE,      // what is due, and then what is new
    DRILL_MISTAKES, // what was last answered wrongly
    DRILL_AHEAD     // what will be due soonest
} DrillMode;

enum { EITHER_SIDE = -1 };

typedef struct {
    const Book *book;
    const ReviewLog *log;
    int64_t now;
    DrillMode mode;
    const char *chart; // NULL for all
    int side;          // a Side, or EITHER_SIDE
    int notation;      // of a lesson's sentences, or -1 for the rule set's own
} DeckQuery;

#define NOT_WANTED INT64_MAX
#define WANTED_NEW (INT64_MAX - 1)

// What counts of a card's history in this line; NULL if the card is new there.
const LoggedCard *deck_find_card(const DeckQuery *query, const DrillLine *line, const char *key);
// Lower is sooner. `logged` is NULL for a new card.
int64_t card_urgency(const DeckQuery *query, const LoggedCard *logged);

typedef struct {
    int states[STATE_COUNT]; // of cards, each counted once
    int mistakes;
    int64_t next_due;            // the first time after now that a card falls due, or 0
    ARRAY(RepertoireLine) queue; // the lines that have a card that is wanted, most urgent first
} Deck;

// Whether or not this fails, the caller frees the queue's items.
bool deck_build(Deck *deck, const DeckQuery *query, Error *error);
