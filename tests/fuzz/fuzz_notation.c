// A libFuzzer target for FENs, typed moves and PDN. Whatever is accepted must survive being
// written and read again.
#include "notation/fen.h"
#include "notation/move_text.h"
#include "notation/pdn.h"
#include "target.h"

#include <string.h>

// The first line is a FEN, or else the start is used; the rest is moves.
static void try_typed(const Rules *rules, char *text) {
    char *moves = text + strcspn(text, "\n");
    if (*moves)
        *moves++ = '\0';
    Position position = rules_start(rules);
    Position again;
    Error error;
    if (fen_parse(text, &position, &error))
        REQUIRE(fen_parse(fen_of(position).text, &again, &error) &&
                position_equal(again, position));
    Game game = game_start(rules, position);
    REQUIRE(line_play(&game, moves, NOTATION_NUMERIC, &error) ||
            position_equal(game.position, position));
    game_free(&game);
}

static void require_same_moves(const Tree *tree) {
    Text text = {0};
    Tree again;
    pdn_write(&text, tree);
    REQUIRE(pdn_parse(text_string(&text), NULL, &again, NULL));
    REQUIRE(again.rules == tree->rules);
    require_same_positions(tree, &again);
    tree_free(&again);
    text_free(&text);
}

static void try_pdn(Span unread) {
    Source source = source_from_span(&unread, "input");
    PdnReader *reader = pdn_reader_create(&source, NULL, NULL);
    for (ReadStatus status = READ_GAME; status != READ_END && status != READ_FAILED;) {
        Tree tree;
        Origin origin;
        Error error;
        status = pdn_read(reader, &tree, &origin, &error);
        REQUIRE(status != READ_FAILED || error.kind == ERROR_INPUT);
        if (status == READ_GAME) {
            require_same_moves(&tree);
            tree_free(&tree);
        }
    }
    pdn_reader_destroy(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Text text = {0};
    text_add_bytes(&text, bytes, count);
    try_pdn((Span){text_string(&text), count});
    if (text.data)
        try_typed(&rules_all[count % RULES_COUNT], text.data);
    text_free(&text);
    return 0;
}
