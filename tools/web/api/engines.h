/* The engine processes, lent to one request at a time. Each starts when it is first used, and again
 * after a fault. Any thread may call these. */
#pragma once

#include "src/platform/thread.h"
#include "src/record/record.h"
#include "tools/common/uci_client.h"

enum { ENGINE_COUNT = 4, TOP_LEVEL = 10 };

typedef struct {
    UciClient client;
    bool lent, used;
    /* What its last `ucinewgame` was for. */
    RuleChoice rules;
    int64_t turn_limit;
    int level;
} PooledEngine;

typedef struct {
    PooledEngine engines[ENGINE_COUNT];
    Quote name;
    bool has_levels, has_lines; /* the options Level and MultiPV */
    Mutex mutex;
    Condition returned;
} EnginePool;

void engines_init(EnginePool *pool);
void engines_destroy(EnginePool *pool);

/* Before the first loan. */
void engines_set_option(EnginePool *pool, const char *name, const char *value);

/* Starts the first engine and learns what it is, so that a fault in it or its options shows now,
 * and not in the middle of a game. A NULL command is Marengo; any other must outlast the pool. */
bool engines_start(EnginePool *pool, const char *command, Error *error);

/* An engine at that level, at the end of the record's main line. NULL if none comes free in a few
 * seconds. */
UciClient *engines_borrow(EnginePool *pool, const GameRecord *record, int level, Error *error);

/* Ends any search. Takes NULL. */
void engines_return(EnginePool *pool, UciClient *client);

/* So that the engine's choices differ from game to game. */
void engines_reseed(UciClient *client);
