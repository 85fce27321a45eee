#include "notation/games.h"

#include "base/peek.h"
#include "notation/chart/chart.h"

#include <stdlib.h>

struct GameReader {
    Peek file;
    PdnReader *pdn;
    ChartReader *chart;
};

static bool open_reader(GameReader *reader, const Source *source, const Rules *rules,
                        Error *error) {
    Peek *file = &reader->file;
    if (!peek_start(file, source, error))
        return false;
    if (chart_recognise(file->head, file->count))
        reader->chart = chart_reader_create(&file->whole, rules, error);
    else
        reader->pdn = pdn_reader_create(&file->whole, rules, error);
    return reader->chart || reader->pdn;
}

GameReader *game_reader_create(const Source *source, const Rules *rules, Error *error) {
    GameReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_out_of_memory(error);
        return NULL;
    }
    if (open_reader(reader, source, rules, error))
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
