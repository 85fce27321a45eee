#include "base/machine.h"

uint64_t machine_memory_bytes(void) {
    return 0;
}
