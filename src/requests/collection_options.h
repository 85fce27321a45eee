// The options of the verbs that use a profile's collection of games. Such a verb is VERB_PRIVATE.
#pragma once

#include "games/collection.h"
#include "requests/request.h"

extern const Option collection_options[];  // --profile
extern const Option game_filter_options[]; // --player, --fen and the rest
extern const Option paging_options[];      // --limit and --page

// The caller closes it.
Collection *request_collection(Request *request, Error *error);

// The filter points into this, so it must not be copied.
typedef struct {
    GameFilter filter;
    const Rules *rules; // under which --moves were read
    Position position;
    Material material;
} FilterArguments;

bool request_filter(const Request *request, FilterArguments *out, Error *error);
bool request_has_filter(const Request *request);
// Adds the name of the player whom --player means; refuses unless that is exactly one.
bool request_one_player(const Request *request, Collection *collection, Text *name, Error *error);

typedef bool FilteredRun(Request *request, Collection *collection, FilterArguments *arguments,
                         Error *error);
// Reads the filter and opens the collection for `run`, and closes it afterwards.
bool request_run_filtered(Request *request, FilteredRun *run, Error *error);

// The items of a list that --limit and --page ask for.
typedef struct {
    size_t first;
    size_t end; // SIZE_MAX if there is no limit
} ListPage;

ListPage request_page(const Request *request);
// For people: says which items those were, if they were not all.
void page_footer(Request *request, ListPage page, size_t total, const char *items);

// Adds the fields of CollectedGame, for the game that was last loaded.
bool collected_game_json(Text *out, Collection *collection, GameId id, const Tree *tree,
                         Error *error);
// Adds the words, and spaces to fill `width` characters.
void text_add_padded(Text *out, const char *words, size_t width);
