// A libFuzzer target for the files that Spearhit keeps: endgame tables, opening books, networks,
// audits, ledgers, proved positions and checkpoints. An input's first bytes say which it is. Its
// checksums are made right, since a changed file would otherwise get no further than those.
#include "base/bytes.h"
#include "base/files.h"
#include "book/audit_file.h"
#include "endgame/table_file.h"
#include "endgame/tables.h"
#include "engine/network.h"
#include "engine/opening_entries.h"
#include "notation/fen.h"
#include "proof/ledger.h"
#include "proof/proved.h"
#include "proof/search/node_table.h"
#include "support/scratch_folder.h"
#include "target.h"

#include <inttypes.h>
#include <string.h>

enum { WORD = 8 };

static const Material king_against_king = {.kings = {1, 1}};
static char *home;
static TableFolder table_folder;

// Not by `file_save`, which would wait for the disk.
static void put_file(const char *path, const Text *contents) {
    file_remove(path);
    File *file = file_append(path, NULL);
    REQUIRE(file && file_write(file, contents->data, contents->length, NULL));
    file_close(file);
}

static void put_table(Material material, const Text *contents) {
    Text path = table_folder_path(&table_folder, material, TABLE_ENDING);
    put_file(path.data, contents);
    text_free(&path);
}

static void remove_home(void) {
    scratch_folder_remove(home);
}

// Empty files stand for the basic tables, so that none is built.
static void make_home(void) {
    home = scratch_folder_make();
    REQUIRE(atexit(remove_home) == 0 && table_folder_find(&table_folder, home, RULES_POOL, NULL) &&
            folder_make(table_folder.path.data, NULL));
    MaterialList basic;
    materials_list(TABLES_BASIC_PIECES, &basic);
    for (int i = 0; i < basic.count; i++)
        put_table(basic.items[i], &(Text){0});
}

// Stores at `at` the checksum of the bytes from `from` to `to`, if the file is long enough.
static void mend_checksum(Text *file, size_t at, size_t from, size_t to) {
    if (from <= to && to <= file->length && at < file->length && file->length - at >= WORD)
        bytes_store((unsigned char *)file->data + at, WORD,
                    bytes_checksum(file->data + from, to - from));
}

// Either the position has a value, or the tables say which file is at fault.
static void probe_king_against_king(void) {
    Tables *tables = tables_open((TablesOptions){RULES_POOL, home, .cache_megabytes = 1}, NULL);
    Position position;
    REQUIRE(tables && fen_parse("B:WK32:BK2", &position, NULL));
    Game game = game_start(RULES_POOL, position);
    TableLine line;
    Error damage;
    REQUIRE(tables_best_line(tables, &game, NULL, MAX_TABLE_LINE, &line, NULL));
    REQUIRE(tables_check(tables, &damage) || strstr(damage.message, "0m1k-0m1k"));
    game_free(&game);
    tables_close(tables);
}

// The offsets are those of docs/endings.md, for a class with three blocks.
static void try_table(Text *file) {
    enum { IDENTITY = 48, AT_HEAD_SUM = 136, AT_DIRECTORY = 144, OFFSET = 5, SUM = 4, BLOCKS = 3 };
    unsigned char *bytes = (unsigned char *)file->data;
    mend_checksum(file, AT_HEAD_SUM, 0, AT_HEAD_SUM);
    for (size_t i = 0; i < BLOCKS && file->length >= AT_DIRECTORY + (BLOCKS + 1) * OFFSET; i++) {
        uint64_t start = bytes_load(bytes + AT_DIRECTORY + i * OFFSET, OFFSET);
        uint64_t end = bytes_load(bytes + AT_DIRECTORY + (i + 1) * OFFSET, OFFSET);
        if (start + SUM <= end && end <= file->length)
            bytes_store(bytes + end - SUM, SUM,
                        bytes_checksum(bytes + start, (size_t)(end - SUM - start)) +
                            bytes_checksum(bytes, IDENTITY) + i);
    }
    put_table(king_against_king, file);
    probe_king_against_king();
}

static void try_opening_book(Text *file) {
    const Rules *rules = &rules_all[file->length % RULES_COUNT];
    OpeningBook *book = opening_book_parse(file->data, "input", rules, &(Error){0});
    if (!book)
        return;
    Text copy = {0};
    opening_book_format(book, &copy);
    OpeningBook *again = opening_book_parse(copy.data, "output", rules, NULL);
    REQUIRE(again && opening_book_size(again) == opening_book_size(book));
    opening_book_moves(book, rules_start(rules), &(OpeningMoves){0});
    opening_book_destroy(again);
    opening_book_destroy(book);
    text_free(&copy);
}

static void try_compact_book(Text *file) {
    mend_checksum(file, file->length - WORD, 0, file->length - WORD);
    Span bytes = {file->data, file->length};
    if (opening_book_is_compact(bytes))
        opening_book_destroy(opening_book_parse_compact(bytes, "input", RULES_POOL, &(Error){0}));
}

static void try_network(Text *file) {
    mend_checksum(file, file->length - WORD, 0, file->length - WORD);
    Network *network = network_parse((unsigned char *)file->data, file->length, &(Error){0});
    if (!network)
        return;
    Text copy = {0};
    network_format(network, &copy);
    // An earlier version is written back as the latest.
    REQUIRE(file->data[8] != copy.data[8] ||
            (copy.length == file->length && memcmp(copy.data, file->data, copy.length) == 0));
    network_destroy(network);
    text_free(&copy);
}

static void try_audit(Text *file) {
    AuditRecords records = {0}, again = {0};
    Text copy = {0};
    if (audit_file_parse(file->data, &records, &(Error){0})) {
        audit_file_open(&copy, "settings");
        for (size_t i = 0; i < records.count; i++)
            audit_record_format(&copy, records.items[i]);
        REQUIRE(audit_file_parse(copy.data, &again, NULL) && again.count == records.count);
    }
    free(records.items);
    free(again.items);
    text_free(&copy);
}

// Puts the file in the home's folder of proofs, with a right checksum in each record.
static void put_journal(const char *name, const Text *file) {
    Text mended = {0}, path = {0};
    size_t heading = strcspn(file->data, "\n");
    text_add_bytes(&mended, file->data, heading);
    for (const char *line = file->data + heading; *line++; line += strcspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        while (length > 0 && line[--length] != ' ')
            continue;
        text_format(&mended, "\n%.*s %08" PRIx32, (int)length, line,
                    (uint32_t)bytes_checksum(line, length));
    }
    text_format(&path, "%s/proofs", home);
    REQUIRE(folder_make(path.data, NULL));
    text_format(&path, "/%s", name);
    put_file(path.data, &mended);
    text_free(&mended);
    text_free(&path);
}

static void try_ledger(Text *file) {
    Ledger ledger = {0};
    put_journal("ledger", file);
    text_format(&ledger.journal.path, "%s/proofs/ledger", home);
    if (ledger_open(&ledger, TABLES_BASIC_PIECES, 0, &(Error){0}))
        REQUIRE(ledger.results.count ==
                ledger.places[BLACK].entries.count + ledger.places[WHITE].entries.count);
    ledger_close(&ledger);
}

// Under rules for which no positions ship, so that only the input is read.
static void try_proved(Text *file) {
    put_journal("russian.proved", file);
    proved_close(proved_open(rules_find("russian", NULL), home, &(Error){0}));
}

static void try_checkpoint(Text *file) {
    for (size_t at = strcspn(file->data, "\n") + 1; at + WORD <= file->length;) {
        size_t pairs = (size_t)bytes_load((unsigned char *)file->data + at, 2);
        size_t end = at + WORD * (2 * pairs + 1);
        mend_checksum(file, end, at, end);
        at = end + WORD;
    }
    Text path = {0};
    text_format(&path, "%s/checkpoint", home);
    put_file(path.data, file);
    NodeTable table;
    REQUIRE(node_table_create(&table, 1 << 18, NULL));
    if (checkpoint_load(&table, path.data))
        REQUIRE(checkpoint_save(&table, path.data, NULL) && checkpoint_load(&table, path.data));
    node_table_destroy(&table);
    text_free(&path);
}

static const struct {
    const char *start;
    void (*examine)(Text *file);
} formats[] = {{"SPEART", try_table},          {"spearhit-o", try_opening_book},
               {"SPEARN", try_network},        {"spearhit-a", try_audit},
               {"spearhit-l", try_ledger},     {"spearhit-p", try_proved},
               {"spearhit-s", try_checkpoint}, {"spearhit-c", try_compact_book}};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (!home)
        make_home();
    Text file = {0};
    text_add_bytes(&file, bytes, count);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strncmp(file.data, formats[i].start, strlen(formats[i].start)) == 0)
            formats[i].examine(&file);
    text_free(&file);
    return 0;
}
