#include "server/system.h"

#include "base/files.h"
#include "server/server.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

// With no display, xdg-open would start a text browser on top of us. The shell leaves the browser
// running in the background, out of the reach of Ctrl-C.
#if defined(__APPLE__)
#define OPEN_BROWSER "${BROWSER:-open} \"$SPEARHIT_PAGE\" >/dev/null 2>&1 &"
#else
#define OPEN_BROWSER                                                                               \
    "test -n \"$BROWSER$DISPLAY$WAYLAND_DISPLAY\" && "                                             \
    "(${BROWSER:-xdg-open} \"$SPEARHIT_PAGE\" >/dev/null 2>&1 &)"
#endif

bool system_listen_on_loopback(int *port, MHD_socket *listener, Error *error) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int on = 1;
    *listener = socket(AF_INET, SOCK_STREAM, 0);
    if (*listener >= 0 && fcntl(*listener, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(*listener, (struct sockaddr *)&address, size) == 0 &&
        listen(*listener, SOMAXCONN) == 0 &&
        getsockname(*listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return true;
    }
    bool taken = errno == EADDRINUSE;
    error_from_errno(error, "cannot listen on port %d", *port);
    error->kind = taken ? ERROR_INPUT : error->kind;
    if (*listener >= 0)
        close(*listener);
    return false;
}

bool system_peer_has_gone(MHD_socket connection) {
    char byte;
    ssize_t waiting = recv(connection, &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    return waiting == 0 || (waiting < 0 && errno != EAGAIN && errno != EINTR);
}

// Linux lists each socket with its two ends, its state and its owner. Only an established one (01)
// counts, since one that has been closed is listed as root's.
bool system_peer_is_our_account(MHD_socket connection) {
    struct sockaddr_in ours = {0}, theirs = {0};
    socklen_t size = sizeof ours;
    if (getsockname(connection, (struct sockaddr *)&ours, &size) != 0 ||
        getpeername(connection, (struct sockaddr *)&theirs, &size) != 0)
        return false;
    char wanted[48], us[16], owner[16] = "", line[256];
    snprintf(wanted, sizeof wanted, ": %08X:%04X %08X:%04X 01 ", theirs.sin_addr.s_addr,
             ntohs(theirs.sin_port), ours.sin_addr.s_addr, ntohs(ours.sin_port));
    snprintf(us, sizeof us, "%u", geteuid());
    FILE *sockets = fopen("/proc/net/tcp", "re");
    const char *entry = NULL;
    while (sockets && !entry && fgets(line, sizeof line, sockets))
        entry = strstr(line, wanted);
    if (sockets)
        fclose(sockets);
    return entry && sscanf(entry + strlen(wanted), "%*s %*s %*s %15s", owner) == 1 &&
           strcmp(owner, us) == 0;
}

bool system_random(void *bytes, size_t count, Error *error) {
    return getentropy(bytes, count) == 0 || error_from_errno(error, "cannot make a token");
}

static bool is_private(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 077);
}

// Opens or makes a file in `home` that no other account can have open, and locks it. -1 on failure.
static int open_private(const char *home, const char *name, Text *path) {
    if (!home || !folder_make(home, NULL))
        return -1;
    text_format(path, "%s/%s", home, name);
    for (int attempt = 0; attempt < 2 && !path->failed; attempt++) {
        int file = open(path->data, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
        if (file < 0)
            break;
        if (is_private(file) && flock(file, LOCK_EX) == 0)
            return file;
        close(file);
        unlink(path->data);
    }
    return -1;
}

static bool write_whole(int file, const char *text, size_t length) {
    return ftruncate(file, 0) == 0 && pwrite(file, text, length, 0) == (ssize_t)length;
}

void system_keep_key(const char *home, char *key, size_t length) {
    Text path = {0};
    int file = open_private(home, "token", &path);
    text_free(&path);
    if (file < 0)
        return;
    char kept[TOKEN_LENGTH + 1] = "";
    if (read(file, kept, TOKEN_LENGTH) > 0 && strspn(kept, "0123456789abcdef") >= length)
        memcpy(key, kept, length);
    else if (write_whole(file, key, length))
        fsync(file);
    close(file);
}

// Any account can list a program's arguments, so the browser is given a private file that leads to
// the address.
bool server_open_browser(const char *home, const char *address) {
    Text path = {0}, page = {0};
    int file = open_private(home, "open-page.html", &path);
    text_format(
        &page,
        "<!doctype html>\n<title>Spearhit</title>\n"
        "<meta http-equiv=\"refresh\" content=\"0; url=%s\">\n<a href=\"%s\">Open Spearhit</a>\n",
        address, address);
    bool written = file >= 0 && !page.failed && write_whole(file, page.data, page.length);
    char *whole_path = written ? realpath(path.data, NULL) : NULL;
    if (file >= 0)
        close(file);
    bool opened =
        whole_path && setenv("SPEARHIT_PAGE", whole_path, 1) == 0 && system(OPEN_BROWSER) == 0;
    free(whole_path);
    text_free(&path);
    text_free(&page);
    return opened;
}
