#include "src/notation/rule_text.h"

#include "src/base/pattern.h"

#include <stdio.h>

bool rule_text_read_preset(Span name, RuleChoice *choice, Error *error) {
    for (Preset preset = PRESET_STANDARD; preset < PRESETS; preset++) {
        if (span_is(span_trim(name), rules_preset_name(preset))) {
            choice->preset = preset;
            return true;
        }
    }
    return error_set(error, "the rule sets are %s, %s and %s", rules_preset_name(PRESET_STANDARD),
                     rules_preset_name(PRESET_PYKRIEG), rules_preset_name(PRESET_DEBORD));
}

/* The switch's bit, or 0. */
static Rules find_switch(Span name) {
    for (RuleSwitch rule = RULE_NETWORKS; rule < RULE_SWITCHES; rule++)
        if (span_is(name, rules_switch_name(rule)))
            return 1U << rule;
    return 0;
}

static bool read_house_rule(Span item, RuleChoice *choice, Error *error) {
    static Pattern form = {.source = "(?i)^([^=\\s]++)\\s*+=\\s*+(on|off)$"};
    Match match;
    if (!pattern_match(&form, item, &match))
        return error_set(error, "house rules are switch=on or switch=off, joined by commas");
    Rules rule = find_switch(match.groups[1]);
    if (!rule)
        return error_set(error, "no switch is called %s", quote_span(match.groups[1]).text);
    choice->forced_on &= ~rule;
    choice->forced_off &= ~rule;
    *(span_is(match.groups[2], "on") ? &choice->forced_on : &choice->forced_off) |= rule;
    return true;
}

bool rule_text_read_house_rules(Span list, RuleChoice *choice, Error *error) {
    RuleChoice fresh = {.preset = choice->preset};
    if (span_is(span_trim(list), "<empty>"))
        list.length = 0;
    Span item;
    while (span_next_word(&list, ",", &item))
        if (span_trim(item).length && !read_house_rule(span_trim(item), &fresh, error))
            return false;
    *choice = fresh;
    return true;
}

bool value_preset(const char *text, void *target, Error *error) {
    return rule_text_read_preset(span_of(text), target, error);
}

bool value_house_rules(const char *text, void *target, Error *error) {
    return rule_text_read_house_rules(span_of(text), target, error);
}

HouseRules rule_text_house_rules(RuleChoice choice) {
    HouseRules list = {""};
    int length = 0;
    for (RuleSwitch rule = RULE_NETWORKS; rule < RULE_SWITCHES; rule++)
        if (rules_have(choice.forced_on | choice.forced_off, rule))
            length += snprintf(list.text + length, sizeof list.text - length, "%s%s=%s",
                               length ? "," : "", rules_switch_name(rule),
                               rules_have(choice.forced_off, rule) ? "off" : "on");
    return list;
}
