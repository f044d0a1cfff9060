/* Rule sets as text: a preset's name, and lists such as networks=off,relays-support=on. */
#pragma once

#include "src/base/flags.h"
#include "src/game/rules.h"

/* Each reader takes any case, sets its own part of the choice, and on failure changes nothing.
 * The message is the reason alone, such as "no switch is called flying". */
bool rule_text_read_preset(Span name, RuleChoice *choice, Error *error);

/* Replaces the house rules; "" and "<empty>" are none. Of two items for a switch the last holds. */
bool rule_text_read_house_rules(Span list, RuleChoice *choice, Error *error);

/* The same two for a flag, whose target is a RuleChoice. */
ValueReader value_preset, value_house_rules;

typedef struct {
    char text[RULE_SWITCHES * 32];
} HouseRules;

/* The list, which is empty if there are no house rules. */
HouseRules rule_text_house_rules(RuleChoice choice);
