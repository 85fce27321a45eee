#include "base/ranks.h"

#include "base/cluster.h"

#include <stdlib.h>
#include <string.h>

struct Ranks {
    Cluster *cluster;
    int self;
    int count;
    uint64_t *words; // one from each rank
};

bool ranks_join(Ranks **ranks, Error *error) {
    *ranks = NULL;
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    if (!size || strcmp(size, "1") == 0)
        return true;
    Ranks joined = {0};
    joined.cluster = cluster_join(&joined.self, &joined.count, error);
    if (!joined.cluster)
        return false;
    joined.words = calloc((size_t)joined.count, sizeof *joined.words);
    *ranks = joined.words ? malloc(sizeof joined) : NULL;
    if (!*ranks) {
        // To end without leaving makes mpirun stop the others.
        free(joined.words);
        return error_out_of_memory(error);
    }
    **ranks = joined;
    return true;
}

void ranks_leave(Ranks *ranks) {
    if (!ranks)
        return;
    cluster_leave(ranks->cluster);
    free(ranks->words);
    free(ranks);
}

int ranks_count(const Ranks *ranks) {
    return ranks ? ranks->count : 1;
}

int ranks_self(const Ranks *ranks) {
    return ranks ? ranks->self : 0;
}

size_t ranks_share(const Ranks *ranks, size_t count) {
    return (count + (size_t)(ranks_count(ranks) - 1 - ranks_self(ranks))) /
           (size_t)ranks_count(ranks);
}

static bool lost_touch(Error *error) {
    return error_set(error, ERROR_SYSTEM, "a message between the ranks failed");
}

static bool gather_word(Ranks *ranks, uint64_t word, Error *error) {
    return cluster_gather(ranks->cluster, &word, sizeof word, ranks->words) || lost_touch(error);
}

bool ranks_broadcast(Ranks *ranks, int from, void *bytes, size_t count, Error *error) {
    // The ranks meet first, since only there can they sleep.
    return !ranks || (gather_word(ranks, 0, error) &&
                      (cluster_broadcast(ranks->cluster, from, bytes, count) || lost_touch(error)));
}

bool ranks_agree(Ranks *ranks, bool succeeded, Error *error) {
    if (!ranks)
        return succeeded;
    if (!gather_word(ranks, succeeded, error))
        return false;
    for (int rank = 0; rank < ranks->count; rank++)
        if (!ranks->words[rank]) {
            Error unheard = {ERROR_SYSTEM, "another rank failed"};
            ranks_broadcast(ranks, rank, error ? error : &unheard, sizeof unheard, error);
            return false;
        }
    return true;
}

bool ranks_gather(Ranks *ranks, const void *bytes, size_t count, Text *all, Error *error) {
    for (int rank = 0; rank < ranks_count(ranks); rank++) {
        size_t size = count;
        size_t start = all->length;
        if (!ranks_broadcast(ranks, rank, &size, sizeof size, error))
            return false;
        if (size == 0)
            continue;
        if (rank == ranks_self(ranks))
            text_add_bytes(all, bytes, size);
        else
            text_add_repeated(all, 0, size);
        if (!ranks_agree(ranks, text_check(all, error), error) ||
            !ranks_broadcast(ranks, rank, all->data + start, size, error))
            return false;
    }
    return true;
}
