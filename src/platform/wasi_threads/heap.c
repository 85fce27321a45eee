// The C library is built for one thread, so the linker sends each use of its heap through a mutex.
#include "platform/wasi_threads/futex.h"

#include <stddef.h>

static atomic_int heap_mutex;

#define GUARD(Result, name, parameters, arguments)                                                 \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters;                                                               \
    Result __wrap_##name parameters {                                                              \
        mutex_acquire(&heap_mutex);                                                                \
        Result result = __real_##name arguments;                                                   \
        mutex_release(&heap_mutex);                                                                \
        return result;                                                                             \
    }

GUARD(void *, malloc, (size_t size), (size))
GUARD(void *, calloc, (size_t count, size_t size), (count, size))
GUARD(void *, realloc, (void *memory, size_t size), (memory, size))
GUARD(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
GUARD(int, posix_memalign, (void **memory, size_t alignment, size_t size),
      (memory, alignment, size))

void __real_free(void *memory), __wrap_free(void *memory);
void __wrap_free(void *memory) {
    mutex_acquire(&heap_mutex);
    __real_free(memory);
    mutex_release(&heap_mutex);
}
