#include "games/names.h"

#include "base/bytes.h"

#include <stdlib.h>
#include <string.h>

static const char *const kind_names[NAME_KINDS] = {"players", "events", "openings"};

static bool add_entry(NameTable *names, size_t at) {
    NameEntry entry = {at, (NameId)names->entries.count};
    if (ARRAY_PUSH(&names->entries, entry))
        return true;
    blocks_lack_memory(names->blocks);
    return false;
}

static void read_joins(NameTable *names) {
    Text joins = {0};
    blocks_read(names->blocks, &joins, "joins");
    for (size_t at = 0; at + 8 <= joins.length; at += 8) {
        NameId spelling = word_at(joins.data + at), main = word_at(joins.data + at + 4);
        if (spelling < names->entries.count && main < names->entries.count)
            names->entries.items[spelling].main = main;
    }
    text_free(&joins);
}

NameTable names_read(Blocks *blocks, NameKind kind) {
    NameTable names = {.blocks = blocks, .kind = kind};
    blocks_read(blocks, &names.bytes, "names/%s", kind_names[kind]);
    bool going = add_entry(&names, 0);
    for (size_t at = 0; going && at < names.bytes.length;) {
        size_t spelling = at + strlen(names.bytes.data + at) + 1;
        going = spelling < names.bytes.length && add_entry(&names, at);
        at = going ? spelling + strlen(names.bytes.data + spelling) + 1 : at;
    }
    if (kind == NAMES_PLAYERS)
        read_joins(&names);
    return names;
}

void names_write(NameTable *names) {
    if (!names->changed)
        return;
    blocks_write(names->blocks, &names->bytes, "names/%s", kind_names[names->kind]);
    Text joins = {0};
    for (NameId id = 1; id < names->entries.count; id++) {
        if (names_main(names, id) != id) {
            text_add_word(&joins, id);
            text_add_word(&joins, names_main(names, id));
        }
    }
    if (names->kind == NAMES_PLAYERS)
        blocks_write(names->blocks, &joins, "joins");
    text_free(&joins);
}

void names_free(NameTable *names) {
    text_free(&names->bytes);
    free(names->entries.items);
    chains_free(&names->by_key);
}

const char *names_key(const NameTable *names, NameId id) {
    return id && id < names->entries.count ? names->bytes.data + names->entries.items[id].at : "";
}

const char *names_spelling(const NameTable *names, NameId id) {
    const char *key = names_key(names, id);
    return *key ? key + strlen(key) + 1 : "";
}

static uint32_t key_hash(const char *key) {
    return (uint32_t)bytes_checksum(key, strlen(key));
}

static NameId find_key(NameTable *names, const char *key) {
    for (size_t id; (id = names->by_key.links.count + 1) < names->entries.count;) {
        if (!chains_add(&names->by_key, key_hash(names_key(names, (NameId)id)))) {
            blocks_lack_memory(names->blocks);
            return 0;
        }
    }
    NameId id = 0;
    while ((id = chains_next(&names->by_key, key_hash(key), id)))
        if (strcmp(names_key(names, id), key) == 0)
            break;
    return id;
}

static void add_pair(Text *bytes, const char *key, const char *spelling) {
    text_add_bytes(bytes, key, strlen(key) + 1);
    text_add_bytes(bytes, spelling, strlen(spelling) + 1);
}

NameId names_add(NameTable *names, const char *spelling) {
    Text key = {0};
    name_fold(&key, spelling ? spelling : "");
    NameId id = key.length ? find_key(names, key.data) : 0;
    if (spelling && key.length && !id) {
        size_t at = names->bytes.length;
        add_pair(&names->bytes, key.data, spelling);
        names->changed = true;
        if (!names->bytes.failed && add_entry(names, at))
            id = (NameId)names->entries.count - 1;
    }
    names->bytes.failed |= key.failed;
    text_free(&key);
    return id;
}

static bool *flags_for(const NameTable *names) {
    bool *flags = calloc(names->entries.count + 1, sizeof *flags);
    if (!flags)
        blocks_lack_memory(names->blocks);
    return flags;
}

void names_drop_unused_players(NameTable *players) {
    Blocks *blocks = players->blocks;
    bool *used = flags_for(players);
    if (!used)
        return;
    for (GameId id = 1; id <= blocks->last_id; id++) {
        used[names_main(players, column_get(blocks, COLUMN_BLACK, id))] = true;
        used[names_main(players, column_get(blocks, COLUMN_WHITE, id))] = true;
    }
    for (NameId id = 1; id < players->entries.count; id++)
        used[names_main(players, id)] |= names_main(players, id) != id;
    Text kept = {0};
    for (NameId id = 1; id < players->entries.count; id++) {
        size_t at = kept.length;
        bool keep = used[names_main(players, id)];
        add_pair(&kept, keep ? names_key(players, id) : "",
                 keep ? names_spelling(players, id) : "");
        players->entries.items[id].at = at;
    }
    players->changed |= kept.length != players->bytes.length;
    text_free(&players->bytes);
    players->bytes = kept;
    if (kept.failed)
        blocks_lack_memory(blocks);
    free(used);
}

bool *names_choose(const NameTable *names, const char *query, NameMatch enough) {
    bool *chosen = flags_for(names);
    Text key = {0};
    name_fold(&key, query);
    if (key.failed)
        blocks_lack_memory(names->blocks);
    NameMatch best = MATCH_STARTS;
    // Only PDN's own sign for the unknown asks for the games that have no name.
    bool can_match = key.length || strcmp(query, "?") == 0;
    for (NameId id = 0; chosen && can_match && id < names->entries.count; id++) {
        NameMatch match = name_match(names_key(names, id), text_string(&key));
        match = match < enough ? match : enough;
        if (match > best) {
            memset(chosen, 0, names->entries.count * sizeof *chosen);
            best = match;
        }
        chosen[names_main(names, id)] |= match == best;
    }
    for (NameId id = 0; chosen && id < names->entries.count; id++)
        chosen[id] = chosen[names_main(names, id)];
    text_free(&key);
    return chosen;
}
