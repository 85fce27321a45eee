// Other programs, spoken to through their standard input and output. From src/platform.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct Process Process;

typedef enum { PIPE_READY, PIPE_TIMED_OUT, PIPE_CLOSED } PipeStatus;

// Runs `command` as the system's shell would. It shares our standard error.
Process *process_start(const char *command, Error *error);
// False if the process has not taken all the bytes within `seconds`.
bool process_write(Process *process, const char *bytes, size_t count, double seconds);
// Waits up to `seconds` for at least one byte.
PipeStatus process_read(Process *process, char *bytes, size_t capacity, size_t *count,
                        double seconds);
// Closes its input, gives it `seconds` to end, then kills it and all that it started. False if it
// turns out that the shell could not run the command at all.
bool process_end(Process *process, double seconds);
