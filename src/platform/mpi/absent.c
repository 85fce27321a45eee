// For a build without Open MPI.
#include "base/cluster.h"

Cluster *cluster_join(int *self, int *count, Error *error) {
    (void)self, (void)count;
    error_set(error, ERROR_USAGE,
              "this program was built without Open MPI, so it cannot run under mpirun");
    return NULL;
}

void cluster_leave(Cluster *cluster) {
    (void)cluster;
}

bool cluster_broadcast(Cluster *cluster, int from, void *bytes, size_t count) {
    (void)cluster, (void)from, (void)bytes, (void)count;
    return false;
}

bool cluster_gather(Cluster *cluster, const void *bytes, size_t count, void *all) {
    (void)cluster, (void)bytes, (void)count, (void)all;
    return false;
}
