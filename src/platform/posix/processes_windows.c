// Processes on Windows, where the rest of this folder serves through MinGW but spawning does not.
#include "base/processes.h"

#ifdef _WIN32

#include "base/clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <windows.h>

enum { PIPE_BYTES = 1 << 16, COMMAND_CHARACTERS = 8192 };

struct Process {
    HANDLE handle;
    HANDLE job; // closing it kills the process and all that it started
    HANDLE input;
    HANDLE output;
};

static void close_handle(HANDLE *handle) {
    if (*handle)
        CloseHandle(*handle);
    *handle = NULL;
}

static void release(Process *process) {
    close_handle(&process->input);
    close_handle(&process->output);
    close_handle(&process->handle);
    close_handle(&process->job);
    free(process);
}

static bool open_pipes(Process *process, STARTUPINFOW *startup) {
    DWORD never_wait = PIPE_NOWAIT;
    return CreatePipe(&startup->hStdInput, &process->input, NULL, PIPE_BYTES) &&
           CreatePipe(&process->output, &startup->hStdOutput, NULL, PIPE_BYTES) &&
           SetNamedPipeHandleState(process->input, &never_wait, NULL, NULL) &&
           SetHandleInformation(startup->hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
           SetHandleInformation(startup->hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
}

static bool spawn(Process *process, const char *command, STARTUPINFOW *startup) {
    wchar_t wide[COMMAND_CHARACTERS];
    PROCESS_INFORMATION started;
    if (!MultiByteToWideChar(CP_UTF8, 0, command, -1, wide, COMMAND_CHARACTERS) ||
        !CreateProcessW(NULL, wide, NULL, NULL, TRUE, CREATE_NEW_PROCESS_GROUP, NULL, NULL, startup,
                        &started))
        return false;
    CloseHandle(started.hThread);
    process->handle = started.hProcess;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    process->job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(process->job, JobObjectExtendedLimitInformation, &limits,
                            sizeof limits);
    AssignProcessToJobObject(process->job, process->handle);
    return true;
}

Process *process_start(const char *command, Error *error) {
    // One at a time, or a child could inherit another's pipes.
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    Process *process = calloc(1, sizeof *process);
    if (!process) {
        error_out_of_memory(error);
        return NULL;
    }
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    pthread_mutex_lock(&starting);
    bool started = (open_pipes(process, &startup) && spawn(process, command, &startup)) ||
                   error_set(error, ERROR_INPUT, "cannot start '%s': Windows error %lu", command,
                             GetLastError());
    close_handle(&startup.hStdInput);
    close_handle(&startup.hStdOutput);
    pthread_mutex_unlock(&starting);
    if (started)
        return process;
    release(process);
    return NULL;
}

bool process_write(Process *process, const char *bytes, size_t count, double seconds) {
    for (double deadline = clock_seconds() + seconds; count;) {
        DWORD written;
        if (!WriteFile(process->input, bytes, (DWORD)count, &written, NULL) ||
            (!written && clock_seconds() > deadline))
            return false;
        if (!written)
            Sleep(1);
        bytes += written;
        count -= written;
    }
    return true;
}

// A pipe without a name cannot be waited on.
PipeStatus process_read(Process *process, char *bytes, size_t capacity, size_t *count,
                        double seconds) {
    double deadline = clock_seconds() + seconds;
    DWORD waiting = 0, got = 0;
    while (PeekNamedPipe(process->output, NULL, 0, NULL, &waiting, NULL) && !waiting) {
        if (clock_seconds() > deadline)
            return PIPE_TIMED_OUT;
        Sleep(1);
    }
    if (!waiting || !ReadFile(process->output, bytes, (DWORD)capacity, &got, NULL))
        return PIPE_CLOSED;
    *count = got;
    return PIPE_READY;
}

bool process_end(Process *process, double seconds) {
    close_handle(&process->input);
    WaitForSingleObject(process->handle, (DWORD)(1000 * seconds));
    TerminateProcess(process->handle, 1);
    release(process);
    return true;
}

#endif
