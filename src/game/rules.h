/* A rule set is a set of switches; docs/rules.md says what each one does. */
#pragma once

#include "src/game/unit.h"

typedef enum {
    RULE_NETWORKS,
    RULE_ADJACENT_RELAYS_RADIATE,
    RULE_LATE_RELAYS_RADIATE,
    RULE_RELAYS_ARE_TROOPS,
    RULE_RIDE_THROUGH_COVER,
    RULE_ARSENAL_ENDS_TURN,
    RULE_MOUNTAINS_BLOCK_FIRE,
    RULE_ENEMIES_BLOCK_FIRE,
    RULE_ANY_CAVALRY_CHARGES,
    RULE_RELAYS_SUPPORT,
    RULE_TERRAIN_PER_UNIT,
    RULE_RETREATER_ATTACKS,
    RULE_OFFLINE_RETREATS,
    RULE_COLLAPSE_LOSES,
    RULE_RIDES_ZIGZAG,
    RULE_RELAYS_TOUCH,
    RULE_SWITCHES
} RuleSwitch;

typedef enum { PRESET_STANDARD, PRESET_PYKRIEG, PRESET_DEBORD, PRESETS } Preset;

/* Bit n is set when switch n is on. */
typedef uint32_t Rules;

/* Rules as a user chooses them: a preset, and house rules that override its switches. */
typedef struct {
    Preset preset;
    Rules forced_on, forced_off;
} RuleChoice;

const char *rules_switch_name(RuleSwitch rule);

/* A sentence on what holds when the switch is on, or off. */
const char *rules_switch_meaning(RuleSwitch rule, bool on);

const char *rules_preset_name(Preset preset);
Rules rules_of_preset(Preset preset);
Rules rules_of_choice(RuleChoice choice);

static inline bool rules_have(Rules rules, RuleSwitch rule) {
    return rules >> rule & 1;
}

/* How far a unit fires and supports. */
static inline int rules_range(Rules rules, UnitKind kind) {
    bool idle = unit_is_relay(kind) && !rules_have(rules, RULE_RELAYS_SUPPORT);
    return idle ? 0 : unit_type(kind)->range;
}

/* Troops cut lines, destroy arsenals and keep an army alive. */
static inline bool rules_is_troop(Rules rules, UnitKind kind) {
    return !unit_is_relay(kind) || rules_have(rules, RULE_RELAYS_ARE_TROOPS);
}
