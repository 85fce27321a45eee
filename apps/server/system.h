// What the server needs of the system, from system/posix.c or system/windows.c.
#pragma once

#include "base/error.h"

// Only from here, since on Windows it brings a macro with the name of one of our errors.
#include <microhttpd.h>
#undef ERROR_CANCELLED

static inline MHD_socket socket_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

// Fills in which port, if it was 0. One that is taken is refused with ERROR_INPUT.
bool system_listen_on_loopback(int *port, MHD_socket *listener, Error *error);
// Whether the other end has closed the connection. It does not wait.
bool system_peer_has_gone(MHD_socket connection);
// Whether a program of our own account holds the other end. False where the system cannot tell.
bool system_peer_is_our_account(MHD_socket connection);

bool system_random(void *bytes, size_t count, Error *error);
// Replaces the `length` hexadecimal digits of `key` with those kept in `home`. If there are none,
// or others could have read them, it keeps these.
void system_keep_key(const char *home, char *key, size_t length);
