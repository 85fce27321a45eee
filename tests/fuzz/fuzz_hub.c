// libFuzzer target: Hub lines and lists of openings. Any may be refused, and a game that is
// accepted reads back the same.
#include "match/hub_text.h"
#include "match/opening_list.h"
#include "target.h"

static void check_round_trip(const Game *game) {
    Text text = {0};
    HubLine line;
    Game again;
    hub_game_format(&text, game);
    REQUIRE(hub_line_parse(text.data, &line, NULL) &&
            hub_game_parse(&line, game->rules, &again, NULL));
    REQUIRE(position_equal(again.position, game->position));
    game_free(&again);
    text_free(&text);
}

static void check_quoting(const char *value) {
    Text text = {0};
    HubLine line;
    text_add(&text, "error");
    hub_add(&text, "message", value);
    REQUIRE(hub_line_parse(text.data, &line, NULL) && line.count == 1);
    text_free(&text);
}

static void try_openings(Span unread, const Rules *rules) {
    Source source = source_from_span(&unread, "input");
    OpeningList list = {0};
    opening_list_read(&list, &source, rules, &(Error){0});
    for (size_t i = 0; i < list.count; i++)
        check_round_trip(&list.items[i]);
    opening_list_free(&list);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const Rules *rules = &rules_all[count % RULES_COUNT];
    try_openings((Span){(const char *)bytes, count}, rules);
    Text text = {0};
    text_add_bytes(&text, bytes, count);
    text_add_char(&text, '\n');
    check_quoting(text.data);
    HubLine line;
    Game game;
    Error error;
    if (hub_line_parse(text.data, &line, &error)) {
        hub_limits_parse(&line, &(HubLimits){0}, &error);
        if (hub_game_parse(&line, rules, &game, &error)) {
            check_round_trip(&game);
            game_free(&game);
        }
    }
    text_free(&text);
    return 0;
}
