// Asks the library for White's best move in the Canalejas Shot, and prints the JSON.
#include <spearhit/spearhit.h>
#include <stdio.h>

static void print_answer(void *context, const char *json) {
    fprintf(context, "%s\n", json);
}

int main(void) {
    SpearError error;
    SpearSession *session = spear_session_create(NULL, &error);
    SpearArgument arguments[] = {{"moves", "11-16 23-18 16-20 24-19 8-11"}, {"depth", "12"}};
    SpearListener listener = {.on_answer = print_answer, .context = stdout};
    bool answered =
        session && spear_session_ask(session, "analyze", arguments, 2, &listener, &error);
    if (!answered)
        fprintf(stderr, "%s\n", error.message);
    spear_session_destroy(session);
    return !answered;
}
