/* An engine of the match at one board: started when needed, set up, and replaced after a fault. */
#pragma once

#include "src/game/rules.h"
#include "tools/common/client.h"
#include "tools/match/settings/engine_settings.h"
#include "tools/match/store/traffic_log.h"

/* Set the first three and leave the rest 0. It must not move while its engine runs. */
typedef struct {
    const EngineSettings *settings;
    RuleChoice rules;
    TrafficTap tap;
    Client *client;       /* NULL while the engine is not running */
    bool answers_actions; /* one at a time, as far as is known, rather than whole turns */
} Player;

typedef enum {
    PLAYER_READY,
    PLAYER_AT_FAULT,  /* its client tells how */
    PLAYER_UNRUNNABLE /* the error tells why */
} PlayerState;

/* Starts the engine if it is not running, and tells it of a new game. `last_turn` may be 0. */
PlayerState player_begin_game(Player *player, int seed, int64_t last_turn, Error *error);

/* The deadline for a search that no clock bounds. */
int64_t player_search_deadline(const Player *player);

/* Ends the engine, if it is running. */
void player_stop(Player *player);
