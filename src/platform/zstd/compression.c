#include "base/compression.h"

#include <stdlib.h>
#include <zstd.h>

// On the endgame tables, level 9 saves a tenth of the space and takes seven times as long.
enum { QUICK_LEVEL = 3, SMALLEST_LEVEL = 19 };

struct Compressor {
    ZSTD_CCtx *context;
    int level;
    void *frame;
    size_t capacity;
};

Compressor *compressor_create(Compression compression) {
    Compressor *compressor = malloc(sizeof *compressor);
    if (compressor)
        *compressor =
            (Compressor){.context = ZSTD_createCCtx(),
                         .level = compression == COMPRESS_SMALLEST ? SMALLEST_LEVEL : QUICK_LEVEL};
    if (compressor && compressor->context)
        return compressor;
    free(compressor);
    return NULL;
}

void compressor_destroy(Compressor *compressor) {
    if (!compressor)
        return;
    ZSTD_freeCCtx(compressor->context);
    free(compressor->frame);
    free(compressor);
}

bool compressor_add_frame(Compressor *compressor, const void *bytes, size_t count, Text *out) {
    size_t bound = ZSTD_compressBound(count);
    if (compressor->capacity < bound) {
        free(compressor->frame);
        compressor->frame = malloc(bound);
        compressor->capacity = compressor->frame ? bound : 0;
    }
    if (!compressor->frame)
        return false;
    size_t size = ZSTD_compressCCtx(compressor->context, compressor->frame, bound, bytes, count,
                                    compressor->level);
    if (ZSTD_isError(size))
        return false;
    text_add_bytes(out, compressor->frame, size);
    return !out->failed;
}

bool frame_expand(const void *frame, size_t frame_size, void *bytes, size_t count) {
    return ZSTD_decompress(bytes, count, frame, frame_size) == count;
}
