#include "server/access.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { HALF = TOKEN_LENGTH / 2 };

bool access_make_token(const char *home, char token[TOKEN_LENGTH + 1], Error *error) {
    unsigned char bytes[TOKEN_LENGTH / 2];
    if (!system_random(bytes, sizeof bytes, error))
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(token + 2 * i, 3, "%02x", bytes[i]);
    system_keep_key(home, token, HALF);
    return true;
}

// Every character is compared, so that the time taken gives nothing away.
static bool halves_equal(const char *first, const char *second) {
    int difference = 0;
    for (size_t i = 0; i < HALF; i++)
        difference |= first[i] ^ second[i];
    return difference == 0;
}

bool access_is_granted(const char *token, const char *authorization, MHD_socket connection) {
    static const char scheme[] = "Bearer ";
    if (!authorization || strlen(authorization) != strlen(scheme) + TOKEN_LENGTH ||
        strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return false;
    const char *shown = authorization + strlen(scheme);
    return halves_equal(token, shown) &&
           (halves_equal(token + HALF, shown + HALF) || system_peer_is_our_account(connection));
}
