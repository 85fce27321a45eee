#include "base/bytes.h"

#include "base/random.h"

#include <string.h>

static uint64_t load_word(const unsigned char *bytes) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
#else
    return bytes_load(bytes, 8);
#endif
}

// Each step is one-to-one, so damage within one word always shows.
uint64_t bytes_checksum(const void *bytes, size_t count) {
    const unsigned char *next = bytes;
    uint64_t lanes[4] = {1, 2, 3, 4};
    uint64_t sum = mix64((uint64_t)count + 1);
    for (; count >= 32; count -= 32, next += 32)
        for (int i = 0; i < 4; i++)
            lanes[i] = mix64(lanes[i] ^ load_word(next + 8 * i));
    for (int i = 0; i < 4; i++)
        sum = mix64(sum ^ lanes[i]);
    for (; count >= 8; count -= 8, next += 8)
        sum = mix64(sum ^ load_word(next));
    return mix64(sum ^ bytes_load(next, count));
}
