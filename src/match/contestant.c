#include "match/contestant.h"

#include "base/clock.h"
#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const double listening_slice = 0.1; // seconds between looks at the progress callback
static const double loading_graces = 24;   // `init` may have tables to make
static const double slowest_nodes_a_second = 20000;

static Conduct forfeit(Error *error, const char *how) {
    error_set(error, ERROR_INPUT, "%s", how);
    return CONDUCT_FORFEIT;
}

// A failure shows as no answer.
static void tell(Contestant *contestant, const char *last_line) {
    Text *outgoing = &contestant->outgoing;
    text_add(outgoing, last_line);
    text_add_char(outgoing, '\n');
    process_write(contestant->process, text_string(outgoing), outgoing->length, contestant->grace);
    text_truncate(outgoing, 0);
}

// The next whole line that has arrived, or NULL. One that fills the buffer is dropped.
static char *take_line(Contestant *contestant) {
    char *start = contestant->heard + contestant->used_count;
    size_t unused = contestant->heard_count - contestant->used_count;
    char *end = memchr(start, '\n', unused);
    if (end) {
        *end = '\0';
        contestant->used_count += (size_t)(end - start) + 1;
        return start;
    }
    memmove(contestant->heard, start, unused);
    contestant->heard_count = unused < sizeof contestant->heard ? unused : 0;
    contestant->used_count = 0;
    return NULL;
}

// `line` lasts until the next call.
static Conduct hear(Contestant *contestant, double deadline, HubLine *line, Error *error) {
    char *text;
    while (!(text = take_line(contestant))) {
        if (progress_cancelled(contestant->progress)) {
            error_set(error, ERROR_CANCELLED, "interrupted");
            return CONDUCT_ABANDON;
        }
        double left = deadline - clock_seconds();
        if (left < 0)
            return forfeit(error, "stopped answering");
        size_t count = 0;
        if (process_read(contestant->process, contestant->heard + contestant->heard_count,
                         sizeof contestant->heard - contestant->heard_count, &count,
                         fmin(left, listening_slice)) == PIPE_CLOSED)
            return forfeit(error, "crashed");
        contestant->heard_count += count;
    }
    hub_line_parse(text, line, NULL);
    return CONDUCT_GOOD;
}

static bool note_parameter(Contestant *contestant, const HubLine *line, Error *error) {
    const char *name = hub_value(line, "name"), *values = hub_value(line, "values");
    if (!name)
        return true;
    text_format(&contestant->declared, " %s", name);
    bool ours_to_set =
        strcmp(name, "variant") == 0 && !hub_value(&contestant->entrant->parameters, name);
    if (ours_to_set && values && !hub_value_lists(values, contestant->rules->name))
        return error_set(error, ERROR_INPUT, "does not play %s, only: %.200s",
                         contestant->rules->name, values);
    return true;
}

// Sends `question`, and listens until `answer`. An engine that refuses its set-up ends the match.
static Conduct ask(Contestant *contestant, const char *question, const char *answer, double seconds,
                   Error *error) {
    tell(contestant, question);
    double deadline = clock_seconds() + seconds;
    HubLine line;
    Conduct conduct;
    while ((conduct = hear(contestant, deadline, &line, error)) == CONDUCT_GOOD &&
           !hub_line_is(&line, answer)) {
        if (hub_line_is(&line, "param") && !note_parameter(contestant, &line, error))
            return CONDUCT_ABANDON;
        if (hub_line_is(&line, "error") && strcmp(question, "init") == 0) {
            const char *message = hub_value(&line, "message");
            error_set(error, ERROR_INPUT, "refused its settings: %s", message ? message : "");
            return CONDUCT_ABANDON;
        }
    }
    return conduct;
}

static bool declares(const Contestant *contestant, const char *name) {
    return hub_value_lists(text_string(&contestant->declared), name);
}

static void add_setting(Contestant *contestant, HubArgument setting) {
    text_add(&contestant->outgoing, "set-param");
    hub_add(&contestant->outgoing, "name", setting.name);
    hub_add(&contestant->outgoing, "value", setting.value);
    text_add_char(&contestant->outgoing, '\n');
}

static bool add_settings(Contestant *contestant, Error *error) {
    const HubLine *offers = &contestant->entrant->offers;
    const HubLine *parameters = &contestant->entrant->parameters;
    if (!hub_value(parameters, "variant"))
        add_setting(contestant, (HubArgument){"variant", contestant->rules->name});
    for (int i = 0; i < offers->count; i++)
        if (declares(contestant, offers->arguments[i].name))
            add_setting(contestant, offers->arguments[i]);
    for (int i = 0; i < parameters->count; i++) {
        if (!declares(contestant, parameters->arguments[i].name))
            return error_set(error, ERROR_USAGE, "has no parameter '%.40s'; it has:%.400s",
                             parameters->arguments[i].name, text_string(&contestant->declared));
        add_setting(contestant, parameters->arguments[i]);
    }
    contestant->takes_seed = declares(contestant, "seed") && !hub_value(parameters, "seed");
    return true;
}

static Conduct start(Contestant *contestant, Error *error) {
    contestant->heard_count = contestant->used_count = 0;
    text_truncate(&contestant->declared, 0);
    contestant->process = process_start(contestant->entrant->command, error);
    if (!contestant->process)
        return CONDUCT_ABANDON;
    Conduct conduct = ask(contestant, "hub", "wait", 2 * contestant->grace, error);
    if (conduct != CONDUCT_GOOD)
        return conduct;
    if (!add_settings(contestant, error))
        return CONDUCT_ABANDON;
    return ask(contestant, "init", "ready", loading_graces * contestant->grace, error);
}

// An engine that has failed is in no known state, so the next game gets a new one.
static Conduct settle(Contestant *contestant, Conduct conduct, Error *error) {
    if (conduct == CONDUCT_GOOD || !contestant->process)
        return conduct;
    bool ran = process_end(contestant->process, listening_slice);
    contestant->process = NULL;
    text_truncate(&contestant->outgoing, 0);
    if (ran || contestant->declared.length)
        return conduct;
    error_set(error, ERROR_INPUT, "cannot be run: no such program, or no permission");
    return CONDUCT_ABANDON;
}

Conduct contestant_new_game(Contestant *contestant, uint64_t seed, Error *error) {
    Conduct conduct = contestant->process ? CONDUCT_GOOD : start(contestant, error);
    if (conduct == CONDUCT_GOOD) {
        if (contestant->takes_seed)
            text_format(&contestant->outgoing, "set-param name=seed value=%" PRIu64 "\n",
                        seed % INT32_MAX + 1);
        // The ping keeps the clearing of its hash table off its clock.
        conduct = ask(contestant, "new-game\nping", "pong", contestant->grace, error);
    }
    return settle(contestant, conduct, error);
}

// The longest that a slow but working engine could need.
static double allowance(const HubLimits *limits) {
    if (limits->move_time > 0)
        return limits->move_time;
    if (limits->on_clock)
        return limits->time + limits->increment;
    if (limits->nodes)
        return (double)limits->nodes / slowest_nodes_a_second;
    return 0.05 * pow(1.5, limits->depth);
}

static bool note_figure(const HubLine *line, const char *name, double *figure) {
    const char *text = hub_value(line, name);
    return text && number_parse_real(text, figure);
}

static Conduct await_move(Contestant *contestant, const Game *game, double deadline, Answer *answer,
                          Error *error) {
    HubLine line;
    Conduct conduct;
    while ((conduct = hear(contestant, deadline, &line, error)) == CONDUCT_GOOD &&
           !hub_line_is(&line, "done")) {
        if (!hub_line_is(&line, "info"))
            continue;
        answer->has_score |= note_figure(&line, "score", &answer->score);
        note_figure(&line, "depth", &answer->depth);
        note_figure(&line, "nodes", &answer->nodes);
    }
    if (conduct != CONDUCT_GOOD)
        return conduct;
    const char *text = hub_value(&line, "move");
    if (hub_move_parse(game->rules, game->position, text ? text : "", &answer->move, error))
        return CONDUCT_GOOD;
    error_prefix(error, "played an illegal move");
    return CONDUCT_FORFEIT;
}

Conduct contestant_move(Contestant *contestant, const Game *game, const HubLimits *limits,
                        Answer *answer, Error *error) {
    *answer = (Answer){0};
    hub_game_format(&contestant->outgoing, game);
    hub_limits_format(&contestant->outgoing, limits);
    if (!text_check(&contestant->outgoing, error))
        return CONDUCT_ABANDON;
    double asked = clock_seconds();
    tell(contestant, "go think");
    Conduct conduct =
        await_move(contestant, game, asked + allowance(limits) + contestant->grace, answer, error);
    answer->seconds = clock_seconds() - asked;
    return settle(contestant, conduct, error);
}

void contestant_dismiss(Contestant *contestant) {
    if (contestant->process) {
        tell(contestant, "quit");
        process_end(contestant->process, 1);
    }
    contestant->process = NULL;
    text_free(&contestant->outgoing);
    text_free(&contestant->declared);
}
