#include "src/game/rules.h"

static const struct {
    const char *name;
    bool on[PRESETS]; /* standard, pykrieg, debord */
    const char *when_on, *when_off;
} SWITCHES[RULE_SWITCHES] = {
    [RULE_NETWORKS] = {"networks",
                       {true, true, true},
                       "Units depend on the lines of communication.",
                       "There are no lines: all units are online, and arsenals decide nothing."},
    [RULE_ADJACENT_RELAYS_RADIATE] = {"adjacent-relays-radiate",
                                      {true, true, false},
                                      "Every online relay sends lines.",
                                      "A relay sends lines only if it stands on one."},
    [RULE_LATE_RELAYS_RADIATE] = {"late-relays-radiate",
                                  {true, false, true},
                                  "Chains of relays go on from one that is online only by contact.",
                                  "Chains of relays stop at one that is online only by contact."},
    [RULE_RELAYS_ARE_TROOPS] = {"relays-are-troops",
                                {true, true, false},
                                "Relays cut lines, take arsenals and keep an army alive.",
                                "Relays cut no lines, take no arsenals and keep no army alive."},
    [RULE_RIDE_THROUGH_COVER] =
        {"ride-through-cover",
         {true, true, false},
         "A move of two squares must cross a covered one that holds no enemy.",
         "A move of two squares must cross an empty one, lines or not."},
    [RULE_ARSENAL_ENDS_TURN] = {"arsenal-ends-turn",
                                {true, true, false},
                                "Taking an arsenal ends the turn.",
                                "Taking an arsenal uses the attack, but the moves go on."},
    [RULE_MOUNTAINS_BLOCK_FIRE] = {"mountains-block-fire",
                                   {true, false, true},
                                   "Mountains stop attack and support.",
                                   "Attack and support carry over mountains."},
    [RULE_ENEMIES_BLOCK_FIRE] = {"enemies-block-fire",
                                 {true, true, false},
                                 "Enemy units stop attack and support.",
                                 "Attack and support carry over enemy units."},
    [RULE_ANY_CAVALRY_CHARGES] = {"any-cavalry-charges",
                                  {false, true, false},
                                  "Cavalry charges out of a fortress, and adds 3 when offline.",
                                  "Cavalry that is offline or in a fortress breaks a charge."},
    [RULE_RELAYS_SUPPORT] = {"relays-support",
                             {false, false, true},
                             "Relays support their friends.",
                             "Relays support nobody."},
    [RULE_TERRAIN_PER_UNIT] = {"terrain-per-unit",
                               {false, false, true},
                               "Terrain helps only infantry and cannon, each on its own square.",
                               "The target's square adds its bonus, whatever stands there."},
    [RULE_RETREATER_ATTACKS] = {"retreater-attacks",
                                {true, true, false},
                                "A unit that retreats may join that turn's attack.",
                                "A unit that retreats adds nothing to that turn's attack."},
    [RULE_OFFLINE_RETREATS] = {"offline-retreats",
                               {false, true, false},
                               "An offline unit may still retreat.",
                               "An offline fighting unit that must retreat is destroyed."},
    [RULE_COLLAPSE_LOSES] = {"collapse-loses",
                             {true, false, false},
                             "A side with no relay and no unit online loses.",
                             "A side with no relay and no unit online plays on."},
    [RULE_RIDES_ZIGZAG] = {"rides-zigzag",
                           {true, true, true},
                           "A move of two squares may take two different diagonals.",
                           "Two squares straight ahead are reached only over the one between."},
    [RULE_RELAYS_TOUCH] = {"relays-touch",
                           {true, true, true},
                           "A relay next to an online friend is online.",
                           "A relay is online only on a line."},
};

const char *rules_switch_name(RuleSwitch rule) {
    return SWITCHES[rule].name;
}

const char *rules_switch_meaning(RuleSwitch rule, bool on) {
    return on ? SWITCHES[rule].when_on : SWITCHES[rule].when_off;
}

const char *rules_preset_name(Preset preset) {
    static const char *const names[PRESETS] = {"standard", "pykrieg", "debord"};
    return names[preset];
}

Rules rules_of_preset(Preset preset) {
    Rules rules = 0;
    for (int rule = 0; rule < RULE_SWITCHES; rule++)
        rules |= (Rules)SWITCHES[rule].on[preset] << rule;
    return rules;
}

Rules rules_of_choice(RuleChoice choice) {
    return (rules_of_preset(choice.preset) | choice.forced_on) & ~choice.forced_off;
}
