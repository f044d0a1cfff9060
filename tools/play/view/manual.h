/* The pages that a player can call up. Each goes on the table's page. */
#pragma once

#include "tools/play/game/table.h"

bool manual_help(Table *table);

/* A summary of the rules in force. */
bool manual_rules(Table *table);

/* Every legal action. */
bool manual_moves(Table *table);
