// An answer must be frames of well-formed JSON, of which the last, and only that, ends the request.
#pragma once

#include "base/utf8.h"
#include "target.h"

#include <string.h>

static inline const char *after_string(const char *text) {
    REQUIRE(*text++ == '"');
    while (*text != '"') {
        uint32_t character = 0;
        text += *text == '\\';
        size_t length = utf8_decode(text, strnlen(text, 4), &character);
        REQUIRE(length > 0 && character >= ' ');
        text += length;
    }
    return text + 1;
}

static inline const char *after_value(const char *text) {
    if (*text == '"')
        return after_string(text);
    if (*text != '{' && *text != '[') {
        size_t length = strspn(text, "+-.0123456789truefalsn");
        REQUIRE(length > 0);
        return text + length;
    }
    char closer = *text++ == '{' ? '}' : ']';
    for (bool first = true; *text != closer; first = false) {
        REQUIRE(first || *text++ == ',');
        if (closer == '}') {
            text = after_string(text);
            REQUIRE(*text++ == ':');
        }
        text = after_value(text);
    }
    return text + 1;
}

static inline void require_frames(const char *frames) {
    REQUIRE(!strstr(frames, "\"kind\":\"none\"}\n"));
    for (bool last = false; !last;) {
        last = strncmp(frames, "{\"done\"", 7) == 0 || strncmp(frames, "{\"error\"", 8) == 0;
        frames = after_value(frames);
        REQUIRE(*frames++ == '\n');
    }
    REQUIRE(!*frames);
}
