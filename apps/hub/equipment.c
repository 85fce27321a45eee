#include "hub/equipment.h"

#include "base/files.h"
#include "base/number.h"
#include "engine/network.h"

#include <string.h>

static bool differs(const Equipment *equipment, const Settings *settings, Setting setting) {
    return equipment->fitted.values[setting] != settings->values[setting];
}

static void drop_engine(Equipment *equipment) {
    engine_destroy(equipment->engine);
    equipment->engine = NULL;
}

static bool fit_network(Equipment *equipment, Settings *settings, Error *error) {
    if (strcmp(equipment->fitted.network, settings->network) == 0)
        return true;
    Network *network = NULL;
    if (*settings->network && !(network = network_load(settings->network, error))) {
        memcpy(settings->network, equipment->fitted.network, sizeof settings->network);
        return false;
    }
    drop_engine(equipment);
    network_destroy(equipment->network);
    equipment->network = network;
    return true;
}

// The system maps memory at its first use, which would otherwise be on the engine's clock.
static void warm_up(Engine *engine) {
    Game game = game_start(RULES_POOL, rules_start(RULES_POOL));
    Choice choice;
    player_search(engine, &game, &(SearchRequest){.depth = 1}, &choice);
    engine_clear(engine);
}

static bool fit_engine(Equipment *equipment, Settings *settings, Error *error) {
    if (differs(equipment, settings, SETTING_THREADS) || differs(equipment, settings, SETTING_HASH))
        drop_engine(equipment);
    if (equipment->engine && differs(equipment, settings, SETTING_VARIANT))
        engine_clear(equipment->engine);
    if (equipment->engine)
        return true;
    equipment->engine =
        engine_create((EngineOptions){.hash_megabytes = settings->values[SETTING_HASH],
                                      .threads = settings->values[SETTING_THREADS],
                                      .network = equipment->network},
                      error);
    if (equipment->engine && settings->values[SETTING_LEVEL] == FULL_STRENGTH)
        warm_up(equipment->engine);
    if (equipment->engine)
        return true;
    settings->values[SETTING_HASH] = settings->values[SETTING_THREADS] = 1;
    equipment->engine =
        engine_create((EngineOptions){.hash_megabytes = 1, .network = equipment->network}, NULL);
    return false;
}

static bool fit_tables(Equipment *equipment, Settings *settings, const char *home, Error *error) {
    int *pieces = &settings->values[SETTING_TABLES];
    if (equipment->tables || *pieces < 2 || settings->values[SETTING_LEVEL] < FULL_STRENGTH)
        return true;
    const Rules *rules = &rules_all[settings->values[SETTING_VARIANT]];
    equipment->tables = tables_open((TablesOptions){.rules = rules, .home = home}, error);
    *pieces = equipment->tables ? *pieces : 0;
    return equipment->tables != NULL;
}

static bool fit_book(Equipment *equipment, Settings *settings, Error *error) {
    if (equipment->book || !settings->values[SETTING_BOOK])
        return true;
    equipment->book = opening_book_builtin(&rules_all[settings->values[SETTING_VARIANT]], error);
    settings->values[SETTING_BOOK] = equipment->book != NULL;
    return equipment->book != NULL;
}

static void drop_knowledge(Equipment *equipment) {
    tables_close(equipment->tables);
    opening_book_destroy(equipment->book);
    equipment->tables = NULL;
    equipment->book = NULL;
}

bool equipment_fit(Equipment *equipment, Settings *settings, const char *home, Error *error) {
    if (differs(equipment, settings, SETTING_VARIANT))
        drop_knowledge(equipment);
    bool fitted = fit_network(equipment, settings, error);
    fitted &= fit_engine(equipment, settings, fitted ? error : NULL);
    fitted &= fit_tables(equipment, settings, home, fitted ? error : NULL);
    fitted &= fit_book(equipment, settings, fitted ? error : NULL);
    Tables *tables = settings->values[SETTING_TABLES] >= 2 ? equipment->tables : NULL;
    if (equipment->engine)
        engine_use_tables(equipment->engine, tables,
                          tables ? min_int(settings->values[SETTING_TABLES], tables_pieces(tables))
                                 : 0);
    equipment->fitted = *settings;
    return fitted;
}

void equipment_free(Equipment *equipment) {
    drop_engine(equipment);
    network_destroy(equipment->network);
    drop_knowledge(equipment);
}
