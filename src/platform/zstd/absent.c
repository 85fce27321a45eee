// A browser writes no tables, and its page lends us a decoder to read them.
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

__attribute__((import_module("page"), import_name("expand"))) bool
page_expand(const void *frame, size_t frame_size, void *bytes, size_t count);

bool frame_expand(const void *frame, size_t frame_size, void *bytes, size_t count) {
    return page_expand(frame, frame_size, bytes, count);
}
