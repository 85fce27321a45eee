#include "hub/thinker.h"

#include "base/clock.h"
#include "cli/console.h"

#include <inttypes.h>
#include <math.h>

// In a game, depths finished sooner than this go unreported: nobody could read them.
static const double quiet_seconds = 0.05;

bool thinker_create(Thinker *thinker, Error *error) {
    *thinker = (Thinker){.lock = lock_create()};
    return thinker->lock || error_out_of_memory(error);
}

void thinker_destroy(Thinker *thinker) {
    thinker->stop = true;
    thinker_finish(thinker);
    lock_destroy(thinker->lock);
}

void thinker_say(Thinker *thinker, Text *lines) {
    Sink output = console_output();
    lock_acquire(thinker->lock);
    sink_drain(&output, lines, NULL);
    lock_release(thinker->lock);
    text_free(lines);
}

static void add_info(Text *out, const Thinker *thinker, const SearchLine *line, int depth,
                     uint64_t nodes) {
    double seconds = fmax(clock_seconds() - thinker->started, 1e-6);
    text_format(out, "info depth=%d score=%.2f nodes=%" PRIu64 " time=%.6f nps=%.3f pv=\"", depth,
                thinker->drawn ? 0 : hub_score(line->score), nodes, seconds,
                (double)nodes / seconds / 1e6);
    for (int i = 0; i < line->length; i++) {
        text_add(out, i ? " " : "");
        hub_move_format(out, line->moves[i]);
    }
    text_add(out, "\"\n");
}

static void report_depth(void *context, const SearchResult *result) {
    Thinker *thinker = context;
    if (thinker->assignment.mode == GO_THINK && result->seconds < quiet_seconds)
        return;
    Text info = {0};
    add_info(&info, thinker, &result->lines[0], result->depth, result->nodes);
    thinker_say(thinker, &info);
}

static void report_choice(Thinker *thinker, const Choice *choice) {
    Text out = {0};
    add_info(&out, thinker, &choice->line, choice->depth, choice->nodes);
    text_add(&out, "done move=");
    hub_move_format(&out, choice->line.moves[0]);
    if (choice->line.length > 1) {
        text_add(&out, " ponder=");
        hub_move_format(&out, choice->line.moves[1]);
    }
    text_add_char(&out, '\n');
    thinker->busy = false;
    thinker_say(thinker, &out);
}

static SearchRequest request_of(const HubLimits *limits) {
    SearchRequest request = {.depth = limits->depth, .nodes = limits->nodes};
    if (limits->on_clock)
        search_request_from_clock(&request, fmax(limits->time + limits->increment, 1e-3),
                                  limits->increment, limits->moves);
    if (limits->move_time > 0)
        request.seconds =
            limits->on_clock ? fmin(request.seconds, limits->move_time) : limits->move_time;
    return request;
}

static bool before_deadline(void *context, const char *task, double done, double total) {
    (void)task, (void)done, (void)total;
    Thinker *thinker = context;
    lock_acquire(thinker->lock);
    double deadline = thinker->deadline;
    lock_release(thinker->lock);
    return deadline == 0 || clock_seconds() < deadline;
}

static void think(void *context) {
    Thinker *thinker = context;
    Assignment assignment = thinker->assignment;
    Progress after_hit = {before_deadline, thinker};
    SearchRequest request = request_of(&assignment.limits);
    request.stop = &thinker->stop;
    request.on_depth = report_depth;
    request.context = thinker;
    if (assignment.mode == GO_PONDER) {
        request.seconds = request.soft_seconds = 0;
        request.progress = &after_hit;
    }
    Choice choice;
    if (assignment.mode == GO_ANALYZE)
        player_search(assignment.engine, &thinker->game, &request, &choice);
    else
        player_choose(&assignment.player, assignment.engine, &thinker->game, &request, &choice);
    report_choice(thinker, &choice);
}

bool thinker_start(Thinker *thinker, const Game *game, const Assignment *assignment, Error *error) {
    thinker->started = clock_seconds();
    thinker->drawn = game_result(game) == RESULT_DRAW;
    if (thinker->drawn)
        thinker->game = game_start(game->rules, game->position);
    else if (!game_copy(&thinker->game, game, error))
        return false;
    thinker->assignment = *assignment;
    thinker->pondering = assignment->mode == GO_PONDER;
    thinker->deadline = 0;
    thinker->stop = false;
    thinker->busy = true;
    thinker->thread = thread_start(think, thinker);
    if (thinker->thread)
        return true;
    thinker->busy = false;
    game_free(&thinker->game);
    return error_set(error, ERROR_SYSTEM, "cannot start a thread");
}

void thinker_ponder_hit(Thinker *thinker) {
    if (!thinker->pondering)
        return;
    thinker->pondering = false;
    SearchRequest request = request_of(&thinker->assignment.limits);
    double seconds =
        request.soft_seconds > 0 ? fmin(request.soft_seconds, request.seconds) : request.seconds;
    lock_acquire(thinker->lock);
    thinker->deadline = seconds > 0 ? clock_seconds() + seconds : 0;
    lock_release(thinker->lock);
}

void thinker_finish(Thinker *thinker) {
    if (!thinker->thread)
        return;
    if (thinker->pondering || hub_limits_are_endless(&thinker->assignment.limits))
        thinker->stop = true;
    thread_join(thinker->thread);
    thinker->thread = NULL;
    game_free(&thinker->game);
}
