#include "tools/web/api/engines.h"

enum { REPLY_TIMEOUT = 20000, LONGEST_WAIT = 5000 };

void engines_init(EnginePool *pool) {
    for (int index = 0; index < ENGINE_COUNT; index++)
        pool->engines[index] =
            (PooledEngine){.client = {.timeout = REPLY_TIMEOUT, .wants_lines = true}};
    mutex_init(&pool->mutex);
    condition_init(&pool->returned);
}

void engines_destroy(EnginePool *pool) {
    for (int index = 0; index < ENGINE_COUNT; index++)
        uci_destroy(&pool->engines[index].client);
    condition_destroy(&pool->returned);
    mutex_destroy(&pool->mutex);
}

void engines_set_option(EnginePool *pool, const char *name, const char *value) {
    for (int index = 0; index < ENGINE_COUNT; index++)
        uci_set_option(&pool->engines[index].client, name, value);
}

bool engines_start(EnginePool *pool, const char *command, Error *error) {
    for (int index = 0; index < ENGINE_COUNT; index++)
        pool->engines[index].client.launch.command = command;
    UciClient *client = &pool->engines[0].client;
    if (!uci_prepare(client, error))
        return false;
    pool->name = client->name;
    pool->has_levels = uci_has_option(client, "Level");
    pool->has_lines = uci_has_option(client, "MultiPV");
    return true;
}

static bool suits(const PooledEngine *engine, const GameRecord *record, int level) {
    return engine->used && engine->level == level && engine->turn_limit == record->turn_limit &&
           engine->rules.preset == record->rules.preset &&
           rules_of_choice(engine->rules) == rules_of_choice(record->rules);
}

/* One that can keep its hash table, or else a new one, or else any that is free. */
static PooledEngine *choose(EnginePool *pool, const GameRecord *record, int level) {
    PooledEngine *choice = NULL;
    for (int index = 0; index < ENGINE_COUNT; index++) {
        PooledEngine *engine = &pool->engines[index];
        if (engine->lent)
            continue;
        if (suits(engine, record, level))
            return engine;
        if (!choice || (choice->used && !engine->used))
            choice = engine;
    }
    return choice;
}

UciClient *engines_borrow(EnginePool *pool, const GameRecord *record, int level, Error *error) {
    int64_t deadline = clock_milliseconds() + LONGEST_WAIT;
    PooledEngine *engine = NULL;
    mutex_lock(&pool->mutex);
    while (!(engine = choose(pool, record, level)) &&
           condition_wait(&pool->returned, &pool->mutex, deadline))
        continue;
    if (engine)
        engine->lent = true;
    mutex_unlock(&pool->mutex);
    if (!engine) {
        error_set(error, "all %d engines are busy; close a tab that analyses", ENGINE_COUNT);
        return NULL;
    }

    if (!suits(engine, record, level)) {
        uci_offer_number(&engine->client, "Level", level);
        uci_offer_option(&engine->client, "UCI_ShowWDL", "true");
        uci_new_game(&engine->client, record->rules, record->turn_limit);
        engine->used = true;
        engine->rules = record->rules;
        engine->turn_limit = record->turn_limit;
        engine->level = level;
    }
    uci_offer_number(&engine->client, "MultiPV", 1);
    uci_set_game(&engine->client, record->game);
    return &engine->client;
}

void engines_return(EnginePool *pool, UciClient *client) {
    if (!client)
        return;
    uci_cancel(client);
    mutex_lock(&pool->mutex);
    for (int index = 0; index < ENGINE_COUNT; index++)
        if (client == &pool->engines[index].client)
            pool->engines[index].lent = false;
    condition_broadcast(&pool->returned);
    mutex_unlock(&pool->mutex);
}

void engines_reseed(UciClient *client) {
    uci_offer_number(client, "Seed", clock_microseconds() & INT32_MAX);
}
