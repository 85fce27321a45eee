#include "server/system.h"

#include "platform/windows/native.h"
#include "server/server.h"

#include <bcrypt.h>
#include <objbase.h>
#include <shellapi.h>
#include <stdlib.h>

// With no option set, no other account can bind the same address, and a restart can.
bool system_listen_on_loopback(int *port, MHD_socket *listener, Error *error) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int size = sizeof address;
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    *listener = WSASocketW(AF_INET, SOCK_STREAM, 0, NULL, 0,
                           WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (*listener != INVALID_SOCKET && bind(*listener, (struct sockaddr *)&address, size) == 0 &&
        listen(*listener, SOMAXCONN) == 0 &&
        getsockname(*listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return true;
    }
    // Access is denied to a port that is held exclusively, or that Windows has reserved.
    bool taken = WSAGetLastError() == WSAEADDRINUSE || WSAGetLastError() == WSAEACCES;
    error_from_windows(error, "cannot listen on port %d", *port);
    error->kind = taken ? ERROR_INPUT : error->kind;
    if (*listener != INVALID_SOCKET)
        closesocket(*listener);
    return false;
}

// The library has made the socket non-blocking.
bool system_peer_has_gone(MHD_socket connection) {
    char byte;
    int waiting = recv(connection, &byte, 1, MSG_PEEK);
    return waiting == 0 || (waiting < 0 && WSAGetLastError() != WSAEWOULDBLOCK);
}

// Windows names only the process that made a socket, and that number may since have been reused.
bool system_peer_is_our_account(MHD_socket connection) {
    (void)connection;
    return false;
}

bool system_random(void *bytes, size_t count, Error *error) {
    return BCryptGenRandom(NULL, bytes, (ULONG)count, BCRYPT_USE_SYSTEM_PREFERRED_RNG) >= 0 ||
           error_set(error, ERROR_SYSTEM, "cannot make a token");
}

// Nothing would accept an earlier run's key here.
// NOLINTNEXTLINE(readability-non-const-parameter): other systems write to it
void system_keep_key(const char *home, char *key, size_t length) {
    (void)home, (void)key, (void)length;
}

// Here no other account can read a program's arguments.
bool server_open_browser(const char *home, const char *address) {
    (void)home;
    wchar_t *wide = wide_from_utf8(address);
    CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    SHELLEXECUTEINFOW launch = {.cbSize = sizeof launch,
                                .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                                .lpFile = wide,
                                .nShow = SW_SHOWNORMAL};
    bool opened = wide && ShellExecuteExW(&launch);
    free(wide);
    return opened;
}
