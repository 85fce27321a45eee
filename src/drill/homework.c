#include "drill/homework.h"

#include <assert.h>

enum { VERSION = 1, COUNT_RADIX = 64, KIND_RADIX = 8 };

// Each push is in the reverse of the order in which its pop takes things.
static bool push_position(LongNumber *number, const Rules *rules, Position position) {
    if (position_equal(position, rules_start(rules)))
        return number_push(number, 0, 3);
    bool fits = true;
    for (int square = SQUARE_COUNT; fits && square-- > 0;) {
        Squares set = square_set(square);
        int owner = position.pieces[BLACK] & set ? 1 : position.pieces[WHITE] & set ? 2 : 0;
        fits = (!owner || !position.kings || number_push(number, (position.kings & set) != 0, 2)) &&
               number_push(number, owner, 3);
    }
    return fits && number_push(number, position.kings != 0, 2) &&
           number_push(number, 1 + (int)position.turn, 3);
}

// False if no FEN could give it.
static bool pop_position(LongNumber *number, const Rules *rules, Position *position) {
    int turn = number_pop(number, 3);
    *position = turn ? (Position){.turn = (Side)(turn - 1)} : rules_start(rules);
    bool has_kings = turn && number_pop(number, 2);
    for (int square = 0; turn && square < SQUARE_COUNT; square++) {
        int owner = number_pop(number, 3);
        if (owner)
            position->pieces[owner - 1] |= square_set(square);
        if (owner && has_kings && number_pop(number, 2))
            position->kings |= square_set(square);
    }
    return fen_parse(fen_of(*position).text, position, NULL);
}

static bool push_task(LongNumber *number, const HomeworkTask *task) {
    bool fits = true;
    for (int ply = task->plies; fits && ply-- > 0;)
        fits =
            number_push_move(number, task->rules,
                             position_after_line(task->start, task->moves, ply), task->moves[ply]);
    return fits && number_push(number, task->plies, MAX_DRILL_PLIES + 1) &&
           push_position(number, task->rules, task->start) &&
           number_push_name(number, task->title, TITLE_BYTES) &&
           number_push(number, (int)task->side, 2) && number_push_rules(number, task->rules) &&
           number_push(number, (int)task->kind, KIND_RADIX);
}

static bool pop_task(LongNumber *number, HomeworkTask *task, Error *error) {
    int kind = number_pop(number, KIND_RADIX);
    task->rules = number_pop_rules(number, error);
    if (!task->rules)
        return false;
    task->side = (Side)number_pop(number, 2);
    number_pop_name(number, task->title, TITLE_BYTES);
    if (kind >= TASK_KINDS || !pop_position(number, task->rules, &task->start))
        return link_damaged(error);
    task->kind = (TaskKind)kind;
    task->plies = number_pop(number, MAX_DRILL_PLIES + 1);
    Position position = task->start;
    for (int ply = 0; ply < task->plies; ply++) {
        if (!number_pop_move(number, task->rules, position, &task->moves[ply]))
            return link_damaged(error);
        position = position_after(position, task->moves[ply]);
    }
    return true;
}

bool homework_link_write(Text *out, const HomeworkLink *link, Error *error) {
    assert(link->count > 0 && link->count <= MAX_TASKS);
    LongNumber number = {0};
    bool fits = true;
    for (int i = link->count; fits && i-- > 0;)
        fits = link->is_results ? number_push(&number, (int)link->outcomes[i], TASK_OUTCOMES)
                                : push_task(&number, &link->tasks[i]);
    fits = fits && number_push(&number, link->count, COUNT_RADIX) &&
           number_push_name(&number, link->name, TITLE_BYTES) &&
           (!link->is_results || number_push(&number, link->pupil, LINK_IDS)) &&
           number_push(&number, link->id, LINK_IDS) && number_push(&number, link->is_results, 2);
    return fits ? link_code_write(out, &number, VERSION, error)
                : error_set(error, ERROR_INPUT,
                            "this is too much for one link: take some tasks out");
}

bool homework_link_read(const char *code, HomeworkLink *link, Error *error) {
    LongNumber number = {0};
    if (!link_code_read(code, VERSION, &number, error))
        return false;
    link->is_results = number_pop(&number, 2);
    link->id = number_pop(&number, LINK_IDS);
    link->pupil = link->is_results ? number_pop(&number, LINK_IDS) : 0;
    number_pop_name(&number, link->name, TITLE_BYTES);
    link->count = number_pop(&number, COUNT_RADIX);
    if (link->count < 1 || link->count > MAX_TASKS)
        return link_damaged(error);
    for (int i = 0; i < link->count; i++) {
        if (link->is_results)
            link->outcomes[i] = (TaskOutcome)number_pop(&number, TASK_OUTCOMES);
        else if (!pop_task(&number, &link->tasks[i], error))
            return false;
    }
    return !number.length || link_damaged(error);
}
