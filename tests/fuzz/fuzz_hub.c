// libFuzzer target: any line may be refused, and a game that is accepted reads back the same.
#include "match/hub_text.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

static void check_round_trip(const Game *game) {
    Text text = {0};
    HubLine line;
    Game again;
    hub_game_format(&text, game);
    if (!hub_line_parse(text.data, &line, NULL) ||
        !hub_game_parse(&line, game->rules, &again, NULL) ||
        !position_equal(again.position, game->position))
        abort();
    game_free(&again);
    text_free(&text);
}

static void check_quoting(const char *value) {
    Text text = {0};
    HubLine line;
    text_add(&text, "error");
    hub_add(&text, "message", value);
    if (!hub_line_parse(text.data, &line, NULL) || line.count != 1)
        abort();
    text_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Text text = {0};
    text_add_bytes(&text, bytes, count);
    text_add_char(&text, '\n');
    check_quoting(text.data);
    HubLine line;
    Game game;
    Error error;
    if (hub_line_parse(text.data, &line, &error)) {
        hub_limits_parse(&line, &(HubLimits){0}, &error);
        if (hub_game_parse(&line, &rules_all[count % RULES_COUNT], &game, &error)) {
            check_round_trip(&game);
            game_free(&game);
        }
    }
    text_free(&text);
    return 0;
}
