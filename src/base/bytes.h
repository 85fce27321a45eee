// Little-endian numbers and checksums, for stored formats.
#pragma once

#include <stddef.h>
#include <stdint.h>

// `size` is from 1 to 8.
static inline uint64_t bytes_load(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << (8 * i);
    return value;
}

static inline void bytes_store(unsigned char *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(value >> (8 * i));
}

// Finds accidental damage. Stored files hold its results, so it must never change.
uint64_t bytes_checksum(const void *bytes, size_t count);
