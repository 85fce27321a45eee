// The opening book's compact form, which names no position or move: docs/openings.md specifies it.
#include "engine/opening_entries.h"

#include "base/bytes.h"
#include "base/embedded.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFolder embedded_openings;

static const char compact_name[] = "spearhit-compact-openings";
enum { CHECKSUM_SIZE = 8 };

// LEB128.
static void put_number(Text *out, int number) {
    for (; number >= 128; number /= 128)
        text_add_char(out, (char)(128 + number % 128));
    text_add_char(out, (char)number);
}

// -1 if the bytes end first, or if it is larger than any that a book holds.
static int take_number(Span *rest) {
    int number = 0;
    for (int shift = 0; rest->count > 0 && shift <= 14; shift += 7) {
        int byte = (unsigned char)rest->bytes[0];
        span_skip(rest, 1);
        number |= byte % 128 << shift;
        if (byte < 128)
            return number;
    }
    return -1;
}

// `expected` is the score that the move which led here was given.
static void put_entry(const OpeningBook *book, int index, int expected, bool *written, Text *out) {
    const OpeningEntry *entry = &book->entries.items[index];
    const OpeningBranch *branches = opening_branches(book, entry);
    written[index] = true;
    int best = -SCORE_INFINITE;
    for (int i = 0; i < entry->count; i++)
        best = max_int(best, branches[i].searched);
    put_number(out, 2 * abs(best + expected) - (best + expected < 0));
    MoveList legal;
    moves_generate(book->rules, entry->position, &legal);
    MoveList sorted = legal;
    moves_sort(&sorted);
    for (int i = 0; i < sorted.count; i++) {
        const OpeningBranch *branch = &branches[moves_find(&legal, sorted.moves[i])];
        bool descends = branch->child != NO_ENTRY && !written[branch->child];
        put_number(out, 2 * (branch->bounded ? 0 : 1 + best - branch->searched) + descends);
        if (descends)
            put_entry(book, branch->child, branch->bounded ? best : branch->searched, written, out);
    }
}

void opening_book_format_compact(const OpeningBook *book, Text *out) {
    size_t start = out->length;
    opening_header_format(book, compact_name, out);
    int root = opening_book_find(book, rules_start(book->rules));
    bool *written = calloc(book->entries.count + 1, sizeof *written);
    out->failed |= !written;
    if (written && root != NO_ENTRY)
        put_entry(book, root, 0, written, out);
    free(written);
    unsigned char checksum[CHECKSUM_SIZE];
    bytes_store(checksum, CHECKSUM_SIZE,
                bytes_checksum(text_string(out) + start, out->length - start));
    text_add_bytes(out, checksum, CHECKSUM_SIZE);
}

typedef struct {
    Span rest;
    OpeningBook *book;
    const Rules *grown_for;
    Error *error;
} CompactReader;

static bool refuse_damaged(Error *error) {
    return error_set(error, ERROR_INPUT, "the opening book is damaged or cut off");
}

static bool take_entry(CompactReader *reader, Position position, int expected) {
    MoveList legal;
    moves_generate(reader->grown_for, position, &legal);
    int change = take_number(&reader->rest);
    int best = (change % 2 ? -(change + 1) / 2 : change / 2) - expected;
    if (change < 0 || abs(best) > SCORE_WIN || !opening_book_can_hold(reader->grown_for, position))
        return refuse_damaged(reader->error);
    moves_sort(&legal);
    OpeningMoves playable = {0};
    for (int i = 0; i < legal.count; i++) {
        int code = take_number(&reader->rest);
        int score = code < 2 ? best : best + 1 - code / 2;
        if (code < 0 || score < -SCORE_WIN)
            return refuse_damaged(reader->error);
        if (code >= 2)
            playable.moves[playable.count++] = (OpeningMove){legal.moves[i], score};
        if (code % 2 && !take_entry(reader, position_after(position, legal.moves[i]), score))
            return false;
    }
    return (playable.count > 0 || refuse_damaged(reader->error)) &&
           opening_book_add_read(reader->book, reader->grown_for, position, &playable,
                                 reader->error);
}

bool opening_book_is_compact(Span file) {
    return file.count >= strlen(compact_name) &&
           memcmp(file.bytes, compact_name, strlen(compact_name)) == 0;
}

static bool take_entries(CompactReader *reader, Span file) {
    const char *end = memchr(file.bytes, '\n', file.count);
    size_t start = end ? (size_t)(end + 1 - file.bytes) : file.count;
    size_t checked = file.count - CHECKSUM_SIZE;
    if (start > checked || bytes_checksum(file.bytes, checked) !=
                               bytes_load((const unsigned char *)file.bytes + checked, 8))
        return refuse_damaged(reader->error);
    reader->rest = (Span){file.bytes + start, checked - start};
    return (reader->rest.count == 0 || take_entry(reader, rules_start(reader->grown_for), 0)) &&
           (reader->rest.count == 0 || refuse_damaged(reader->error));
}

OpeningBook *opening_book_parse_compact(Span file, const char *name, const Rules *rules,
                                        Error *error) {
    CompactReader reader = {.error = error};
    reader.book = opening_book_begin(file.bytes, compact_name, rules, &reader.grown_for, error);
    if (!reader.book || !take_entries(&reader, file)) {
        error_prefix(error, "%s", name);
        opening_book_destroy(reader.book);
        return NULL;
    }
    reader.book->is_compact = true;
    opening_book_back_up(reader.book);
    return reader.book;
}

OpeningBook *opening_book_builtin(const Rules *rules, Error *error) {
    for (size_t i = 0; i < embedded_openings.count; i++) {
        const EmbeddedFile *embedded = &embedded_openings.files[i];
        Span file = {(const char *)embedded->bytes, embedded->size};
        if (!opening_header_suits(file.bytes, rules))
            continue;
        return opening_book_is_compact(file)
                   ? opening_book_parse_compact(file, embedded->name, rules, error)
                   : opening_book_parse(file.bytes, embedded->name, rules, error);
    }
    return opening_book_create(rules, (OpeningSettings){0}, error);
}
