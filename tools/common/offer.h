/* Options that are set only on an engine that lists them. */
#pragma once

#include "src/game/rules.h"
#include "tools/common/client.h"
#include "tools/common/uci_client.h"

/* These tell whether the engine lists the option. */
bool offer_option(Client *client, const char *name, const char *value);
bool offer_number(Client *client, const char *name, int64_t value);

/* False if the rules are not the standard ones and the engine has no way to hear of them. */
bool offer_rules(Client *client, RuleChoice rules);
