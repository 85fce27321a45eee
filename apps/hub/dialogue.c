#include "hub/dialogue.h"

#include "base/clock.h"
#include "cli/console.h"
#include "cli/lines.h"
#include "hub/equipment.h"
#include "hub/thinker.h"

typedef struct {
    const char *home;
    Settings settings;
    Equipment equipment;
    Thinker thinker;
    Game game;
    bool has_position; // else the game is at the variant's start
    HubLimits limits;
    bool limits_used; // `level` lines add up until a search uses them
    bool must_forget; // a new game was announced during a search
    uint64_t chance;  // this game's seed, if none is set
    bool quitting;
} Dialogue;

static bool say(Dialogue *dialogue, const char *line) {
    Text text = {0};
    text_format(&text, "%s\n", line);
    thinker_say(&dialogue->thinker, &text);
    return true;
}

static void complain(Dialogue *dialogue, const Error *error) {
    Text text = {0};
    text_add(&text, "error");
    hub_add(&text, "message", error->message);
    text_add_char(&text, '\n');
    thinker_say(&dialogue->thinker, &text);
}

static const Rules *current_rules(const Dialogue *dialogue) {
    return &rules_all[dialogue->settings.values[SETTING_VARIANT]];
}

// Ends any search, and brings the equipment up to date.
static void get_ready(Dialogue *dialogue) {
    Equipment *equipment = &dialogue->equipment;
    Error error;
    thinker_finish(&dialogue->thinker);
    if (!equipment_fit(equipment, &dialogue->settings, dialogue->home, &error))
        complain(dialogue, &error);
    if (dialogue->must_forget && equipment->engine)
        engine_clear(equipment->engine);
    dialogue->must_forget = false;
}

static bool on_hub(Dialogue *dialogue, const HubLine *line, Error *error) {
    (void)line, (void)error;
    Text text = {0};
    text_add(&text, "id name=Spearhit version=" SPEARHIT_VERSION "\n");
    settings_declare(&text, &dialogue->settings);
    text_add(&text, "wait\n");
    thinker_say(&dialogue->thinker, &text);
    return true;
}

static bool on_set_param(Dialogue *dialogue, const HubLine *line, Error *error) {
    const char *name = hub_value(line, "name"), *value = hub_value(line, "value");
    if (!name || !*name || !value)
        return error_set(error, ERROR_INPUT, "name=NAME and value=VALUE are both needed");
    if (!settings_set(&dialogue->settings, name, value, error))
        return false;
    const Rules *rules = current_rules(dialogue);
    if (rules != dialogue->game.rules) {
        Position position = dialogue->has_position ? dialogue->game.position : rules_start(rules);
        game_free(&dialogue->game);
        dialogue->game = game_start(rules, position);
    }
    return true;
}

static bool on_init(Dialogue *dialogue, const HubLine *line, Error *error) {
    (void)line, (void)error;
    get_ready(dialogue);
    return say(dialogue, "ready");
}

static bool on_new_game(Dialogue *dialogue, const HubLine *line, Error *error) {
    (void)line, (void)error;
    dialogue->chance = mix64(dialogue->chance + 1);
    dialogue->must_forget = true;
    if (!dialogue->thinker.busy && dialogue->equipment.engine)
        get_ready(dialogue);
    return true;
}

static bool on_pos(Dialogue *dialogue, const HubLine *line, Error *error) {
    Game game;
    if (!hub_game_parse(line, current_rules(dialogue), &game, error))
        return false;
    game_free(&dialogue->game);
    dialogue->game = game;
    dialogue->has_position = true;
    return true;
}

static bool on_level(Dialogue *dialogue, const HubLine *line, Error *error) {
    HubLimits limits = dialogue->limits_used ? (HubLimits){0} : dialogue->limits;
    if (!hub_limits_parse(line, &limits, error))
        return false;
    // A line that names no limit that we know must not make the search endless.
    if (hub_limits_are_endless(&limits) && !hub_value(line, "infinite"))
        return true;
    dialogue->limits = limits;
    dialogue->limits_used = false;
    return true;
}

static Player current_player(const Dialogue *dialogue) {
    const int *values = dialogue->settings.values;
    return (Player){.level = values[SETTING_LEVEL],
                    .style = (PlayingStyle)values[SETTING_STYLE],
                    .book = values[SETTING_BOOK] ? dialogue->equipment.book : NULL,
                    .seed =
                        values[SETTING_SEED] ? (uint64_t)values[SETTING_SEED] : dialogue->chance};
}

static bool start_search(Dialogue *dialogue, GoMode mode, Error *error) {
    get_ready(dialogue);
    dialogue->limits_used = true;
    if (!dialogue->equipment.engine)
        return error_out_of_memory(error);
    if (!position_can_move(dialogue->game.position))
        return error_set(error, ERROR_INPUT, "the side to move has no move");
    Assignment assignment = {dialogue->equipment.engine, current_player(dialogue), dialogue->limits,
                             mode};
    return thinker_start(&dialogue->thinker, &dialogue->game, &assignment, error);
}

static bool on_go(Dialogue *dialogue, const HubLine *line, Error *error) {
    static const char *const modes[] = {"think", "ponder", "analyze"};
    for (GoMode mode = GO_THINK; mode <= GO_ANALYZE; mode++) {
        if (!hub_value(line, modes[mode]))
            continue;
        if (start_search(dialogue, mode, error))
            return true;
        // The client is waiting for `done`.
        complain(dialogue, error);
        return say(dialogue, "done");
    }
    return error_set(error, ERROR_INPUT, "think, ponder or analyze must follow");
}

typedef bool Handler(Dialogue *dialogue, const HubLine *line, Error *error);

static Handler *handler_for(const HubLine *line) {
    static const struct {
        const char *command;
        Handler *handler;
    } handlers[] = {
        {"hub", on_hub}, {"set-param", on_set_param}, {"init", on_init}, {"new-game", on_new_game},
        {"pos", on_pos}, {"level", on_level},         {"go", on_go}};
    for (size_t i = 0; i < COUNT_OF(handlers); i++)
        if (hub_line_is(line, handlers[i].command))
            return handlers[i].handler;
    return NULL;
}

// The commands that may come during a search.
static void take_signal(Dialogue *dialogue, const HubLine *line) {
    if (hub_line_is(line, "ping"))
        say(dialogue, "pong");
    else if (hub_line_is(line, "ponder-hit"))
        thinker_ponder_hit(&dialogue->thinker);
    else if (hub_line_is(line, "stop"))
        dialogue->thinker.stop = true;
    else if (hub_line_is(line, "quit"))
        dialogue->quitting = true;
}

static void take_line(Dialogue *dialogue, Lines *lines) {
    HubLine line;
    Error error;
    bool sound = hub_line_parse(lines->line.data, &line, &error);
    if (lines->too_long)
        sound = error_set(&error, ERROR_INPUT, "the line is longer than %d bytes", LINE_MOST_BYTES);
    Handler *handler = handler_for(&line);
    if (!handler) {
        take_signal(dialogue, &line);
    } else if (!sound || !handler(dialogue, &line, &error)) {
        error_prefix(&error, "%s", line.command);
        complain(dialogue, &error);
    }
}

bool dialogue_run(const Settings *settings, const char *home, Error *error) {
    Dialogue dialogue = {.home = home,
                         .settings = *settings,
                         .limits = {.move_time = 1},
                         .limits_used = true,
                         .chance = (uint64_t)(1e6 * clock_calendar_seconds())};
    dialogue.game = game_start(current_rules(&dialogue), rules_start(current_rules(&dialogue)));
    if (!thinker_create(&dialogue.thinker, error))
        return false;
    Lines lines = {.source = console_input()};
    bool listening = true, found = false;
    while (!dialogue.quitting && !console_output_closed() &&
           (listening = lines_next(&lines, &found, error)) && found)
        take_line(&dialogue, &lines);
    thinker_destroy(&dialogue.thinker);
    equipment_free(&dialogue.equipment);
    game_free(&dialogue.game);
    lines_free(&lines);
    return listening;
}
