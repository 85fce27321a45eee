#include "notation/diagram.h"
#include "notation/fen.h"
#include "support/testing.h"

#include <string.h>

static void assert_shows(DiagramStyle style, const char *wanted) {
    Position position;
    assert_true(fen_parse("W:W5,K32:BK1,4", &position, NULL));
    Text text = {0};
    diagram_format(&text, position, style);
    if (!strstr(text_string(&text), wanted))
        fail_msg("no \"%s\" in\n%s", wanted, text_string(&text));
    assert_int_equal(strchr(text_string(&text), '\033') != NULL, style.colour);
    text_free(&text);
}

static void squares_are_named_beside_their_pieces(void **state) {
    (void)state;
    assert_shows((DiagramStyle){0}, "\n|     | 1 B |     | 2   |     | 3   |     | 4 b |\n");
    assert_shows((DiagramStyle){0}, "|32 W |     |\n");
    assert_shows((DiagramStyle){0}, "\nWhite to move");
    assert_shows((DiagramStyle){.highlighted = NUMBERED(5)}, "\n| 5[w]|");
    assert_shows((DiagramStyle){.flipped = true}, "\n| 4 b |     | 3   |");
    assert_shows((DiagramStyle){.notation = NOTATION_ALGEBRAIC}, "\n|     |b8 B |");
    assert_shows((DiagramStyle){.notation = NOTATION_JAMAICAN, .flipped = true}, "|a1 b |\n");
    assert_shows((DiagramStyle){.colour = true}, "(K)");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(squares_are_named_beside_their_pieces)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
