// For a system with no files to compress.
#include "base/compression.h"

Compressor *compressor_create(Compression compression) {
    (void)compression;
    return NULL;
}

void compressor_destroy(Compressor *compressor) {
    (void)compressor;
}

bool compressor_add_frame(Compressor *compressor, const void *bytes, size_t count, Text *out) {
    (void)compressor, (void)bytes, (void)count, (void)out;
    return false;
}

bool frame_expand(const void *frame, size_t frame_size, void *bytes, size_t count) {
    (void)frame, (void)frame_size, (void)bytes, (void)count;
    return false;
}
