/* The inside of a MarengoGame. */
#pragma once

#include "src/game/game.h"
#include "src/library/values.h"

struct MarengoGame {
    Game *game;
    RuleChoice rules;
};

/* Takes over the game. */
MarengoGame *library_wrap_game(Game *game, RuleChoice rules);

bool library_read_rules(const char *preset, const char *house_rules, RuleChoice *rules,
                        MarengoError *error);
