#include "requests/player_options.h"

#include "base/clock.h"
#include "base/files.h"
#include "notation/decode.h"

#include <stdlib.h>

enum { MAX_BOOK_BYTES = 256 << 20 };

const Option player_options[] = {
    {"level", OPTION_VALUE, "N", "from 1, a first-day beginner, to 10, full strength"},
    {"style", OPTION_VALUE, "NAME", "the playing style (default: plain)"},
    {"seed", OPTION_VALUE, "N", "repeats the choices that are left to chance"},
    {"no-book", OPTION_FLAG, NULL, "search from the first move, without the opening book"},
    {0}};

typedef struct {
    OpeningBook *by_rules[RULES_COUNT];
} Shelf;

static void *create_shelf(Session *session, Error *error) {
    (void)session;
    Shelf *shelf = calloc(1, sizeof *shelf);
    if (!shelf)
        error_out_of_memory(error);
    return shelf;
}

static void destroy_shelf(void *resource) {
    Shelf *shelf = resource;
    for (int i = 0; i < RULES_COUNT; i++)
        opening_book_destroy(shelf->by_rules[i]);
    free(shelf);
}

const OpeningBook *request_opening_book(Request *request, const Rules *rules, Error *error) {
    static const ResourceKind shelf_kind = {create_shelf, destroy_shelf};
    Shelf *shelf = session_resource(request->session, &shelf_kind, error);
    if (!shelf)
        return NULL;
    OpeningBook **book = &shelf->by_rules[rules - rules_all];
    if (!*book)
        *book = opening_book_builtin(rules, error);
    return *book;
}

OpeningBook *opening_book_load(const char *path, const Rules *rules, Error *error) {
    File *file = file_open(path, error);
    if (!file)
        return NULL;
    Source source = file_source(file);
    Text text = {0};
    OpeningBook *book = decode_all_plain(&source, MAX_BOOK_BYTES, &text, error)
                            ? opening_book_parse(text_string(&text), path, rules, error)
                            : NULL;
    text_free(&text);
    file_close(file);
    return book;
}

bool request_player(Request *request, const Rules *rules, int default_level, Player *player,
                    Error *error) {
    int style = STYLE_PLAIN, seed = -1;
    *player = (Player){.level = default_level};
    if (!request_int(request, "level", FIRST_LEVEL, FULL_STRENGTH, &player->level, error) ||
        !request_choice(request, "style", playing_style_names, &style, error) ||
        !request_int(request, "seed", 0, INT32_MAX, &seed, error))
        return false;
    player->style = (PlayingStyle)style;
    player->seed = seed < 0 ? (uint64_t)(1e6 * clock_calendar_seconds()) : (uint64_t)seed;
    if (player->level < FIRST_EXPERT_LEVEL || request_flag(request, "no-book"))
        return true;
    player->book = request_opening_book(request, rules, error);
    return player->book != NULL;
}
