#include "tools/common/offer.h"

#include "src/notation/rule_text.h"

#include <inttypes.h>
#include <stdio.h>

bool offer_option(Client *client, const char *name, const char *value) {
    bool listed = client_has_option(client, name);
    if (listed)
        client_set_option(client, name, value);
    return listed;
}

bool offer_number(Client *client, const char *name, int64_t value) {
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    return offer_option(client, name, digits);
}

bool offer_rules(Client *client, RuleChoice rules) {
    Text list = {0};
    rule_text_write_house_rules(&list, rules);
    bool told = offer_option(client, "Rules", rules_preset_name(rules.preset)) ||
                rules.preset == PRESET_STANDARD;
    told &= offer_option(client, "HouseRules", text_string(&list)) || !list.length;
    told &= !list.failed;
    text_destroy(&list);
    return told;
}
