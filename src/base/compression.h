// Zstandard frames, from src/platform. A browser can only expand them.
#pragma once

#include "base/text.h"

// Working memory for one thread.
typedef struct Compressor Compressor;

typedef enum {
    COMPRESS_QUICKLY,
    COMPRESS_SMALLEST // about a fifth smaller, and far slower
} Compression;

// NULL on failure.
Compressor *compressor_create(Compression compression);
// `compressor` may be NULL.
void compressor_destroy(Compressor *compressor);
// Adds one frame to `out`. The same bytes always give the same frame.
bool compressor_add_frame(Compressor *compressor, const void *bytes, size_t count, Text *out);

// False unless the frame is sound and holds exactly `count` bytes.
bool frame_expand(const void *frame, size_t frame_size, void *bytes, size_t count);
