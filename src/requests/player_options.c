#include "requests/player_options.h"

#include "base/clock.h"
#include "base/files.h"
#include "notation/decode.h"

enum { MAX_BOOK_BYTES = 256 << 20 };

const Option player_options[] = {
    LEVEL_OPTION(FULL_STRENGTH),
    {"style", OPT_CHOICE(playing_style_names), "the playing style", DEFAULT(STYLE_PLAIN)},
    SEED_OPTION,
    {"no-book", OPT_FLAG, "search from the first move, without the opening book"},
    {0}};

OpeningBook *opening_book_load(const char *path, const Rules *rules, Error *error) {
    Text raw = {0};
    Text text = {0};
    OpeningBook *book = NULL;
    if (file_load(path, MAX_BOOK_BYTES, &raw, error)) {
        Span file = {text_string(&raw), raw.length};
        Source source = source_from_span(&file, path);
        if (opening_book_is_compact(file))
            book = opening_book_parse_compact(file, path, rules, error);
        else if (decode_all_plain(&source, MAX_BOOK_BYTES, &text, error))
            book = opening_book_parse(text_string(&text), path, rules, error);
    }
    text_free(&text);
    text_free(&raw);
    return book;
}

uint64_t request_seed(const Request *request) {
    return request_text(request, "seed") ? request_count(request, "seed")
                                         : (uint64_t)(1e6 * clock_calendar_seconds());
}

bool request_player(Request *request, const Rules *rules, Player *player, Error *error) {
    *player = (Player){.level = request_int(request, "level"),
                       .style = (PlayingStyle)request_int(request, "style"),
                       .seed = request_seed(request)};
    if (player->level < FIRST_EXPERT_LEVEL || request_flag(request, "no-book"))
        return true;
    player->book = request_resource(request, RESOURCE_OPENING_BOOK, rules, error);
    return player->book != NULL;
}
