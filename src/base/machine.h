// What the machine has, from src/platform.
#pragma once

#include <stdint.h>

// 0 if the system does not say.
uint64_t machine_memory_bytes(void);
