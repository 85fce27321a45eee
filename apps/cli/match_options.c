#include "cli/match_options.h"

#include "base/files.h"
#include "base/number.h"
#include "base/threads.h"
#include "cli/console.h"
#include "engine/engine.h"
#include "requests/game_options.h"
#include "requests/player_options.h"
#include "requests/tables_options.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_GAMES = 100 };
static const double default_move_time = 0.1;

const Option match_options[] = {
    {"engine", OPT_LIST("COMMAND"), "starts a Hub engine; give it twice"},
    {"games", OPT_INT(1, MAX_MATCH_GAMES), "games to play (default: 100, or until an SPRT ends)"},
    {"time", OPT_SECONDS(1e-6, 1e6), "seconds a move (default: 0.1, if there is no other limit)"},
    {"nodes", OPT_COUNT(0), "nodes a move"},
    {"depth", OPT_INT(1, MAX_DEPTH), "depth of each search"},
    {"threads", OPT_INT(1, MAX_THREADS), "threads for each engine that has such a parameter"},
    {"pieces", OPT_INT(0, SQUARE_COUNT),
     "largest tables, for each engine that has such a parameter"},
    {"first", OPT_TEXT("\"NAME=VALUE ...\""), "limits and parameters of the first engine"},
    {"second", OPT_TEXT("\"NAME=VALUE ...\""), "the same for the second"},
    {"both", OPT_TEXT("\"NAME=VALUE ...\""), "the same for both"},
    {"parallel", OPT_INT(1, MAX_THREADS), "games at once (default: as many as the cores allow)"},
    {"openings", OPT_PATH, "moves or a FEN on each line, or games in a .pdn file"},
    {"plies", OPT_INT(0, 20), "length of the random openings used without a file", DEFAULT(6)},
    BALLOT_OPTION("draw balanced openings of this many plies from the table"),
    {"fen", OPT_TEXT("FEN"), "play every game from this position"},
    {"moves", OPT_TEXT("\"11-15 ...\""), "play every game from the end of these moves"},
    {"seed", OPT_INT(0, INT32_MAX), "picks the openings' order; 0 keeps a file's own", DEFAULT(1)},
    {"sprt", OPT_TEXT("ELO0,ELO1"), "stop once one of these gains is the likelier, at 5% error"},
    {"adjudicate", OPT_ONE_OF("none", "tables", "scores", "both"), "what may end games early"},
    {"grace", OPT_SECONDS(0.01, 1e6), "how long past its time an engine hangs and loses",
     DEFAULT(5)},
    {"pdn", OPT_PATH, "add each finished game to this file"},
    {"resume", OPT_FLAG, "go on from the games in the PDN file"},
    {"quiet", OPT_FLAG, "print only forfeits and the final score"},
    {0}};

static void read_limits(const Request *request, HubLimits *limits) {
    limits->move_time = request_real(request, "time");
    limits->nodes = request_count(request, "nodes");
    limits->depth = request_int(request, "depth");
    if (hub_limits_are_endless(limits))
        limits->move_time = default_move_time;
}

// Passes a checked option on to the engines that declare the parameter.
static void offer(const Request *request, const char *option, const char *parameter,
                  EngineConfig *config) {
    const char *value = request_text(request, option);
    if (value)
        config->offers.arguments[config->offers.count++] = (HubArgument){parameter, value};
}

static bool read_config(const Request *request, size_t index, EngineConfig *config, Error *error) {
    const char *option = index == FIRST_ENGINE ? "first" : "second";
    const char *own = request_text(request, option), *shared = request_text(request, "both");
    config->command = request_text_at(request, "engine", index);
    Text settings = {0};
    text_format(&settings, "%s%s%s", shared ? shared : "", shared && own ? " " : "",
                own ? own : "");
    read_limits(request, &config->limits);
    offer(request, "threads", "threads", config);
    offer(request, "pieces", "tables", config);
    bool read = text_check(&settings, error) &&
                (engine_config_parse(config, text_string(&settings), error) ||
                 error_prefix(error, "the %s engine's settings", option));
    text_free(&settings);
    return read;
}

static int threads_of(const EngineConfig *config) {
    const char *own = hub_value(&config->parameters, "threads");
    const char *text = own ? own : hub_value(&config->offers, "threads");
    int64_t threads;
    return text && number_parse_integer(text, &threads) && threads > 1 && threads <= MAX_THREADS
               ? (int)threads
               : 1;
}

static bool read_configs(const Request *request, EngineMatch *match, Error *error) {
    if (!request_text_at(request, "engine", 1) || request_text_at(request, "engine", 2))
        return error_set(error, ERROR_USAGE, "give --engine twice, once for each side");
    EngineConfig *configs = match->configs;
    if (!read_config(request, 0, &configs[0], error) ||
        !read_config(request, 1, &configs[1], error))
        return false;
    int threads = max_int(threads_of(&configs[0]), threads_of(&configs[1]));
    match->parallel =
        request_int_or(request, "parallel", max_int(1, threads_available() / threads));
    return true;
}

static bool read_sprt(const Request *request, EngineMatch *match, Sprt *sprt, Error *error) {
    const char *text = request_text(request, "sprt");
    if (!text)
        return true;
    char low[32];
    size_t comma = strcspn(text, ",");
    snprintf(low, sizeof low, "%.*s", (int)comma, text);
    sprt->error_rate = 0.05;
    if (!text[comma] || !number_parse_real(low, &sprt->elo0) ||
        !number_parse_real(text + comma + 1, &sprt->elo1) || sprt->elo0 >= sprt->elo1)
        return error_set(error, ERROR_USAGE,
                         "--sprt takes two gains in Elo, the lower first: 0,10");
    match->sprt = sprt;
    match->games = MAX_MATCH_GAMES;
    return true;
}

static bool read_opening_file(const char *path, EngineMatch *match, Error *error) {
    File *file = strcmp(path, "-") == 0 ? NULL : file_open(path, error);
    if (!file && strcmp(path, "-") != 0)
        return false;
    Source source = file ? file_source(file) : console_input();
    const char *extension = strrchr(path, '.');
    bool read = extension && string_equal_folded(extension, ".pdn")
                    ? opening_list_read_pdn(&match->openings, &source, match->rules, error)
                    : opening_list_read(&match->openings, &source, match->rules, error);
    file_close(file);
    if (read && match->seed)
        opening_list_shuffle(&match->openings, match->seed);
    return read;
}

static bool draw_openings(EngineMatch *match, int plies, Error *error) {
    OpeningTable table;
    bool drawn = opening_table_open(&table, match->rules, error);
    if (drawn)
        opening_table_ballot(&table, plies, match->seed);
    for (size_t i = 0; drawn && i < table.openings.count; i++) {
        Game game;
        drawn = opening_game(&table, &table.openings.items[i], &game, error) &&
                opening_list_add(&match->openings, &game, error);
    }
    opening_table_free(&table);
    return drawn;
}

static bool read_openings(Request *request, EngineMatch *match, Error *error) {
    const char *path = request_text(request, "openings");
    bool fixed = request_text(request, "fen") || request_text(request, "moves");
    int ballot = request_int(request, "ballot");
    if ((path != NULL) + fixed + (ballot != 0) > 1)
        return error_set(error, ERROR_USAGE,
                         "give only one of --openings, --ballot, and --fen with --moves");
    if (ballot)
        return draw_openings(match, ballot, error);
    if (path)
        return read_opening_file(path, match, error);
    Game game;
    if (fixed)
        return request_game(request, &game, error) &&
               opening_list_add(&match->openings, &game, error);
    int plies = request_int(request, "plies");
    return opening_list_random(&match->openings, match->rules, plies,
                               (size_t)(match->games + 1) / 2, match->seed, error);
}

static bool read_adjudication(Request *request, EngineMatch *match, Error *error) {
    enum { NONE, TABLES, SCORES, BOTH };
    int choice = request_int(request, "adjudicate");
    match->adjudication.level_games = choice == SCORES || choice == BOTH;
    if (choice != TABLES && choice != BOTH)
        return true;
    match->adjudication.tables = request_tables(request, match->rules, error);
    return match->adjudication.tables != NULL;
}

bool request_engine_match(Request *request, EngineMatch *match, Sprt *sprt, Error *error) {
    match->rules = request_rules(request, RULES_POOL);
    match->games = DEFAULT_GAMES;
    match->grace = request_real(request, "grace");
    match->seed = request_count(request, "seed");
    bool read = read_configs(request, match, error) && read_sprt(request, match, sprt, error);
    match->games = request_int_or(request, "games", match->games);
    return read && read_openings(request, match, error) && read_adjudication(request, match, error);
}
