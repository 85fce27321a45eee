// What a pupil remembers, worked out from the review log. The log has a line "TIME RATING KEY" for
// each answer, in any order, so that the logs of two devices join by being put together. A line
// that `card_state_format` wrote stands for all of that card's reviews up to its time.
#pragma once

#include "base/array.h"
#include "base/stream.h"
#include "drill/fsrs.h"

#define LATEST_REVIEW_TIME 1e11

typedef struct {
    Span key; // in the log
    MemoryState memory;
    CardRating rating; // the last
    bool is_state;     // it was read as a state, not as one review
} LoggedCard;

typedef struct {
    ARRAY(LoggedCard) cards; // by key
    size_t skipped;          // lines that were not reviews
} ReviewLog;

typedef enum { STATE_NEW, STATE_DUE, STATE_LEARNING, STATE_MASTERED, STATE_COUNT } CardState;

// `text` must outlive the log. Whether or not this fails, `review_log_free` ends it.
bool review_log_read(ReviewLog *log, const char *text, Error *error);
void review_log_free(ReviewLog *log);
// NULL for a card that was never asked.
const LoggedCard *review_log_find(const ReviewLog *log, const char *key);

// Adds "state TIME RATING PHASE STEP STABILITY DIFFICULTY DUE KEY", which reads back exactly.
void card_state_format(Text *out, const LoggedCard *card);

// `logged` may be NULL. A card is mastered once it is expected to stay for three weeks.
CardState card_state(const LoggedCard *logged, int64_t now);
const char *card_state_name(CardState state);
