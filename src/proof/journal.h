// A text file that only grows: a heading, then a record a line. A record is a FEN, some words and a
// checksum, so one that a crash cut short is known and skipped.
#pragma once

#include "base/stream.h"
#include "rules/position.h"

enum { JOURNAL_MOST_FIELDS = 8 };

typedef struct {
    Text path;
    const char *heading; // the first line, which names the format and its version
    uint64_t read_bytes;
} Journal;

typedef struct {
    Position position;
    int count;
    const char *fields[JOURNAL_MOST_FIELDS];
} JournalRecord;

typedef struct {
    bool (*take)(void *context, const JournalRecord *record); // false when memory runs out
    void *context;
} JournalReader;

// Adds a record whose fields are the words that `format` makes.
void journal_format(Text *records, Position position, const char *format, ...) PRINTF_LIKE(3);
// Returns once they are on the disk.
bool journal_append(const Journal *journal, const Text *records, Error *error);

bool journal_parse(Span text, JournalReader reader, Error *error);
// Reads the records that are new since the last call. A missing file has none; one with another
// heading is refused.
bool journal_read(Journal *journal, JournalReader reader, Error *error);
