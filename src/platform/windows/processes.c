#include "base/processes.h"

#include "base/clock.h"
#include "platform/windows/native.h"

#include <stdio.h>
#include <stdlib.h>

enum { PIPE_BYTES = 1 << 16 };

struct Process {
    HANDLE handle;
    HANDLE job; // closing it kills the process and all that it started
    HANDLE input;
    HANDLE output;
};

static void close_handle(HANDLE *handle) {
    if (*handle && *handle != INVALID_HANDLE_VALUE)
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

// It has a name, because a pipe without one cannot be waited on with a time limit.
static bool open_pipe(HANDLE *ours, HANDLE *theirs, bool we_write) {
    char name[80];
    snprintf(name, sizeof name, "\\\\.\\pipe\\spearhit-%lu-%p", GetCurrentProcessId(),
             (void *)ours);
    DWORD mode = (we_write ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) | FILE_FLAG_OVERLAPPED;
    *ours = CreateNamedPipeA(name, mode, PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
                             PIPE_BYTES, PIPE_BYTES, 0, NULL);
    if (*ours == INVALID_HANDLE_VALUE)
        return false;
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    DWORD access =
        we_write ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    *theirs = CreateFileA(name, access, 0, &inherited, OPEN_EXISTING, 0, NULL);
    return *theirs != INVALID_HANDLE_VALUE;
}

// It is held until it is in the job, so that no child of its own can start outside.
static bool spawn(Process *process, wchar_t *command, STARTUPINFOW *startup) {
    PROCESS_INFORMATION started;
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE,
                        CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED, NULL, NULL, startup, &started))
        return false;
    process->handle = started.hProcess;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    process->job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(process->job, JobObjectExtendedLimitInformation, &limits,
                            sizeof limits);
    AssignProcessToJobObject(process->job, process->handle);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return true;
}

Process *process_start(const char *command, Error *error) {
    // One at a time, or a child could inherit another's pipes.
    static SRWLOCK starting = SRWLOCK_INIT;
    Process *process = calloc(1, sizeof *process);
    if (!process) {
        error_out_of_memory(error);
        return NULL;
    }
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    AcquireSRWLockExclusive(&starting);
    wchar_t *wide = wide_from_utf8(command);
    bool started = (wide && open_pipe(&process->input, &startup.hStdInput, true) &&
                    open_pipe(&process->output, &startup.hStdOutput, false) &&
                    spawn(process, wide, &startup)) ||
                   error_from_windows(error, "cannot start '%s'", command);
    free(wide);
    close_handle(&startup.hStdInput);
    close_handle(&startup.hStdOutput);
    ReleaseSRWLockExclusive(&starting);
    if (started)
        return process;
    release(process);
    return NULL;
}

// Finishes a read or a write that has `begun`, or calls it off at the deadline.
static PipeStatus await(HANDLE pipe, BOOL begun, OVERLAPPED *transfer, double deadline,
                        size_t *count) {
    DWORD moved = 0;
    *count = 0;
    if (!begun && GetLastError() != ERROR_IO_PENDING)
        return PIPE_CLOSED;
    if (!begun &&
        WaitForSingleObject(pipe, milliseconds_from(deadline - clock_seconds())) == WAIT_TIMEOUT)
        CancelIoEx(pipe, transfer);
    if (!GetOverlappedResult(pipe, transfer, &moved, TRUE))
        return GetLastError() == ERROR_OPERATION_ABORTED ? PIPE_TIMED_OUT : PIPE_CLOSED;
    *count = moved;
    return PIPE_READY;
}

static DWORD at_once(size_t count) {
    return count < PIPE_BYTES ? (DWORD)count : PIPE_BYTES;
}

bool process_write(Process *process, const char *bytes, size_t count, double seconds) {
    double deadline = clock_seconds() + seconds;
    for (size_t done = 0, put; done < count; done += put) {
        OVERLAPPED transfer = {0};
        BOOL begun =
            WriteFile(process->input, bytes + done, at_once(count - done), NULL, &transfer);
        PipeStatus status = await(process->input, begun, &transfer, deadline, &put);
        // As on other systems, it is the next read that tells of a process that has gone.
        if (status != PIPE_READY)
            return status == PIPE_CLOSED;
    }
    return true;
}

PipeStatus process_read(Process *process, char *bytes, size_t capacity, size_t *count,
                        double seconds) {
    double deadline = clock_seconds() + seconds;
    PipeStatus status;
    do {
        OVERLAPPED transfer = {0};
        BOOL begun = ReadFile(process->output, bytes, at_once(capacity), NULL, &transfer);
        status = await(process->output, begun, &transfer, deadline, count);
    } while (status == PIPE_READY && *count == 0);
    return status;
}

// A command that cannot be run has already failed to start.
bool process_end(Process *process, double seconds) {
    close_handle(&process->input);
    WaitForSingleObject(process->handle, milliseconds_from(seconds));
    TerminateProcess(process->handle, 1);
    release(process);
    return true;
}
