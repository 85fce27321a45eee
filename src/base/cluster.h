// What base/ranks.h needs from src/platform. Use that instead.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct Cluster Cluster;

// For a process that `mpirun` started. NULL on failure.
Cluster *cluster_join(int *self, int *count, Error *error);
void cluster_leave(Cluster *cluster);
// Copies the bytes of rank `from` over those of the others.
bool cluster_broadcast(Cluster *cluster, int from, void *bytes, size_t count);
// Puts each rank's `count` bytes, which are few, side by side in `all`.
bool cluster_gather(Cluster *cluster, const void *bytes, size_t count, void *all);
