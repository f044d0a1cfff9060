/* An engine of the match, in one of the threads that play its games. */
#pragma once

#include "tools/match/files/match_files.h"
#include "tools/match/settings/settings.h"

/* It must not move once it is set up. uci_destroy on its client ends it. */
typedef struct {
    const EngineSettings *engine;
    RuleChoice rules;
    LogSource log;
    UciClient client;
} Player;

/* `slot` tells the threads apart, for -use-affinity. */
void player_init(Player *player, const Settings *settings, int engine, int slot, LogFile *log);

/* Starts the engine if it is not running, and tells it of a new game. On failure the client has
 * the fault. `last_turn` may be 0. */
bool player_begin_game(Player *player, int seed, int64_t last_turn, Error *error);

/* Asks for the side's army on the position's map, as 20 rows. */
bool player_deploy(Player *player, const Position *map, Side side, DeploySettings limits,
                   Text *rows, Error *error);

/* Searches the game's turn to its end. */
bool player_search(Player *player, const Game *game, GoLimits limits, Error *error);

/* Starts each engine once before the match, so that a wrong command or option costs no games. It
 * also names the engines in the event, and warns of settings that one may not heed. */
bool player_try_all(Settings *settings, LogFile *log, Error *error);
