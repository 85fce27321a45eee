#include "notation/games.h"

#include "notation/chart/chart.h"

#include <stdlib.h>
#include <string.h>

enum { HEAD_SIZE = 1 << 14 };

struct GameReader {
    const Source *raw;
    char head[HEAD_SIZE]; // what was read to tell the kind of file
    size_t head_count;
    size_t head_sent;
    Source whole; // the head, then the rest
    PdnReader *pdn;
    ChartReader *chart;
};

static bool read_whole(void *context, void *bytes, size_t capacity, size_t *count, Error *error) {
    GameReader *reader = context;
    size_t left = reader->head_count - reader->head_sent;
    if (left == 0 && reader->head_count == HEAD_SIZE)
        return reader->raw->read(reader->raw->context, bytes, capacity, count, error);
    *count = left < capacity ? left : capacity;
    memcpy(bytes, reader->head + reader->head_sent, *count);
    reader->head_sent += *count;
    return true;
}

static bool open_reader(GameReader *reader, const Rules *rules, Error *error) {
    for (size_t count = 1; count && reader->head_count < HEAD_SIZE; reader->head_count += count)
        if (!reader->raw->read(reader->raw->context, reader->head + reader->head_count,
                               HEAD_SIZE - reader->head_count, &count, error))
            return false;
    if (chart_recognise(reader->head, reader->head_count))
        reader->chart = chart_reader_create(&reader->whole, rules, error);
    else
        reader->pdn = pdn_reader_create(&reader->whole, rules, error);
    return reader->chart || reader->pdn;
}

GameReader *game_reader_create(const Source *source, const Rules *rules, Error *error) {
    GameReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_out_of_memory(error);
        return NULL;
    }
    reader->raw = source;
    reader->whole = (Source){read_whole, reader, source->name, source->size};
    if (open_reader(reader, rules, error))
        return reader;
    free(reader);
    return NULL;
}

void game_reader_destroy(GameReader *reader) {
    if (reader && reader->chart)
        chart_reader_destroy(reader->chart);
    else if (reader)
        pdn_reader_destroy(reader->pdn);
    free(reader);
}

ReadStatus game_read(GameReader *reader, Tree *tree, Origin *origin, Error *error) {
    return reader->chart ? chart_read(reader->chart, tree, origin, error)
                         : pdn_read(reader->pdn, tree, origin, error);
}
