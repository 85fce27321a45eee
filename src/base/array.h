// Growing arrays: `typedef ARRAY(Move) Moves;` starts as {0}, and free(items) ends it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define ARRAY(Item)                                                                                \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

// Both are false when memory runs out, and leave the array as it was.
#define ARRAY_RESERVE(array, wanted)                                                               \
    array_reserve(&(array)->items, &(array)->capacity, (wanted), sizeof((array)->items[0]))
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array)->count + 1) &&                                                   \
     ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

// `items` is the address of the array's pointer.
bool array_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size);
