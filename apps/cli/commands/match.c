#include "cli/match_options.h"
#include "cli/match_report.h"
#include "match/tourney_file.h"
#include "requests/game_options.h"

typedef struct {
    Request *request;
    Tourney tourney;
    Sprt sprt;
    Standing standing;
    TourneyFile file;
} MatchRun;

static bool open_file(MatchRun *run, Error *error) {
    const char *path = request_text(run->request, "pdn");
    bool resume = request_flag(run->request, "resume");
    if (!path)
        return !resume || error_set(error, ERROR_USAGE, "--resume needs --pdn FILE");
    if (!tourney_file_open(&run->file, path, resume, &run->tourney, &run->standing, error))
        return false;
    int recalled = tally_games(&run->standing.tally);
    if (recalled)
        request_note(run->request, "going on from the %d games in %s", recalled, path);
    return true;
}

static bool take_game(void *context, const FinishedGame *finished, Error *error) {
    MatchRun *run = context;
    return (!run->file.file || tourney_file_add(&run->file, &run->tourney, finished, error)) &&
           match_report_game(run->request, &run->tourney, &run->standing, finished, error);
}

// An interrupted match still shows its score.
static bool play(MatchRun *run, Error *error) {
    bool finished = tourney_run(&run->tourney, &run->standing, error);
    if (!finished && error->kind != ERROR_CANCELLED)
        return false;
    size_t openings = run->tourney.openings.count;
    if ((size_t)tally_games(&run->standing.tally) > 2 * openings)
        request_note(run->request,
                     "the %zu openings were used more than once; if games repeated, the margin is "
                     "too small",
                     openings);
    return match_report_standing(run->request, &run->tourney, &run->standing, error) && finished;
}

static bool run_match(Request *request, Error *error) {
    MatchRun run = {.request = request};
    run.tourney = (Tourney){.progress = &request->progress, .on_game = take_game, .context = &run};
    bool done = request_tourney(request, &run.tourney, &run.sprt, error) &&
                open_file(&run, error) && play(&run, error);
    tourney_file_close(&run.file);
    standing_free(&run.standing);
    opening_list_free(&run.tourney.openings);
    for (int i = 0; i < 2; i++)
        entrant_free(&run.tourney.entrants[i]);
    return done;
}

const Verb command_match = {
    .name = "match",
    .summary = "Play two Hub engines against each other, and measure the difference",
    .details =
        "Each opening is played from both sides. An engine that crashes, hangs or plays an illegal "
        "move loses that game. In --first, --second and --both the limits are time (a move), "
        "nodes, depth, and clock (a game) with inc and moves; name labels the engine; anything "
        "else is one of its Hub parameters.",
    .example = "spearhit match --engine \"spearhit hub\" --engine \"spearhit hub\" --games 20 "
               "--second time=0.01",
    .flags = VERB_LOCAL,
    .option_groups = (const Option *const[]){match_options, rules_options, NULL},
    .run = run_match};
