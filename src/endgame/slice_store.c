#include "endgame/slice_store.h"

#include "base/files.h"
#include "base/memory.h"

#include <assert.h>
#include <stdio.h>

// From this size on, memory comes straight from the system, so that freeing it gives it back.
enum { LARGE_BYTES = 1 << 16 };

static void free_memory(SliceStore *store, uint8_t *memory, uint64_t size) {
    if (memory && size >= LARGE_BYTES)
        memory_free_large(memory, (size_t)size);
    else
        free(memory);
    store->used -= memory ? size : 0;
}

static void forget(SliceStore *store, StoredSlice *stored) {
    free_memory(store, stored->data, stored->size);
    stored->data = NULL;
}

void store_free(SliceStore *store) {
    for (int key = 0; key < MATERIAL_KEYS; key++) {
        StoredClass *class = store->classes[key];
        for (int i = 0; class && i < SLICE_COUNT * PART_COUNT; i++)
            forget(store, &class->slices[i / PART_COUNT][i % PART_COUNT]);
        if (class)
            index_free(&class->index);
        free(class);
    }
    king_sets_free(&store->sets);
    lock_destroy(store->lock);
}

static Text working_path(const SliceStore *store, Material material, int slice, int part) {
    char ending[32];
    snprintf(ending, sizeof ending, ".%d-%d.part", slice, part);
    return table_folder_path(store->folder, material, ending);
}

bool store_share(const SliceStore *store, const StoredClass *class, int slice, int part,
                 Error *error) {
    const StoredSlice *stored = &class->slices[slice][part];
    Text path = working_path(store, class->index.material, slice, part);
    bool shared =
        text_check(&path, error) &&
        (file_exists(path.data) || file_save(path.data, stored->data, stored->size, error));
    text_free(&path);
    return shared;
}

void store_drop(SliceStore *store, Material material, int part) {
    StoredClass *class = store->classes[material_key(material)];
    for (int slice = 0; class && slice < SLICE_COUNT; slice++) {
        StoredSlice *stored = &class->slices[slice][part];
        assert(stored->pins == 0);
        if (store->spills && stored->size > 0) {
            Text path = working_path(store, material, slice, part);
            file_remove(text_string(&path));
            text_free(&path);
        }
        forget(store, stored);
        stored->size = 0;
    }
}

static bool evict(SliceStore *store, StoredClass *class, int place, Error *error) {
    if (store->spills && !store_share(store, class, place / PART_COUNT, place % PART_COUNT, error))
        return false;
    forget(store, &class->slices[place / PART_COUNT][place % PART_COUNT]);
    return true;
}

bool store_evict_unpinned(SliceStore *store, Error *error) {
    bool done = true;
    lock_acquire(store->lock);
    for (int key = 0; key < MATERIAL_KEYS; key++)
        for (int i = 0; done && store->classes[key] && i < SLICE_COUNT * PART_COUNT; i++) {
            const StoredSlice *stored =
                &store->classes[key]->slices[i / PART_COUNT][i % PART_COUNT];
            done = !stored->data || stored->pins > 0 || evict(store, store->classes[key], i, error);
        }
    lock_release(store->lock);
    return done;
}

// The lock must be held.
static bool evict_one(SliceStore *store, Error *error) {
    StoredClass *oldest = NULL;
    int place = 0;
    uint64_t when = UINT64_MAX;
    for (int key = 0; key < MATERIAL_KEYS; key++)
        for (int i = 0; store->classes[key] && i < SLICE_COUNT * PART_COUNT; i++) {
            const StoredSlice *stored =
                &store->classes[key]->slices[i / PART_COUNT][i % PART_COUNT];
            if (stored->data && stored->pins == 0 && stored->last_used < when) {
                oldest = store->classes[key];
                place = i;
                when = stored->last_used;
            }
        }
    if (!oldest)
        return error_set(error, ERROR_SYSTEM,
                         "the slices under way need more memory; give a larger --memory, or fewer "
                         "--threads");
    return evict(store, oldest, place, error);
}

uint8_t *store_allocate(SliceStore *store, uint64_t size, Error *error) {
    assert(size > 0);
    lock_acquire(store->lock);
    bool room = true;
    while (room && store->used + size > store->limit)
        room = evict_one(store, error);
    uint8_t *memory = !room || size >= SIZE_MAX ? NULL
                      : size >= LARGE_BYTES     ? memory_allocate_large((size_t)size)
                                                : calloc((size_t)size, 1);
    store->used += memory ? size : 0;
    lock_release(store->lock);
    if (room && !memory)
        error_out_of_memory(error);
    return memory;
}

void store_release(SliceStore *store, uint8_t *memory, uint64_t size) {
    lock_acquire(store->lock);
    free_memory(store, memory, size);
    lock_release(store->lock);
}

StoredClass *store_class(SliceStore *store, Material material, Error *error) {
    lock_acquire(store->lock);
    StoredClass *class = store->classes[material_key(material)];
    if (!class) {
        class = calloc(1, sizeof *class);
        if (class && !index_make(&class->index, material)) {
            free(class);
            class = NULL;
        }
        store->classes[material_key(material)] = class;
    }
    lock_release(store->lock);
    if (!class)
        error_out_of_memory(error);
    return class;
}

// `data` is NULL if the slice could not be had.
static StoredSlice *publish(SliceStore *store, StoredSlice *stored, uint8_t *data, uint64_t size) {
    lock_acquire(store->lock);
    assert(!stored->data);
    *stored = (StoredSlice){.size = (size_t)size, .pins = data != NULL};
    stored->data = data;
    lock_wake_all(store->lock);
    lock_release(store->lock);
    return data ? stored : NULL;
}

StoredSlice *store_add(SliceStore *store, StoredClass *class, int slice, int part, uint64_t size,
                       Error *error) {
    return publish(store, &class->slices[slice][part], store_allocate(store, size, error), size);
}

// From the working file if there is one, and otherwise from the table.
static StoredSlice *fetch(SliceStore *store, StoredClass *class, int slice, int part,
                          Error *error) {
    Material material = class->index.material;
    Text path = working_path(store, material, slice, part);
    bool working = part == PART_ENCODED || (store->spills && file_exists(text_string(&path)));
    File *file = working ? file_open(text_string(&path), error) : NULL;
    uint64_t size = part != PART_ENCODED ? part_size(&class->index, slice, (Metric)part)
                    : file               ? file_size(file)
                                         : 0;
    uint8_t *data = file || !working ? store_allocate(store, size, error) : NULL;
    if (data && !(file ? file_read_at(file, 0, data, (size_t)size, error)
                       : store->load(store, material, slice, (Metric)part, data, error))) {
        store_release(store, data, size);
        data = NULL;
    }
    file_close(file);
    text_free(&path);
    return publish(store, &class->slices[slice][part], data, size);
}

StoredSlice *store_pin(SliceStore *store, StoredClass *class, int slice, int part, Error *error) {
    StoredSlice *stored = &class->slices[slice][part];
    lock_acquire(store->lock);
    // Loading a slice needs only those of smaller classes, or its own verdicts, so no waits circle.
    while (stored->loading)
        lock_wait(store->lock, 1);
    bool present = stored->data;
    stored->pins += present;
    stored->loading = !present;
    lock_release(store->lock);
    return present ? stored : fetch(store, class, slice, part, error);
}

void store_unpin(SliceStore *store, StoredSlice *stored) {
    if (!stored)
        return;
    lock_acquire(store->lock);
    assert(stored->pins > 0);
    stored->pins--;
    stored->last_used = ++store->uses;
    lock_release(store->lock);
}

void store_discard(SliceStore *store, StoredSlice *stored) {
    if (!stored)
        return;
    lock_acquire(store->lock);
    assert(stored->pins == 1);
    forget(store, stored);
    *stored = (StoredSlice){0};
    lock_release(store->lock);
}
