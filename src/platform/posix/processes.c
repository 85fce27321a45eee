#include "base/processes.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { READING, WRITING };
enum { SHELL_CANNOT_RUN = 126, SHELL_CANNOT_FIND = 127 };

struct Process {
    pid_t id;
    int input[2]; // we keep the reading end too, so that writing never raises SIGPIPE
    int output[2];
};

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[READING], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITING], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_end(int *end) {
    if (*end >= 0)
        close(*end);
    *end = -1;
}

static void release(Process *process) {
    for (int end = READING; end <= WRITING; end++) {
        close_end(&process->input[end]);
        close_end(&process->output[end]);
    }
    free(process);
}

// In a group of its own, so that its children can be killed with it.
static bool spawn_shell(Process *process, const char *command) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, process->input[READING], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, process->output[WRITING], STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *words[] = {"sh", "-c", (char *)command, NULL};
    int failure = posix_spawn(&process->id, "/bin/sh", &actions, &attributes, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = failure;
    return !failure;
}

Process *process_start(const char *command, Error *error) {
    // One at a time, or a child could inherit another's pipe before it is marked to close.
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    Process *process = malloc(sizeof *process);
    if (!process) {
        error_out_of_memory(error);
        return NULL;
    }
    *process = (Process){.input = {-1, -1}, .output = {-1, -1}};
    pthread_mutex_lock(&starting);
    bool started = (open_pipe(process->input) && open_pipe(process->output) &&
                    fcntl(process->input[WRITING], F_SETFL, O_NONBLOCK) == 0 &&
                    spawn_shell(process, command)) ||
                   error_from_errno(error, "cannot start '%s'", command);
    pthread_mutex_unlock(&starting);
    if (!started) {
        release(process);
        return NULL;
    }
    close_end(&process->output[WRITING]);
    return process;
}

static bool wait_for(int end, short event, double deadline) {
    struct pollfd wanted = {.fd = end, .events = event};
    for (;;) {
        double left = fmax(0, deadline - clock_seconds());
        if (poll(&wanted, 1, (int)ceil(1000 * fmin(left, 60))) > 0)
            return true;
        if (left == 0)
            return false;
    }
}

bool process_write(Process *process, const char *bytes, size_t count, double seconds) {
    double deadline = clock_seconds() + seconds;
    while (count) {
        ssize_t written = write(process->input[WRITING], bytes, count);
        if (written > 0) {
            bytes += written;
            count -= (size_t)written;
        } else if ((errno != EAGAIN && errno != EINTR) ||
                   !wait_for(process->input[WRITING], POLLOUT, deadline)) {
            return false;
        }
    }
    return true;
}

PipeStatus process_read(Process *process, char *bytes, size_t capacity, size_t *count,
                        double seconds) {
    if (!wait_for(process->output[READING], POLLIN, clock_seconds() + seconds))
        return PIPE_TIMED_OUT;
    ssize_t got = read(process->output[READING], bytes, capacity);
    *count = got > 0 ? (size_t)got : 0;
    return got > 0 ? PIPE_READY : PIPE_CLOSED;
}

// Leaves the process to be collected, so that its number is still ours.
static bool has_exited(const Process *process) {
    siginfo_t state = {0};
    return waitid(P_PID, (id_t)process->id, &state, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           state.si_pid;
}

bool process_end(Process *process, double seconds) {
    close_end(&process->input[WRITING]);
    for (double deadline = clock_seconds() + seconds;
         !has_exited(process) && clock_seconds() < deadline;)
        clock_sleep(0.002);
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL);
    int status = 0;
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR)
        continue;
    release(process);
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    return code != SHELL_CANNOT_RUN && code != SHELL_CANNOT_FIND;
}
