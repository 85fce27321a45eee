#include "proof/proof_file.h"

#include "base/bytes.h"
#include "base/files.h"
#include "base/number.h"
#include "base/peek.h"
#include "base/version.h"
#include "notation/decode.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "notation/window.h"
#include "proof/manifest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT_SIGNATURE "spearhit-proof"
#define COMPACT_SIGNATURE "spearhit-compact-proof"
#define MANIFEST_SIGNATURE "spearhit-manifest"
#define JOB_WORD "job"
#define BLANKS " \t"

enum {
    PROOF_VERSION = 1,
    HEADING_WORDS = 7,
    MOST_LINE_BYTES = 1024,
    MOST_FILE_BYTES = INT32_MAX,
    NUMBER_BYTES = 8,
    DRAIN_BYTES = 1 << 16
};

static void add_heading(Text *out, const char *signature, const ProofClaim *claim) {
    text_format(out, "%s %d %s %s %s %s %d", signature, PROOF_VERSION, claim->rules->name,
                fen_of(claim->root).text, side_key(claim->side), claim->wins ? "wins" : "draws",
                claim->pieces);
    if (claim->even)
        text_format(out, "+%d", claim->even);
    text_add_char(out, '\n');
}

bool proof_write_text(const Proof *proof, const Sink *sink, Error *error) {
    Text out = {0};
    bool written = true;
    for (const Strategy *part = proof->strategies; part < proof->strategies + proof->count;
         part++) {
        add_heading(&out, proof_job_count(proof) ? MANIFEST_SIGNATURE : TEXT_SIGNATURE,
                    &part->claim);
        for (size_t i = 0; written && i < part->jobs.entries.count; i++) {
            const PositionEntry *job = &part->jobs.entries.items[i];
            text_format(&out, "%s " JOB_WORD " %s\n", fen_of(job->position).text,
                        part->job_names.data + job->value);
            written = out.length < DRAIN_BYTES || sink_drain(sink, &out, error);
        }
        for (size_t i = 0; written && i < part->choices.entries.count; i++) {
            Position position = part->choices.entries.items[i].position;
            Move move;
            strategy_move(part, position, &move);
            text_format(&out, "%s %s\n", fen_of(position).text,
                        move_path(part->claim.rules, position, move).text);
            written = out.length < DRAIN_BYTES || sink_drain(sink, &out, error);
        }
    }
    written = written && sink_drain(sink, &out, error);
    text_free(&out);
    return written;
}

static void add_number(Text *out, uint64_t number) {
    unsigned char bytes[NUMBER_BYTES];
    bytes_store(bytes, sizeof bytes, number);
    text_add_bytes(out, bytes, sizeof bytes);
}

bool proof_write_compact(const Proof *proof, const Sink *sink, Error *error) {
    Text out = {0};
    for (int i = 0; i < proof->count; i++) {
        Text bits = {0};
        strategy_pack(&proof->strategies[i], &bits);
        add_heading(&out, COMPACT_SIGNATURE, &proof->strategies[i].claim);
        add_number(&out, bits.length);
        text_add_bytes(&out, text_string(&bits), bits.length);
        out.failed |= bits.failed;
        text_free(&bits);
    }
    add_number(&out, bytes_checksum(text_string(&out), out.length));
    bool written = sink_drain(sink, &out, error);
    text_free(&out);
    return written;
}

bool proof_save(const Proof *proof, const char *path, Error *error) {
    File *file = file_replace(path, error);
    if (!file)
        return false;
    const char *ending = strrchr(path, '.');
    Sink sink = file_sink(file);
    if (ending && string_equal_folded(ending, ".txt") ? proof_write_text(proof, &sink, error)
                                                      : proof_write_compact(proof, &sink, error))
        return file_commit(file, error);
    file_close(file);
    return false;
}

typedef struct {
    char bytes[MOST_LINE_BYTES + 1];
    int count; // may be more than `words` holds
    const char *words[HEADING_WORDS];
} ProofLine;

static bool take_line(Span *rest, ProofLine *line, Error *error) {
    const char *end = memchr(rest->bytes, '\n', rest->count);
    size_t length = end ? (size_t)(end - rest->bytes) : rest->count;
    if (length > MOST_LINE_BYTES)
        return error_set(error, ERROR_INPUT, "it is longer than %d bytes", MOST_LINE_BYTES);
    memcpy(line->bytes, rest->bytes, length);
    line->bytes[length] = '\0';
    length += end != NULL;
    *rest = (Span){rest->bytes + length, rest->count - length};
    line->count = 0;
    for (char *at = line->bytes; *(at += strspn(at, BLANKS)); line->count++) {
        if (line->count < HEADING_WORDS)
            line->words[line->count] = at;
        at += strcspn(at, BLANKS);
        if (*at)
            *at++ = '\0';
    }
    return true;
}

static bool parse_either(const char *word, const char *yes, const char *no, bool *value,
                         Error *error) {
    *value = string_equal_folded(word, yes);
    return *value || string_equal_folded(word, no) ||
           error_set(error, ERROR_INPUT, "'%s' should be %s or %s", word, yes, no);
}

static bool parse_claim(const ProofLine *line, ProofClaim *claim, Error *error) {
    int64_t number = PROOF_VERSION;
    if (line->count > 1 && (!number_parse_integer(line->words[1], &number) || number < 1))
        return error_set(error, ERROR_INPUT, "this program reads proofs of version %d, not '%s'",
                         PROOF_VERSION, line->words[1]);
    if (!version_check("proof", number, PROOF_VERSION, error))
        return false;
    if (line->count != HEADING_WORDS)
        return error_set(error, ERROR_INPUT,
                         "a heading is: " TEXT_SIGNATURE
                         " 1 RULES FEN black|white wins|draws PIECES");
    claim->rules = rules_find(line->words[2], NULL);
    if (!claim->rules)
        return error_set(error, ERROR_INPUT, "there is no rule set '%s'", line->words[2]);
    bool black;
    if (!fen_parse(line->words[3], &claim->root, error) ||
        !parse_either(line->words[4], "black", "white", &black, error) ||
        !parse_either(line->words[5], "wins", "draws", &claim->wins, error))
        return false;
    char pieces[MOST_LINE_BYTES + 1];
    snprintf(pieces, sizeof pieces, "%s", line->words[6]);
    char *plus = strchr(pieces + 1, '+');
    if (plus)
        *plus = '\0';
    if (!number_parse_integer(pieces, &number) || number < PROOF_LEAST_PIECES ||
        number > TABLES_MAX_PIECES)
        return error_set(error, ERROR_INPUT,
                         "PIECES is '%s', but must be at least %d, so that the 13-count starts "
                         "inside the tables, and at most %d",
                         line->words[6], PROOF_LEAST_PIECES, TABLES_MAX_PIECES);
    claim->side = black ? BLACK : WHITE;
    claim->pieces = (int)number;
    if (plus && (!number_parse_integer(plus + 1, &number) || number <= claim->pieces ||
                 number > TABLES_MAX_PIECES))
        return error_set(
            error, ERROR_INPUT,
            "PIECES is '%s', but its second number must be above the first, and at most %d",
            line->words[6], TABLES_MAX_PIECES);
    claim->even = plus ? (int)number : 0;
    return true;
}

static bool open_section(Proof *proof, const ProofLine *line, Error *error) {
    ProofClaim claim;
    if (!parse_claim(line, &claim, error))
        return false;
    const ProofClaim *first = &proof->strategies[0].claim;
    if (proof->count == 2 ||
        (proof->count == 1 &&
         (first->wins || claim.wins || first->side == claim.side || first->rules != claim.rules ||
          !position_equal(first->root, claim.root))))
        return error_set(error, ERROR_INPUT,
                         "only an exact draw has a second section: one 'draws' for each side, "
                         "with the same rules and position");
    proof->strategies[proof->count++] = (Strategy){.claim = claim};
    return true;
}

static bool add_choice(Proof *proof, const ProofLine *line, Error *error) {
    Strategy *strategy = &proof->strategies[proof->count - 1];
    Position position;
    Move move;
    bool is_job = line->count == 3 && string_equal_folded(line->words[1], JOB_WORD);
    if (line->count != 2 && !is_job)
        return error_set(error, ERROR_INPUT, "it should be a FEN and a move");
    if (!fen_parse(line->words[0], &position, error))
        return false;
    if (is_job)
        return strategy_add_job(strategy, position, line->words[2], error);
    const Rules *rules = strategy->claim.rules;
    if (!move_parse(rules, position, line->words[1], notation_of(rules), &move, error)) {
        proof->check.flaw = FLAW_ILLEGAL_MOVE;
        proof->check.flawed = position;
        return error_prefix(error, "at %s: an illegal move", fen_of(position).text);
    }
    MoveList legal;
    proof_moves(rules, position, &legal);
    uint32_t choice = (uint32_t)moves_find(&legal, move);
    const PositionEntry *given = position_map_insert(&strategy->choices, position, choice);
    if (!given)
        return error_out_of_memory(error);
    return given->value == choice ||
           error_set(error, ERROR_INPUT, "at %s: another move was given earlier",
                     fen_of(position).text);
}

// Text that went through a word processor has its spaces and dashes changed, and an email's has
// '>'.
static bool read_line(Window *window, Proof *proof, Error *error) {
    size_t length = strcspn(window->next, "\n");
    Text plain = {0};
    text_add_plain(&plain, window->next, length);
    // Past the limit the window may not hold the whole line, so it is refused as it stands.
    const char *start = length > MOST_LINE_BYTES
                            ? window->next
                            : text_string(&plain) + strspn(text_string(&plain), BLANKS ">");
    ProofLine line;
    bool taken =
        text_check(&plain, error) && take_line(&(Span){start, strlen(start)}, &line, error);
    text_free(&plain);
    window_advance(window, window->next + length + (window->next[length] == '\n'));
    if (!taken)
        return false;
    if (line.count == 0)
        return true;
    if (string_equal_folded(line.words[0], TEXT_SIGNATURE) ||
        string_equal_folded(line.words[0], MANIFEST_SIGNATURE))
        return open_section(proof, &line, error);
    if (proof->count == 0)
        return error_set(error, ERROR_INPUT, "a proof starts with '" TEXT_SIGNATURE "'");
    return add_choice(proof, &line, error);
}

// A line at a time, so that the wrong file is refused at once, whatever its size.
static bool read_lines(Window *window, const Source *source, Proof *proof, Error *error) {
    enum { LONGER_THAN_A_LINE = 4096 };
    for (size_t number = 1; window_fill(window, LONGER_THAN_A_LINE, error) && *window->next;
         number++) {
        if (source->size > MOST_FILE_BYTES || window_bytes_read(window) > MOST_FILE_BYTES)
            return error_set(error, ERROR_INPUT, "%s: larger than the limit of %d bytes",
                             source->name, MOST_FILE_BYTES);
        if (!read_line(window, proof, error))
            return error_prefix(error, "%s: line %zu", source->name, number);
    }
    if (window->failure.kind != ERROR_NONE)
        return false;
    return proof->count > 0 ||
           error_set(error, ERROR_INPUT, "%s: there is no proof in it", source->name);
}

static bool read_compact(Span rest, Proof *proof, Error *error) {
    // A later version may have another checksum.
    long version = strtol(rest.bytes + strlen(COMPACT_SIGNATURE), NULL, 10);
    if (!version_check("proof", version, PROOF_VERSION, error))
        return false;
    rest.count -= NUMBER_BYTES;
    if (bytes_load((const unsigned char *)rest.bytes + rest.count, NUMBER_BYTES) !=
        bytes_checksum(rest.bytes, rest.count))
        return error_set(error, ERROR_INPUT, "it is damaged or cut short: its checksum is wrong");
    while (rest.count > 0) {
        ProofLine line;
        if (!take_line(&rest, &line, error) || !open_section(proof, &line, error))
            return false;
        bool sized = rest.count >= NUMBER_BYTES;
        uint64_t size = sized ? bytes_load((const unsigned char *)rest.bytes, NUMBER_BYTES) : 0;
        if (!sized || size > rest.count - NUMBER_BYTES)
            return error_set(error, ERROR_INPUT, "a section runs past the end of the file");
        Strategy *strategy = &proof->strategies[proof->count - 1];
        text_add_bytes(&strategy->bits, rest.bytes + NUMBER_BYTES, (size_t)size);
        if (!text_check(&strategy->bits, error))
            return false;
        rest = (Span){rest.bytes + NUMBER_BYTES + size, rest.count - NUMBER_BYTES - (size_t)size};
    }
    return true;
}

static bool set_folder(Proof *proof, const char *path, Error *error) {
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\", path[length - 1]))
        length--;
    text_add_bytes(&proof->folder, path, length);
    return text_check(&proof->folder, error);
}

bool proof_read(const Source *source, Proof *proof, Error *error) {
    Peek file;
    if (!peek_start(&file, source, error))
        return false;
    if (strncmp(file.head, COMPACT_SIGNATURE, strlen(COMPACT_SIGNATURE)) != 0) {
        Window window = window_open(&file.whole);
        bool read =
            read_lines(&window, source, proof, error) && set_folder(proof, source->name, error);
        window_close(&window);
        return read;
    }
    Text raw = {0};
    bool read = source_read_all(&file.whole, MOST_FILE_BYTES, &raw, error) &&
                (read_compact((Span){raw.data, raw.length}, proof, error) ||
                 error_prefix(error, "%s", source->name));
    text_free(&raw);
    return read;
}
