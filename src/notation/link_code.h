// The code that a link carries: a version, one long number and a checksum, all in letters and
// digits. Each thing that the number holds takes a factor of as many values as it could have, so a
// move takes just what the choice needs. Things are popped in the reverse of their pushing.
#pragma once

#include "base/text.h"
#include "rules/movegen.h"

enum { LONGEST_CODE = 4000, LINK_IDS = 1 << 30, LINK_NAME_BYTES = 24 };

// Starts as {0}. Once all is popped, its length is 0.
typedef struct {
    size_t length;
    uint8_t digits[LONGEST_CODE]; // lowest first
} LongNumber;

// Each push is false if there is no more room.
bool number_push(LongNumber *number, int value, int radix);
int number_pop(LongNumber *number, int radix);

// A name has at most `most` bytes, and room for one more. `link_name_copy` cuts a long one short
// between two characters, and takes NULL for "".
void link_name_copy(char *name, const char *text, int most);
bool number_push_name(LongNumber *number, const char *name, int most);
void number_pop_name(LongNumber *number, char *name, int most);

bool number_push_rules(LongNumber *number, const Rules *rules);
const Rules *number_pop_rules(LongNumber *number, Error *error);

bool number_push_move(LongNumber *number, const Rules *rules, Position position, Move move);
// False if the position has no move.
bool number_pop_move(LongNumber *number, const Rules *rules, Position position, Move *move);

bool link_code_write(Text *out, const LongNumber *number, int version, Error *error);
// Refuses a code that is damaged, or whose version is after `latest`.
bool link_code_read(const char *code, int latest, LongNumber *number, Error *error);
// Sets the error for a code that makes no sense.
bool link_damaged(Error *error);
