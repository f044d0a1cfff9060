/* The engine's process. Any call that needs it starts it, so one that has failed comes back. */
#pragma once

#include "src/notation/notation.h"
#include "tools/common/client.h"

typedef struct {
    char *command;  /* owned; NULL if there is no engine to be had */
    Client *client; /* NULL while none runs */
    RuleChoice rules;
    int seed;
    int query_failures; /* of `captures`, in a row */
    bool thinking;
    int64_t started, deadline; /* of the search, on clock_milliseconds() */
    SearchInfo info;
} Engine;

typedef enum { ENGINE_THINKING, ENGINE_ANSWERED, ENGINE_FAILED } EngineState;

/* For each enemy unit that the mover could destroy this turn, a turn that does it. */
typedef struct {
    int count;
    Turn turns[MAX_UNITS];
} Captures;

/* Ends the process, and keeps what is needed to start another. */
void engine_close(Engine *engine);

bool engine_start(Engine *engine, Error *error);

/* Sets a search of the game's position going. */
bool engine_think(Engine *engine, const Game *game, int level, int milliseconds, Error *error);

/* Waits at most this long. An answer is a legal start, or the whole, of the position's turn. */
EngineState engine_poll(Engine *engine, const Position *position, int milliseconds, Turn *answer,
                        Error *error);

/* Asks for the answer now. */
void engine_hurry(Engine *engine);

/* Ends the search and drops its answer. */
void engine_cancel(Engine *engine);

/* False if the engine is busy or cannot tell. */
bool engine_find_captures(Engine *engine, const Position *position, Captures *captures);
