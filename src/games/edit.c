#include "games/edit.h"

#include "base/bytes.h"
#include "book/book.h"
#include "games/index.h"
#include "games/internal.h"
#include "games/merge.h"
#include "games/names.h"
#include "notation/pdn.h"

#include <string.h>

enum {
    MOST_NAMESAKES = 8, // games of one identity that a newcomer is compared with
    LEAST_STALE_GAMES = 100
};

struct CollectionEdit {
    Blocks *blocks;
    NameTable names[NAME_KINDS];
    IndexWriter index;
    HashChains by_identity, by_checksum; // filled when a game first comes
    Book *book;                          // opened when a game first needs it
    Text pdn;                            // of the game in hand
    bool deleted;
};

CollectionEdit *edit_begin(Collection *collection, Error *error) {
    CollectionEdit *edit = calloc(1, sizeof *edit);
    if (!(edit ? collection_begin(collection, error) : error_out_of_memory(error))) {
        free(edit);
        return NULL;
    }
    edit->blocks = &collection->blocks;
    for (int kind = 0; kind < NAME_KINDS; kind++)
        edit->names[kind] = names_read(edit->blocks, (NameKind)kind);
    return edit;
}

static void edit_free(CollectionEdit *edit) {
    for (int kind = 0; kind < NAME_KINDS; kind++)
        names_free(&edit->names[kind]);
    index_writer_free(&edit->index);
    chains_free(&edit->by_identity);
    chains_free(&edit->by_checksum);
    book_close(edit->book);
    text_free(&edit->pdn);
    free(edit);
}

void edit_abandon(CollectionEdit *edit) {
    if (!edit)
        return;
    blocks_abandon(edit->blocks);
    edit_free(edit);
}

// A purge rewrites the whole index, so it waits until a good part of that is dead.
static void tidy(CollectionEdit *edit) {
    Blocks *blocks = edit->blocks;
    names_drop_unused_players(&edit->names[NAMES_PLAYERS]);
    uint32_t present = 0;
    for (GameId id = 1; id <= blocks->last_id; id++)
        present += column_get(blocks, COLUMN_FACTS, id) != 0;
    if (!present || blocks->stale_games > LEAST_STALE_GAMES + present / 4)
        index_purge(blocks);
}

bool edit_commit(CollectionEdit *edit, Error *error) {
    index_flush(&edit->index, edit->blocks);
    if (edit->deleted)
        tidy(edit);
    for (int kind = 0; kind < NAME_KINDS; kind++)
        names_write(&edit->names[kind]);
    bool done = blocks_commit(edit->blocks, error);
    edit_free(edit);
    return done;
}

static uint32_t date_number(uint32_t year, uint32_t month, uint32_t day) {
    return year << 9 | (month && month <= 12 && day <= 31 ? month << 5 | day : 0);
}

// Reads "1950.06.21", "1950.??.??", "19500621", "21.06.1950" or "June 1950".
static uint32_t date_of(const char *text) {
    uint32_t numbers[3] = {0};
    int year_at = -1, count = 0;
    for (; text && *text && count < 3; text += *text != '\0') {
        size_t digits = strspn(text, "0123456789");
        if (digits == 8 && !count) {
            uint32_t packed = (uint32_t)strtoul(text, NULL, 10), month = packed / 100 % 100;
            // With the year last, its century stands where the month would.
            return month > 12 ? date_number(packed % 10000, 0, 0)
                              : date_number(packed / 10000, month, packed % 100);
        }
        if (digits == 4 && year_at < 0)
            year_at = count;
        if (digits)
            numbers[count++] = digits <= 4 ? (uint32_t)strtoul(text, NULL, 10) : 0;
        text += digits;
    }
    if (year_at < 0)
        return 0;
    return date_number(numbers[year_at], year_at == 1 ? 0 : numbers[1], numbers[2 - year_at]);
}

// Adds the tag's name for the opening, and the book's if that is another.
static void add_opening(CollectionEdit *edit, Text *out, const Tree *tree) {
    Error *failure = &edit->blocks->failure;
    const char *tag = tree_tag(tree, "Opening");
    if (tag && tag[strspn(tag, "?- ")])
        text_add_bytes(out, tag, strcspn(tag, "\n"));
    int end = ROOT_NODE;
    for (int next;
         (next = tree_node(tree, end)->first_child) != NO_NODE && !tree_node(tree, next)->is_setup;)
        end = next;
    Game game;
    if (failure->kind || !(edit->book || (edit->book = book_open_builtin(failure))) ||
        !tree_game(tree, end, &game, failure))
        return;
    BookTrail trail;
    book_follow(edit->book, &game, &trail);
    game_free(&game);
    if (trail.opening && !strstr(text_string(out), trail.opening))
        text_format(out, out->length ? " (%s)" : "%s", trail.opening);
}

// Stores `edit->pdn`, and what searches need to know of it but its moves.
static void store_game(CollectionEdit *edit, GameId id, const Tree *tree, bool saved_only) {
    Blocks *blocks = edit->blocks;
    uint32_t date = date_of(tree_tag(tree, "Date"));
    date = date ? date : date_of(tree_tag(tree, "EventDate"));
    column_set(blocks, COLUMN_FACTS, id,
               date << DATE_SHIFT | FACT_PRESENT | (saved_only ? FACT_SAVED_ONLY : 0) |
                   (uint32_t)(tree->rules - rules_all) << 2 | tree_result(tree));
    NameTable *names = edit->names;
    column_set(blocks, COLUMN_BLACK, id, names_add(&names[NAMES_PLAYERS], tree_tag(tree, "Black")));
    column_set(blocks, COLUMN_WHITE, id, names_add(&names[NAMES_PLAYERS], tree_tag(tree, "White")));
    column_set(blocks, COLUMN_EVENT, id, names_add(&names[NAMES_EVENTS], tree_tag(tree, "Event")));
    Text text = {0};
    add_opening(edit, &text, tree);
    column_set(blocks, COLUMN_OPENING, id, names_add(&names[NAMES_OPENINGS], text.data));
    text_add_char(&text, '\n');
    text_add(&text, text_string(&edit->pdn));
    if (text.failed || edit->pdn.failed)
        blocks_lack_memory(blocks);
    blocks_set_game(blocks, id, text_string(&text));
    text_free(&text);
}

static void take_in_hand(CollectionEdit *edit, const Tree *tree) {
    text_truncate(&edit->pdn, 0);
    pdn_write(&edit->pdn, tree);
}

static uint32_t checksum_in_hand(const CollectionEdit *edit) {
    return (uint32_t)bytes_checksum(text_string(&edit->pdn), edit->pdn.length);
}

static GameId add_game(CollectionEdit *edit, const Tree *tree, bool saved_only) {
    GameId id = ++edit->blocks->last_id;
    store_game(edit, id, tree, saved_only);
    column_set(edit->blocks, COLUMN_IDENTITY, id, game_identity(tree));
    column_set(edit->blocks, COLUMN_CHECKSUM, id, checksum_in_hand(edit));
    index_add(&edit->index, edit->blocks, id, tree);
    return id;
}

static void catch_up(CollectionEdit *edit, HashChains *chains, Column column) {
    Blocks *blocks = edit->blocks;
    while (chains->links.count < blocks->last_id && !blocks->failure.kind)
        if (!chains_add(chains, column_get(blocks, column, (GameId)chains->links.count + 1)))
            blocks_lack_memory(blocks);
}

// The game whose PDN is the one in hand, or 0.
static GameId find_copy(CollectionEdit *edit) {
    catch_up(edit, &edit->by_checksum, COLUMN_CHECKSUM);
    uint32_t checksum = checksum_in_hand(edit);
    GameId id = 0;
    while ((id = chains_next(&edit->by_checksum, checksum, id)))
        if (strcmp(stored_pdn(blocks_game(edit->blocks, id)), text_string(&edit->pdn)) == 0)
            break;
    return id;
}

typedef struct {
    GameId id;
    Tree tree;
    int met;
} Namesake;

// Moves on to the next game with the tree's identity. Free `namesake->tree` at the end.
static bool next_namesake(CollectionEdit *edit, const Tree *tree, Namesake *namesake) {
    catch_up(edit, &edit->by_identity, COLUMN_IDENTITY);
    uint32_t identity = game_identity(tree);
    while (namesake->met < MOST_NAMESAKES &&
           (namesake->id = chains_next(&edit->by_identity, identity, namesake->id))) {
        const char *pdn = stored_pdn(blocks_game(edit->blocks, namesake->id));
        tree_free(&namesake->tree);
        namesake->met += *pdn != '\0';
        if (*pdn && pdn_parse(pdn, NULL, &namesake->tree, NULL) &&
            games_share_identity(&namesake->tree, tree))
            return true;
    }
    return false;
}

static bool is_saved_only(CollectionEdit *edit, GameId id) {
    return column_get(edit->blocks, COLUMN_FACTS, id) & FACT_SAVED_ONLY;
}

// False if the two together would pass a limit of PDN.
static bool merge_into(CollectionEdit *edit, Namesake *twin, const Tree *tree,
                       ImportOutcome *outcome) {
    game_merge(&twin->tree, tree);
    take_in_hand(edit, &twin->tree);
    const char *merged = text_string(&edit->pdn);
    if (!twin->tree.failed && !strcmp(merged, stored_pdn(blocks_game(edit->blocks, twin->id))))
        return true;
    Tree again = {0};
    bool sound = !twin->tree.failed && pdn_parse(merged, NULL, &again, NULL);
    tree_free(&again);
    if (sound) {
        store_game(edit, twin->id, &twin->tree, false);
        *outcome = IMPORT_UPDATED;
    } else {
        take_in_hand(edit, tree);
    }
    return sound;
}

bool edit_import(CollectionEdit *edit, const Tree *tree, ImportOutcome *outcome, Error *error) {
    take_in_hand(edit, tree);
    GameId copy = find_copy(edit);
    Namesake twin = {.id = copy};
    bool found = copy;
    while (!found && next_namesake(edit, tree, &twin))
        found = !games_disagree(&twin.tree, tree);
    *outcome = IMPORT_DUPLICATE;
    // It is now to stay whatever becomes of the saved game, which keeps its own notes.
    if (found && is_saved_only(edit, twin.id)) {
        store_game(edit, twin.id, tree, false);
    } else if (!copy && !(found && merge_into(edit, &twin, tree, outcome))) {
        add_game(edit, tree, false);
        *outcome = IMPORT_ADDED;
    }
    tree_free(&twin.tree);
    return blocks_check(edit->blocks, error);
}

bool edit_link_saved(CollectionEdit *edit, const Tree *tree,
                     bool (*renew)(void *context, GameId id), void *context, GameId *id,
                     Error *error) {
    take_in_hand(edit, tree);
    Namesake twin = {0};
    bool found = false;
    while (!found && next_namesake(edit, tree, &twin)) {
        found = is_saved_only(edit, twin.id) && renew(context, twin.id);
        if (found)
            store_game(edit, twin.id, tree, true);
        else
            found = !games_disagree(&twin.tree, tree);
    }
    *id = found ? twin.id : add_game(edit, tree, true);
    tree_free(&twin.tree);
    return blocks_check(edit->blocks, error);
}

bool edit_delete(CollectionEdit *edit, GameId id, Error *error) {
    Blocks *blocks = edit->blocks;
    if (!column_get(blocks, COLUMN_FACTS, id))
        return blocks_check(blocks, error) && refuse_missing_game(id, error);
    // The hashes stay, so that deleted games do not all share one.
    for (Column column = COLUMN_FACTS; column <= COLUMN_OPENING; column++)
        column_set(blocks, column, id, 0);
    blocks_set_game(blocks, id, "");
    blocks_write(blocks, &(Text){0}, "review/%u", (unsigned)id);
    blocks->stale_games++;
    edit->deleted = true;
    return blocks_check(blocks, error);
}
