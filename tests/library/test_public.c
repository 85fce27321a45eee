#include "support/testing.h"

#include <spearhit/spearhit.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    int answers;
    char answer[4096];
    char message[1024];
    int patience; // progress calls before stopping
} Heard;

static void hear_answer(void *context, const char *json) {
    Heard *heard = context;
    heard->answers++;
    snprintf(heard->answer, sizeof heard->answer, "%s", json);
}

static void hear_message(void *context, const char *message) {
    Heard *heard = context;
    snprintf(heard->message, sizeof heard->message, "%s", message);
}

static bool hear_progress(void *context, double done, double total) {
    (void)done, (void)total;
    return ((Heard *)context)->patience-- > 0;
}

static void plays_and_takes_back(void **state) {
    (void)state;
    SpearError error;
    SpearGame *game = spear_game_create(NULL, NULL, &error);
    assert_int_equal(spear_game_move_count(game), 7);
    assert_false(spear_game_undo(game));
    assert_true(spear_game_play(game, "11-15 22-18", &error));
    assert_string_equal(spear_game_move(game, 0), "15x22");
    assert_null(spear_game_move(game, 1));

    assert_false(spear_game_play(game, "15x22 21-17", &error));
    assert_int_equal(error.status, SPEAR_ERROR_INPUT);
    assert_non_null(strstr(error.message, "compulsory"));
    assert_true(spear_game_undo(game));
    assert_string_equal(spear_game_fen(game),
                        "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15");
    spear_game_destroy(game);
}

static void knows_results_and_refuses_bad_starts(void **state) {
    (void)state;
    SpearError error;
    SpearGame *game = spear_game_create("russian", "B:W32:B28", NULL);
    assert_int_equal(spear_game_result(game), SPEAR_WHITE_WON);
    spear_game_destroy(game);
    assert_null(spear_game_create("chess", NULL, &error));
    assert_int_equal(error.status, SPEAR_ERROR_USAGE);
    assert_null(spear_game_create(NULL, "B:W33:B1", &error));
    assert_int_equal(error.status, SPEAR_ERROR_INPUT);
}

static void answers_requests_a_line_at_a_time(void **state) {
    (void)state;
    SpearError error;
    SpearSession *session = spear_session_create("", &error);
    Heard heard = {0};
    SpearListener listener = {hear_answer, hear_message, NULL, &heard};
    SpearArgument shot[] = {
        {"moves", "11-16 23-18 16-20 24-19 8-11"}, {"depth", "8"}, {"pieces", "0"}};
    assert_true(spear_session_ask(session, "analyze", shot, 3, &listener, &error));
    assert_int_equal(heard.answers, 1);
    assert_non_null(strstr(heard.answer, "\"best\":\"19-15\""));

    SpearArgument games[] = {{"text", "1. 11-15 *\n1. 11-19 *\n1. 9-13 *\n"}, {"rules", "pool"}};
    assert_false(spear_session_ask(session, "convert", games, 2, &listener, &error));
    assert_int_equal(heard.answers, 3);
    assert_non_null(strstr(heard.message, "11-19"));

    assert_false(spear_session_ask(session, "dance", NULL, 0, NULL, &error));
    assert_int_equal(error.status, SPEAR_ERROR_USAGE);
    spear_session_destroy(session);
}

static void long_work_can_be_cancelled(void **state) {
    (void)state;
    SpearError error;
    SpearSession *session = spear_session_create("", &error);
    Heard heard = {.patience = 2};
    SpearListener listener = {NULL, NULL, hear_progress, &heard};
    assert_false(
        spear_session_ask(session, "perft", &(SpearArgument){"depth", "30"}, 1, &listener, &error));
    assert_int_equal(error.status, SPEAR_ERROR_CANCELLED);
    spear_session_destroy(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_and_takes_back),
        cmocka_unit_test(knows_results_and_refuses_bad_starts),
        cmocka_unit_test(answers_requests_a_line_at_a_time),
        cmocka_unit_test(long_work_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
