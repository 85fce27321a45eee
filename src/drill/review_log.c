#include "drill/review_log.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MASTERED_DAYS = 21, MOST_DIGITS = 13 };

static const char state_word[] = "state ";
// The scheduler keeps eight decimal places, so a whole number of these loses nothing.
static const double state_scale = 1e8;

static int compare_keys(Span first, Span second) {
    size_t shorter = first.count < second.count ? first.count : second.count;
    int order = memcmp(first.bytes, second.bytes, shorter);
    return order ? order : (first.count > shorter) - (second.count > shorter);
}

static int compare_reviews(const void *first_review, const void *second_review) {
    const LoggedCard *first = first_review, *second = second_review;
    int order = compare_keys(first->key, second->key);
    if (order)
        return order;
    if (first->memory.reviewed != second->memory.reviewed)
        return first->memory.reviewed < second->memory.reviewed ? -1 : 1;
    if (first->is_state != second->is_state)
        return first->is_state ? 1 : -1;
    return first->key.bytes < second->key.bytes ? -1 : first->key.bytes > second->key.bytes;
}

// Reads a number in that range and the space after it.
static bool take_number(const char **at, int64_t least, int64_t most, int64_t *number) {
    size_t digits = strspn(*at, "0123456789");
    if (digits < 1 || digits > MOST_DIGITS || (*at)[digits] != ' ')
        return false;
    *number = strtoll(*at, NULL, 10);
    *at += digits + 1;
    return *number >= least && *number <= most;
}

static bool take_state(const char **at, MemoryState *memory) {
    int64_t phase, step, stability, difficulty;
    if (!take_number(at, PHASE_LEARNING, PHASE_RELEARNING, &phase) ||
        !take_number(at, 0, 1, &step) || !take_number(at, 1, INT64_MAX, &stability) ||
        !take_number(at, (int64_t)state_scale, 10 * (int64_t)state_scale, &difficulty))
        return false;
    memory->phase = (CardPhase)phase;
    memory->step = (int)step;
    memory->stability = (double)stability / state_scale;
    memory->difficulty = (double)difficulty / state_scale;
    return take_number(at, 0, INT64_MAX, &memory->due);
}

static bool parse_review(const char *line, size_t length, LoggedCard *review) {
    *review = (LoggedCard){.is_state = strncmp(line, state_word, strlen(state_word)) == 0};
    const char *at = line + (review->is_state ? strlen(state_word) : 0);
    int64_t rating;
    if (!take_number(&at, 0, 10 * (int64_t)LATEST_REVIEW_TIME, &review->memory.reviewed) ||
        !take_number(&at, RATING_AGAIN, RATING_EASY, &rating) ||
        (review->is_state && !take_state(&at, &review->memory)))
        return false;
    review->rating = (CardRating)rating;
    review->key = (Span){at, length - (size_t)(at - line)};
    return review->key.count > 0;
}

// Turns each card's run of reviews into one entry.
static void replay(ReviewLog *log) {
    LoggedCard *entries = log->cards.items;
    size_t kept = 0;
    for (size_t i = 0; i < log->cards.count; i++) {
        LoggedCard review = entries[i];
        bool again = kept && compare_keys(entries[kept - 1].key, review.key) == 0;
        MemoryState before = again ? entries[--kept].memory : (MemoryState){0};
        if (!review.is_state)
            review.memory = fsrs_review(before, review.rating, review.memory.reviewed);
        entries[kept++] = review;
    }
    log->cards.count = kept;
}

bool review_log_read(ReviewLog *log, const char *text, Error *error) {
    *log = (ReviewLog){0};
    for (size_t length; *(text += strspn(text, "\r\n")); text += length) {
        length = strcspn(text, "\r\n");
        LoggedCard review;
        if (!parse_review(text, length, &review))
            log->skipped++;
        else if (!ARRAY_PUSH(&log->cards, review))
            return error_out_of_memory(error);
    }
    if (log->cards.count)
        qsort(log->cards.items, log->cards.count, sizeof(LoggedCard), compare_reviews);
    replay(log);
    return true;
}

void review_log_free(ReviewLog *log) {
    free(log->cards.items);
}

static int compare_with_key(const void *key, const void *logged) {
    return compare_keys(*(const Span *)key, ((const LoggedCard *)logged)->key);
}

const LoggedCard *review_log_find(const ReviewLog *log, const char *key) {
    if (!log->cards.count)
        return NULL;
    return bsearch(&(Span){key, strlen(key)}, log->cards.items, log->cards.count,
                   sizeof(LoggedCard), compare_with_key);
}

void card_state_format(Text *out, const LoggedCard *card) {
    MemoryState memory = card->memory;
    text_format(out, "%s%lld %d %d %d %lld %lld %lld ", state_word, (long long)memory.reviewed,
                (int)card->rating, (int)memory.phase, memory.step,
                llround(memory.stability * state_scale), llround(memory.difficulty * state_scale),
                (long long)memory.due);
    text_add_bytes(out, card->key.bytes, card->key.count);
}

CardState card_state(const LoggedCard *logged, int64_t now) {
    if (!logged)
        return STATE_NEW;
    if (logged->memory.due <= now)
        return STATE_DUE;
    bool lasting =
        logged->memory.phase == PHASE_REVIEW && logged->memory.stability >= MASTERED_DAYS;
    return lasting ? STATE_MASTERED : STATE_LEARNING;
}

const char *card_state_name(CardState state) {
    static const char *const names[] = {"new", "due", "learning", "mastered"};
    return names[state];
}
