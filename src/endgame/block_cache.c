#include "endgame/block_cache.h"

#include "base/memory.h"

#include <stdlib.h>

static size_t cache_bytes(const BlockCache *cache) {
    return (cache->last_place + 1) * cache->block_words * sizeof(uint64_t);
}

bool block_cache_make(BlockCache *cache, size_t block_bytes, uint64_t bytes, uint64_t blocks) {
    size_t places = 1;
    while (places < blocks && places <= bytes / block_bytes / 2)
        places *= 2;
    *cache = (BlockCache){.block_words = block_bytes / sizeof(uint64_t),
                          .last_place = places - 1,
                          .lock = lock_create(),
                          .tenants = calloc(places, sizeof(BlockTicket *))};
    cache->words = memory_allocate_large(cache_bytes(cache));
    return cache->words && cache->lock && cache->tenants;
}

void block_cache_free(BlockCache *cache) {
    memory_free_large((void *)cache->words, cache_bytes(cache));
    lock_destroy(cache->lock);
    free(cache->tenants);
}

static void replace_oldest(BlockCache *cache, BlockTicket *ticket, const uint8_t *block) {
    uint64_t number = ++cache->tickets;
    size_t place = (size_t)number & cache->last_place;
    if (cache->tenants[place])
        atomic_store_explicit(cache->tenants[place], 0, memory_order_relaxed);
    cache->tenants[place] = ticket;
    // A reader that sees any of these words also sees that the old ticket has gone.
    _Atomic uint64_t *words = cache->words + place * cache->block_words;
    for (size_t i = 0; i < cache->block_words; i++) {
        uint64_t word;
        memcpy(&word, block + i * sizeof word, sizeof word);
        atomic_store_explicit(&words[i], word, memory_order_release);
    }
    atomic_store_explicit(ticket, number, memory_order_release);
}

void block_cache_add(BlockCache *cache, BlockTicket *ticket, const uint8_t *block) {
    lock_acquire(cache->lock);
    if (atomic_load_explicit(ticket, memory_order_relaxed) == 0)
        replace_oldest(cache, ticket, block);
    lock_release(cache->lock);
}
