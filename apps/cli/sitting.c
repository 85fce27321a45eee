#include "cli/sitting.h"

#include "notation/fen.h"
#include "notation/move_text.h"

#include <stdarg.h>
#include <stdio.h>

Result sitting_result(const Sitting *sitting) {
    return sitting->settled ? sitting->settled : game_result(&sitting->game);
}

void sitting_say(Sitting *sitting, const char *key, const char *format, ...) {
    char message[4 * ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    Text *out = &sitting->request->out;
    if (sitting->request->style.json) {
        json_begin_object(out, NULL);
        json_string(out, key, message);
        json_end_object(out);
    } else {
        // A refusal may quote what was typed.
        for (const char *at = message; *at; at++)
            text_add_char(out, (char)((unsigned char)*at < ' ' && *at != '\n' ? '?' : *at));
    }
    text_add_char(out, '\n');
    request_send(sitting->request, NULL);
}

void sitting_show_board(Sitting *sitting) {
    const Game *game = &sitting->game;
    if (sitting->request->style.json) {
        sitting_say(sitting, "fen", "%s", fen_of(game->position).text);
        return;
    }
    DiagramStyle look = sitting->look;
    if (game->history.count) {
        Move last = game->history.items[game->history.count - 1].move;
        look.highlighted = square_set(last.from) | square_set(last.to);
    }
    text_add_char(&sitting->request->out, '\n');
    diagram_format(&sitting->request->out, game->position, look);
}

static void show_result(Sitting *sitting, Result result) {
    Side winner = result == RESULT_BLACK ? BLACK : WHITE;
    if (sitting->request->style.json)
        sitting_say(sitting, "result", "%s", result_key(result));
    else if (result == RESULT_DRAW)
        sitting_say(sitting, "result", "Drawn by %s.",
                    sitting->settled ? "agreement"
                                     : draw_reason_text(game_draw_reason(&sitting->game)));
    else
        sitting_say(sitting, "result", "%s wins: %s %s.", side_name(winner),
                    side_name(side_other(winner)), sitting->settled ? "resigned" : "has no move");
}

void sitting_show_state(Sitting *sitting) {
    Counts counts = sitting->game.counts;
    if (sitting->request->style.terminal)
        sitting_show_board(sitting);
    if (counts.thirteen_running)
        sitting_say(sitting, "message", "13-count: %s has made %d of %d moves.",
                    side_name((Side)counts.lone_side), counts.thirteen, THIRTEEN_COUNT);
    if (sitting_result(sitting))
        show_result(sitting, sitting_result(sitting));
}

bool sitting_play(Sitting *sitting, Move move, Error *error) {
    Game *game = &sitting->game;
    Position before = game->position;
    if (!game_play(game, move, error))
        return false;
    Text *out = &sitting->request->out;
    if (sitting->request->style.json) {
        json_begin_object(out, NULL);
        json_string(out, "side", side_key(before.turn));
        json_string(out, "move", move_path(game->rules, before, move).text);
        json_string(out, "fen", fen_of(game->position).text);
        json_end_object(out);
    } else {
        text_format(out, "%s plays ", side_name(before.turn));
        line_format(out, game->rules, before, &move, 1, sitting->look.notation, game_ply(game) - 1);
    }
    return request_end_line(sitting->request, error);
}
