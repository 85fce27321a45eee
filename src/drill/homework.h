// Homework with no server: a link's code takes the tasks to a pupil, and another brings back how he
// did. docs/formats.md gives the format.
#pragma once

#include "drill/line.h"
#include "notation/link_code.h"

enum { MAX_TASKS = 50, TITLE_BYTES = 60 };

// The first three are problems: with no stated goal, to win, and to save the game.
typedef enum { TASK_PROBLEM, TASK_WIN, TASK_SAVE, TASK_LINE, TASK_ENDING, TASK_KINDS } TaskKind;

typedef struct {
    TaskKind kind;
    const Rules *rules;
    Side side; // the pupil's
    Position start;
    int plies;
    Move moves[MAX_DRILL_PLIES];
    char title[TITLE_BYTES + 1];
} HomeworkTask;

typedef enum {
    TASK_UNTRIED,
    TASK_MISSED,
    TASK_SOLVED_LATER,
    TASK_SOLVED,
    TASK_OUTCOMES
} TaskOutcome;

typedef struct {
    bool is_results;
    int id;                     // of the homework, chosen at random; below LINK_IDS
    int pupil;                  // in results, likewise, for two pupils may share a name
    char name[TITLE_BYTES + 1]; // of the homework, or in results of the pupil
    int count;                  // from 1 to MAX_TASKS
    HomeworkTask tasks[MAX_TASKS];
    TaskOutcome outcomes[MAX_TASKS]; // in results, in place of the tasks
} HomeworkLink;

// Adds the code. Each task's moves must be legal.
bool homework_link_write(Text *out, const HomeworkLink *link, Error *error);
bool homework_link_read(const char *code, HomeworkLink *link, Error *error);
