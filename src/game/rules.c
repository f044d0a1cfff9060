#include "src/game/rules.h"

static const struct {
    const char *name;
    bool on[PRESETS]; /* standard, pykrieg, debord */
} SWITCHES[RULE_SWITCHES] = {
    [RULE_NETWORKS] = {"networks", {true, true, true}},
    [RULE_ADJACENT_RELAYS_RADIATE] = {"adjacent-relays-radiate", {true, true, false}},
    [RULE_LATE_RELAYS_RADIATE] = {"late-relays-radiate", {true, false, true}},
    [RULE_RELAYS_ARE_TROOPS] = {"relays-are-troops", {true, true, false}},
    [RULE_RIDE_THROUGH_COVER] = {"ride-through-cover", {true, true, false}},
    [RULE_ARSENAL_ENDS_TURN] = {"arsenal-ends-turn", {true, true, false}},
    [RULE_MOUNTAINS_BLOCK_FIRE] = {"mountains-block-fire", {true, false, true}},
    [RULE_ENEMIES_BLOCK_FIRE] = {"enemies-block-fire", {true, true, false}},
    [RULE_ANY_CAVALRY_CHARGES] = {"any-cavalry-charges", {false, true, false}},
    [RULE_RELAYS_SUPPORT] = {"relays-support", {false, false, true}},
    [RULE_TERRAIN_PER_UNIT] = {"terrain-per-unit", {false, false, true}},
    [RULE_RETREATER_ATTACKS] = {"retreater-attacks", {true, true, false}},
    [RULE_OFFLINE_RETREATS] = {"offline-retreats", {false, true, false}},
    [RULE_COLLAPSE_LOSES] = {"collapse-loses", {true, false, false}},
};

const char *rules_switch_name(RuleSwitch rule) {
    return SWITCHES[rule].name;
}

const char *rules_preset_name(Preset preset) {
    static const char *const names[PRESETS] = {"standard", "pykrieg", "debord"};
    return names[preset];
}

Rules rules_of_preset(Preset preset) {
    Rules rules = 0;
    for (int rule = 0; rule < RULE_SWITCHES; rule++)
        rules |= (Rules)(SWITCHES[rule].on[preset] << rule);
    return rules;
}

Rules rules_of_choice(RuleChoice choice) {
    return (Rules)((rules_of_preset(choice.preset) | choice.forced_on) & ~choice.forced_off);
}
