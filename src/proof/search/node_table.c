#include "proof/search/node_table.h"

#include "base/memory.h"

#include <string.h>

enum { BUCKET_BYTES = NODE_BUCKET_SLOTS * sizeof(NodeSlot), LEAST_BUCKETS = 1 << 12, GROWTH = 4 };

static size_t slot_count(const NodeTable *table) {
    return table->buckets * NODE_BUCKET_SLOTS;
}

static size_t first_size(const NodeTable *table) {
    size_t buckets = table->most_buckets;
    while (buckets / GROWTH >= LEAST_BUCKETS)
        buckets /= GROWTH;
    return buckets;
}

bool node_table_create(NodeTable *table, size_t bytes, Error *error) {
    size_t most = bytes / (GROWTH + 1) * GROWTH / BUCKET_BYTES;
    table->most_buckets = most < LEAST_BUCKETS ? LEAST_BUCKETS
                          : most > INT32_MAX   ? INT32_MAX
                                               : most;
    table->buckets = first_size(table);
    table->slots = memory_allocate_large(table->buckets * BUCKET_BYTES);
    for (int i = 0; i < NODE_LOCKS; i++)
        atomic_flag_clear(&table->locks[i]);
    table->batch = lock_create();
    table->gate = lock_create();
    return (table->slots && table->batch && table->gate) || error_out_of_memory(error);
}

void node_table_destroy(NodeTable *table) {
    lock_destroy(table->batch);
    lock_destroy(table->gate);
    memory_free_large(table->slots, table->buckets * BUCKET_BYTES);
}

// Going back to the first size makes what follows the same as in a new table.
void node_table_clear(NodeTable *table) {
    size_t buckets = first_size(table);
    NodeSlot *slots =
        buckets < table->buckets ? memory_allocate_large(buckets * BUCKET_BYTES) : NULL;
    if (slots) {
        memory_free_large(table->slots, table->buckets * BUCKET_BYTES);
        table->slots = slots;
        table->buckets = buckets;
    } else if (table->filled > 0) {
        memset(table->slots, 0, table->buckets * BUCKET_BYTES);
    }
    table->filled = table->solved = 0;
    table->has_gaps = false;
}

static uint64_t pack_number(const ProofNumbers *numbers, Side side) {
    return pn_pack(numbers->pn[side]) + (numbers->pn[side] == PN_INFINITE ? numbers->hint : 0U);
}

// Four fields of 16 bits: the two numbers, the weight and the height. The hint is added to the
// infinite number, which has room above it.
static uint64_t pack(const ProofNumbers *numbers) {
    return pack_number(numbers, BLACK) | pack_number(numbers, WHITE) << 16 |
           (uint64_t)pn_pack(numbers->weight) << 32 | (uint64_t)numbers->height << 48;
}

static bool is_solved(uint64_t data) {
    return data && ((uint16_t)data == 0 || (uint16_t)(data >> 16) == 0);
}

ProofNumbers numbers_unpack(uint64_t data) {
    ProofNumber weight = pn_unpack((uint16_t)(data >> 32));
    uint16_t black = (uint16_t)data;
    uint16_t white = (uint16_t)(data >> 16);
    if (black && white)
        return (ProofNumbers){{pn_unpack(black), pn_unpack(white)}, weight, (int)(data >> 48), 0};
    ProofNumbers numbers = numbers_solved(black ? WHITE : BLACK, weight, (int)(data >> 48));
    numbers.hint = (uint16_t)((black | white) - pn_pack(PN_INFINITE));
    return numbers;
}

uint64_t node_slot_read(NodeSlot *slot, uint64_t *data) {
    *data = atomic_load_explicit(&slot->data, memory_order_acquire);
    return atomic_load_explicit(&slot->check, memory_order_acquire) ^ *data;
}

// A bucket that holds only solved positions spills into the next.
static NodeSlot *next_bucket(const NodeTable *table, NodeSlot *bucket) {
    bucket += NODE_BUCKET_SLOTS;
    return bucket == table->slots + slot_count(table) ? table->slots : bucket;
}

bool node_table_find(const NodeTable *table, uint64_t key, ProofNumbers *numbers) {
    NodeSlot *first = node_table_bucket(table, key);
    NodeSlot *bucket = first;
    bool spills = true;
    do {
        for (int i = 0; i < NODE_BUCKET_SLOTS; i++) {
            uint64_t data;
            if (node_slot_read(&bucket[i], &data) == key && data) {
                *numbers = numbers_unpack(data);
                return true;
            }
            spills = spills && is_solved(data);
        }
    } while (spills && (bucket = next_bucket(table, bucket)) != first);
    return false;
}

static void write_slot(NodeSlot *slot, uint64_t key, uint64_t data) {
    atomic_store_explicit(&slot->data, data, memory_order_release);
    atomic_store_explicit(&slot->check, key ^ data, memory_order_release);
}

// Takes the key's own slot, or else the one that has had the least work. False if the bucket
// spills.
static bool store_in(NodeSlot *bucket, uint64_t key, uint64_t data, NodeCounts *added) {
    NodeSlot *slot = NULL;
    int least_worth = INT32_MAX;
    for (int i = 0; i < NODE_BUCKET_SLOTS; i++) {
        uint64_t old;
        bool own = node_slot_read(&bucket[i], &old) == key && old;
        if (own && is_solved(old)) {
            bool same_holder = is_solved(data) && !(uint16_t)data == !(uint16_t)old;
            if (same_holder && data >> 48 < old >> 48)
                write_slot(&bucket[i], key, data);
            return true;
        }
        int worth = own ? -2 : old ? (uint16_t)(old >> 32) : -1;
        if (!is_solved(old) && worth < least_worth) {
            slot = &bucket[i];
            least_worth = worth;
        }
    }
    if (!slot)
        return false;
    added->filled += least_worth == -1;
    added->solved += is_solved(data);
    write_slot(slot, key, data);
    return true;
}

static void store_data(NodeTable *table, uint64_t key, uint64_t data, NodeCounts *added) {
    NodeSlot *first = node_table_bucket(table, key);
    NodeSlot *bucket = first;
    bool stored;
    do {
        size_t index = (size_t)(bucket - table->slots) / NODE_BUCKET_SLOTS;
        atomic_flag *lock = &table->locks[index % NODE_LOCKS];
        while (atomic_flag_test_and_set_explicit(lock, memory_order_acquire))
            continue;
        stored = store_in(bucket, key, data, added);
        atomic_flag_clear_explicit(lock, memory_order_release);
    } while (!stored && (bucket = next_bucket(table, bucket)) != first);
}

void node_table_store(NodeTable *table, uint64_t key, const ProofNumbers *numbers,
                      NodeCounts *added) {
    store_data(table, key, pack(numbers), added);
}

void node_table_count(NodeTable *table, NodeCounts *added) {
    atomic_fetch_add(&table->filled, added->filled);
    atomic_fetch_add(&table->solved, added->solved);
    *added = (NodeCounts){0};
}

static bool can_grow(const NodeTable *table) {
    return table->buckets <= table->most_buckets / GROWTH;
}

bool node_table_is_crowded(const NodeTable *table) {
    return can_grow(table) ? table->filled > slot_count(table) / 3 * 2
                           : table->solved > slot_count(table) / 4 * 3;
}

static bool grow(NodeTable *table) {
    NodeSlot *slots =
        can_grow(table) ? memory_allocate_large(GROWTH * table->buckets * BUCKET_BYTES) : NULL;
    if (!slots)
        return false;
    NodeSlot *old = table->slots;
    size_t old_count = slot_count(table);
    table->slots = slots;
    table->buckets *= GROWTH;
    table->filled = table->solved = 0;
    NodeCounts added = {0};
    for (size_t i = 0; i < old_count; i++) {
        uint64_t data;
        uint64_t key = node_slot_read(&old[i], &data);
        if (data)
            store_data(table, key, data, &added);
    }
    node_table_count(table, &added);
    memory_free_large(old, old_count * sizeof(NodeSlot));
    return true;
}

void node_table_add_user(NodeTable *table, int change) {
    lock_acquire(table->gate);
    table->users += change;
    lock_wake_all(table->gate);
    lock_release(table->gate);
}

enum { KINGS_WIN = 64, SIZE_CLASSES };

// A win with kings may rest on a lower one in the same run of kings' steps. If only that one went,
// it could be won again by way of the first, so they all stay or all go. The rest go by size.
static int size_class(uint64_t key, uint64_t data) {
    ProofNumbers numbers = numbers_unpack(data);
    bool won = numbers.pn[key & KEY_WHITE_ATTACKS ? WHITE : BLACK] == 0;
    return won && key & KEY_HAS_KINGS ? KINGS_WIN : 63 - __builtin_clzll(numbers.weight | 1);
}

// The second round is for the entries that spilled past the end of the table.
static void bring_back_spilled(NodeTable *table) {
    for (int round = 0; round < 2; round++)
        for (NodeSlot *slot = table->slots; slot < table->slots + slot_count(table); slot++) {
            uint64_t data;
            uint64_t key = node_slot_read(slot, &data);
            if (data && (size_t)(slot - node_table_bucket(table, key)) >= NODE_BUCKET_SLOTS) {
                write_slot(slot, 0, 0);
                store_data(table, key, data, &(NodeCounts){0});
            }
        }
}

// Gives up at least half of the solved entries.
static void collect_garbage(NodeTable *table) {
    uint64_t counts[SIZE_CLASSES] = {0};
    uint64_t kept = 0;
    for (size_t i = 0; i < slot_count(table); i++) {
        uint64_t data;
        uint64_t key = node_slot_read(&table->slots[i], &data);
        counts[size_class(key, data)] += is_solved(data);
        kept += is_solved(data);
    }
    uint64_t most = kept / 2;
    bool drops_kings = counts[KINGS_WIN] > most * 3 / 4;
    kept -= drops_kings ? counts[KINGS_WIN] : 0;
    int least_class = 0;
    while (kept > most)
        kept -= counts[least_class++];
    for (size_t i = 0; i < slot_count(table); i++) {
        uint64_t data;
        uint64_t key = node_slot_read(&table->slots[i], &data);
        int size = size_class(key, data);
        if (is_solved(data) && (size == KINGS_WIN ? drops_kings : size < least_class))
            write_slot(&table->slots[i], 0, 0);
    }
    bring_back_spilled(table);
    table->solved = kept;
    table->has_gaps = true;
}

void node_table_make_room(NodeTable *table) {
    lock_acquire(table->gate);
    table->waiting++;
    while (table->waiting < table->users && node_table_is_crowded(table))
        lock_wait(table->gate, 1);
    if (node_table_is_crowded(table) && !grow(table))
        table->most_buckets = table->buckets;
    if (!can_grow(table) && node_table_is_crowded(table))
        collect_garbage(table);
    table->waiting--;
    lock_wake_all(table->gate);
    lock_release(table->gate);
}

bool node_table_reserve(NodeTable *table, uint64_t entries) {
    while (entries > slot_count(table) / 2 && grow(table))
        continue;
    return entries < slot_count(table) / 8 * 7;
}
