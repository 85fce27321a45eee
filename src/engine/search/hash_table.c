#include "engine/search/hash_table.h"

#include "base/memory.h"

enum { BUCKET_SIZE = BUCKET_SLOTS * sizeof(HashSlot), PAGE_SLOTS = 4096 / sizeof(HashSlot) };

bool hash_table_create(HashTable *table, int megabytes, Error *error) {
    *table = (HashTable){0};
    if ((size_t)megabytes <= SIZE_MAX >> 20) {
        table->buckets = ((size_t)megabytes << 20) / BUCKET_SIZE;
        table->slots = memory_allocate_large(table->buckets * BUCKET_SIZE);
    }
    // The system hands out pages at first touch, which would eat into the first search's time.
    for (size_t i = 0; table->slots && i < table->buckets * BUCKET_SLOTS; i += PAGE_SLOTS)
        atomic_init(&table->slots[i].data, 0);
    return table->slots ||
           error_set(error, ERROR_SYSTEM, "not enough memory for a hash table of %d MB", megabytes);
}

void hash_table_destroy(HashTable *table) {
    memory_free_large(table->slots, table->buckets * BUCKET_SIZE);
}

void hash_table_clear(HashTable *table) {
    if (table->used)
        memset(table->slots, 0, table->buckets * BUCKET_SIZE);
    table->age = 0;
    table->used = false;
}

void hash_table_begin_search(HashTable *table) {
    table->age++;
    table->used = true;
}
