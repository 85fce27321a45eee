// libFuzzer target: any file may be refused, and a proof that is valid reads back from both forms.
#include "base/bytes.h"
#include "proof/proof_file.h"
#include "target.h"

enum { MOST_POSITIONS = 2000, CHECKSUM_BYTES = 8 };

static bool is_valid(const Text *file, Proof *proof) {
    static Tables *tables;
    if (!tables)
        tables = tables_open((TablesOptions){.rules = RULES_POOL, .threads = 1}, NULL);
    Span unread = {text_string(file), file->length};
    Source source = source_from_span(&unread, "input");
    Error error;
    const ProofClaim *claim = &proof->strategies[0].claim;
    if (!proof_read(&source, proof, &error) || claim->rules != RULES_POOL)
        return false;
    Game game = game_start(RULES_POOL, claim->root);
    return proof_check(proof, (CheckOptions){tables, MOST_POSITIONS, .game = &game}, &error);
}

static void examine(const Text *file) {
    Proof proof = {0};
    for (int form = is_valid(file, &proof) ? 0 : 2; form < 2; form++) {
        Text copy = {0};
        Sink sink = sink_to_text(&copy);
        Proof again = {0};
        REQUIRE((form ? proof_write_compact : proof_write_text)(&proof, &sink, NULL));
        REQUIRE(is_valid(&copy, &again) && proof_size(&again) == proof_size(&proof));
        proof_free(&again);
        text_free(&copy);
    }
    proof_free(&proof);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Text file = {0};
    text_add_bytes(&file, bytes, count);
    examine(&file);
    // Without a right checksum, a changed compact file would get no further than that.
    if (count > CHECKSUM_BYTES && !file.failed) {
        size_t body = count - CHECKSUM_BYTES;
        bytes_store((unsigned char *)file.data + body, CHECKSUM_BYTES, bytes_checksum(bytes, body));
        examine(&file);
    }
    text_free(&file);
    return 0;
}
