// Open MPI, loaded when it is first wanted.
#include "base/cluster.h"

#include "base/clock.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_MESSAGE = 1 << 30 };

#define EAGER_SECONDS 0.002
#define NAP_SECONDS 0.0002

#define EACH_FUNCTION(X)                                                                           \
    X(MPI_Init_thread)                                                                             \
    X(MPI_Finalize) X(MPI_Comm_rank) X(MPI_Comm_size) X(MPI_Ibcast) X(MPI_Iallgather) X(MPI_Test)

#define DECLARE(name) __typeof__(name) *(name);
#define FIND(name) found = found && find(library, #name, &cluster->name);

struct Cluster {
    EACH_FUNCTION(DECLARE)
    // Open MPI's handles are the addresses of these objects in its library.
    MPI_Comm world;
    MPI_Datatype byte;
};

static bool find(void *library, const char *name, void *pointer) {
    void *address = dlsym(library, name);
    memcpy(pointer, &address, sizeof address);
    return address;
}

static bool load(Cluster *cluster) {
    // Global, because Open MPI's own plug-ins look for its symbols.
    void *library = dlopen("libmpi.so.40", RTLD_NOW | RTLD_GLOBAL);
    if (!library)
        library = dlopen(MPI_LIBRARY_PATH, RTLD_NOW | RTLD_GLOBAL);
    bool found = library && find(library, "ompi_mpi_comm_world", &cluster->world) &&
                 find(library, "ompi_mpi_byte", &cluster->byte);
    EACH_FUNCTION(FIND)
    return found;
}

Cluster *cluster_join(int *self, int *count, Error *error) {
    Cluster *cluster = calloc(1, sizeof *cluster);
    int threading;
    if (!cluster)
        error_out_of_memory(error);
    else if (!load(cluster))
        error_set(error, ERROR_SYSTEM, "cannot load Open MPI: %s", dlerror());
    else if (cluster->MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading) != MPI_SUCCESS ||
             cluster->MPI_Comm_rank(cluster->world, self) != MPI_SUCCESS ||
             cluster->MPI_Comm_size(cluster->world, count) != MPI_SUCCESS)
        error_set(error, ERROR_SYSTEM, "cannot start Open MPI");
    else
        return cluster;
    free(cluster);
    return NULL;
}

void cluster_leave(Cluster *cluster) {
    cluster->MPI_Finalize();
    free(cluster);
}

// MPI's own waiting spins, which would take a core from a rank that still has work.
static bool await(Cluster *cluster, MPI_Request *request, bool may_sleep) {
    double start = clock_seconds();
    for (;;) {
        int done;
        if (cluster->MPI_Test(request, &done, MPI_STATUS_IGNORE) != MPI_SUCCESS)
            return false;
        if (done)
            return true;
        if (may_sleep && clock_seconds() - start > EAGER_SECONDS)
            clock_sleep(NAP_SECONDS);
    }
}

bool cluster_broadcast(Cluster *cluster, int from, void *bytes, size_t count) {
    for (size_t sent = 0; sent < count; sent += LARGEST_MESSAGE) {
        int size = count - sent < LARGEST_MESSAGE ? (int)(count - sent) : LARGEST_MESSAGE;
        MPI_Request request;
        if (cluster->MPI_Ibcast((char *)bytes + sent, size, cluster->byte, from, cluster->world,
                                &request) != MPI_SUCCESS ||
            !await(cluster, &request, false))
            return false;
    }
    return true;
}

bool cluster_gather(Cluster *cluster, const void *bytes, size_t count, void *all) {
    MPI_Request request;
    return cluster->MPI_Iallgather(bytes, (int)count, cluster->byte, all, (int)count, cluster->byte,
                                   cluster->world, &request) == MPI_SUCCESS &&
           await(cluster, &request, true);
}
