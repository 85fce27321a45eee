#include "play/game_link.h"

#include "notation/move_text.h"

#include <assert.h>

enum { VERSION = 1, GAMES_RADIX = 64, RESULT_RADIX = 4, PLIES_RADIX = 4096 };

// What the sender did besides moving.
typedef enum { SENT_MOVE, SENT_OFFER, SENT_ACCEPTANCE, SENT_RESIGNATION, SENT_RADIX } LinkAction;

static Side side_of(const PlayState *state, int player) {
    return play_player(state, BLACK) == player ? BLACK : WHITE;
}

LinkHeader link_header(int id, int sender, const char *const names[2]) {
    assert(id >= 0 && id < LINK_IDS && (sender == 0 || sender == 1));
    LinkHeader header = {.id = id, .sender = sender};
    for (int player = 0; player < 2; player++)
        link_name_copy(header.names[player], names[player], LINK_NAME_BYTES);
    return header;
}

static LinkAction action_of(const PlayState *state, Side sender) {
    if (state->decided)
        return state->decided_by == EVENT_RESIGN ? SENT_RESIGNATION : SENT_ACCEPTANCE;
    return state->draw_offered[sender] && !play_result(state) ? SENT_OFFER : SENT_MOVE;
}

static bool fits_a_link(const PlayState *state, Side sender) {
    const Game *game = &state->game;
    Position start = game->history.count ? game->history.items[0].position : game->position;
    bool ended_by_sender = state->last_side == sender && state->decided_by != EVENT_DECLARE;
    return !state->terms.huff && !state->terms.timed && (!state->decided || ended_by_sender) &&
           game->king_moves_limit == game->rules->king_moves_limit &&
           position_equal(start, rules_start(game->rules));
}

// In the reverse of the order in which `link_read` takes them.
static bool push_all(LongNumber *number, const LinkHeader *header, const PlayState *state) {
    const Game *game = &state->game;
    bool fits =
        game->history.count < PLIES_RADIX &&
        number_push(number, (int)action_of(state, side_of(state, header->sender)), SENT_RADIX);
    for (size_t i = game->history.count; fits && i-- > 0;)
        fits = number_push_move(number, game->rules, game->history.items[i].position,
                                game->history.items[i].move);
    fits = fits && number_push(number, (int)game->history.count, PLIES_RADIX) &&
           number_push(number, RESULT_NONE, RESULT_RADIX);
    for (size_t i = state->results.count; fits && i-- > 0;)
        fits = number_push(number, (int)state->results.items[i], RESULT_RADIX);
    return fits && number_push_name(number, header->names[1], LINK_NAME_BYTES) &&
           number_push_name(number, header->names[0], LINK_NAME_BYTES) &&
           number_push(number, state->terms.games, GAMES_RADIX) &&
           number_push_rules(number, game->rules) && number_push(number, header->sender, 2) &&
           number_push(number, header->id, LINK_IDS);
}

bool link_write(Text *out, const LinkHeader *header, const PlayState *state, Error *error) {
    LongNumber number = {0};
    if (!fits_a_link(state, side_of(state, header->sender)))
        return error_set(error, ERROR_INPUT,
                         "this is not a game that the player can send as a link");
    if (!push_all(&number, header, state))
        return error_set(error, ERROR_INPUT, "the game is too long for a link");
    return link_code_write(out, &number, VERSION, error);
}

static bool read_games(LongNumber *number, int sender, PlayState *state, Error *error) {
    static const char *const declarations[] = {NULL, "black Black won", "white White won",
                                               "draw Drawn"};
    for (int result; (result = number_pop(number, RESULT_RADIX));)
        if (!play_now(state, BLACK, EVENT_DECLARE, declarations[result], error) ||
            !play_now(state, BLACK, EVENT_NEXT_GAME, NULL, error))
            return false;
    const Game *game = &state->game;
    for (int plies = number_pop(number, PLIES_RADIX); plies > 0; plies--) {
        Move move;
        if (play_result(state) || !number_pop_move(number, game->rules, game->position, &move))
            return link_damaged(error);
        if (!play_now(state, game->position.turn, EVENT_MOVE,
                      move_path(game->rules, game->position, move).text, error))
            return false;
    }
    Side side = side_of(state, sender);
    switch (number_pop(number, SENT_RADIX)) {
    case SENT_OFFER:
        return play_now(state, side, EVENT_OFFER_DRAW, NULL, error);
    case SENT_ACCEPTANCE:
        return play_now(state, side_other(side), EVENT_OFFER_DRAW, NULL, error) &&
               play_now(state, side, EVENT_ACCEPT_DRAW, NULL, error);
    case SENT_RESIGNATION:
        return play_now(state, side, EVENT_RESIGN, NULL, error);
    default:
        return true;
    }
}

bool link_read(const char *code, LinkHeader *header, PlayState *state, Error *error) {
    *state = (PlayState){0};
    LongNumber number = {0};
    if (!link_code_read(code, VERSION, &number, error))
        return false;
    *header = (LinkHeader){.id = number_pop(&number, LINK_IDS)};
    header->sender = number_pop(&number, 2);
    const Rules *rules = number_pop_rules(&number, error);
    if (!rules)
        return false;
    PlayTerms terms = {.games = number_pop(&number, GAMES_RADIX)};
    number_pop_name(&number, header->names[0], LINK_NAME_BYTES);
    number_pop_name(&number, header->names[1], LINK_NAME_BYTES);
    Game start = game_start(rules, rules_start(rules));
    return play_start(state, &start, terms, 0, error) &&
           read_games(&number, header->sender, state, error) &&
           (!number.length || link_damaged(error));
}

// Whether play could have gone on from `early` to `late`, or they are alike.
static bool leads_to(const PlayState *early, const PlayState *late) {
    size_t games = early->results.count, plies = early->game.history.count;
    if (early->game.rules != late->game.rules || early->terms.games != late->terms.games ||
        games > late->results.count)
        return false;
    for (size_t i = 0; i < games; i++)
        if (early->results.items[i] != late->results.items[i])
            return false;
    Result result = play_result(early);
    if (games < late->results.count)
        return !result || result == late->results.items[games];
    if (plies > late->game.history.count)
        return false;
    for (size_t i = 0; i < plies; i++)
        if (!move_equal(early->game.history.items[i].move, late->game.history.items[i].move))
            return false;
    if (plies < late->game.history.count)
        return !result;
    Side mover = side_other(early->game.position.turn);
    return result ? result == play_result(late)
                  : play_result(late) || !early->draw_offered[mover] || late->draw_offered[mover];
}

// `linked` comes after `kept`.
static bool adds_only_friends_turn(const PlayState *kept, int me, const PlayState *linked) {
    bool next_game = linked->results.count > kept->results.count;
    if (linked->results.count > kept->results.count + (play_result(kept) != RESULT_NONE))
        return false;
    size_t known = next_game ? 0 : kept->game.history.count, plies = linked->game.history.count;
    for (size_t i = known; i < plies; i++)
        if (play_player(linked, linked->game.history.items[i].position.turn) == me)
            return false;
    return linked->decided != RESULT_DRAW ||
           (!next_game && plies == known && kept->draw_offered[side_of(kept, me)]);
}

LinkRelation link_compare(const PlayState *kept, int me, const PlayState *linked, int sender) {
    if (leads_to(linked, kept))
        return leads_to(kept, linked) ? LINK_SAME : LINK_OLD;
    if (!leads_to(kept, linked))
        return LINK_DISAGREES;
    return sender != me && adds_only_friends_turn(kept, me, linked) ? LINK_NEW : LINK_AHEAD;
}
