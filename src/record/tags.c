#include "src/record/tags.h"

#include "src/base/number.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/rule_text.h"

#define FORMAT_VERSION "1"
#define VARIANT "A Game of War"

/* The tag's index, or the number of tags. */
static size_t find(const GameRecord *tree, const char *name) {
    size_t index = 0;
    while (index < tree->tag_count && !span_is(span_of(name), tree->tags[index].name))
        index++;
    return index;
}

const char *record_tag(const GameRecord *tree, const char *name) {
    size_t index = find(tree, name);
    return index < tree->tag_count ? tree->tags[index].value : NULL;
}

const char *record_known_tag(const GameRecord *tree, const char *name) {
    const char *value = record_tag(tree, name);
    return value && value[strspn(value, "?.- ")] ? value : NULL;
}

static bool insert(GameRecord *tree, size_t index, Span name, Span value) {
    RecordTag *grown = realloc(tree->tags, (tree->tag_count + 1) * sizeof *grown);
    if (!grown)
        return false;
    tree->tags = grown;
    RecordTag tag = {strndup(name.start, name.length), strndup(value.start, value.length)};
    if (!tag.name || !tag.value) {
        free(tag.name);
        free(tag.value);
        return false;
    }
    memmove(grown + index + 1, grown + index, (tree->tag_count++ - index) * sizeof *grown);
    grown[index] = tag;
    return true;
}

bool record_add_tag(GameRecord *tree, Span name, Span value) {
    return insert(tree, tree->tag_count, name, value);
}

bool record_set_tag(GameRecord *tree, const char *name, const char *value) {
    size_t index = find(tree, name);
    if (index == tree->tag_count)
        return record_add_tag(tree, span_of(name), span_of(value));
    char *copy = strdup(value);
    if (!copy)
        return false;
    free(tree->tags[index].value);
    tree->tags[index].value = copy;
    return true;
}

bool record_tag_is_binding(Span name) {
    static const char *const names[] = {"FEN",       "SetUp",   "Rules",         "HouseRules",
                                        "TurnLimit", "Variant", "FormatVersion", NULL};
    for (const char *const *known = names; *known; known++)
        if (span_is(name, *known))
            return true;
    return false;
}

static bool read_rules(GameRecord *tree, RuleChoice fallback, Error *error) {
    const char *preset = record_known_tag(tree, "Rules");
    const char *house = record_tag(tree, "HouseRules");
    tree->rules = preset ? (RuleChoice){0} : fallback;
    if (preset && !rule_text_read_preset(span_of(preset), &tree->rules, error))
        return error_prefix(error, "the Rules tag: ");
    return !house || rule_text_read_house_rules(span_of(house), &tree->rules, error) ||
           error_prefix(error, "the HouseRules tag: ");
}

bool record_start_from_tags(GameRecord *tree, RuleChoice rules, Error *error) {
    const char *version = record_known_tag(tree, "FormatVersion");
    const char *variant = record_known_tag(tree, "Variant");
    const char *limit = record_known_tag(tree, "TurnLimit");
    const char *kfen = record_tag(tree, "FEN");
    if (version && strcmp(version, FORMAT_VERSION) != 0)
        return error_set(error, "FormatVersion %s needs a newer program", quote(version).text);
    if (variant && !span_is(span_trim(span_of(variant)), VARIANT))
        return error_set(error, "the Variant tag is %s, not " VARIANT, quote(variant).text);
    if (limit && !number_parse(span_of(limit), 0, INT64_MAX, &tree->turn_limit))
        return error_set(error, "the TurnLimit tag is not a turn's number: %s", quote(limit).text);
    if (!read_rules(tree, rules, error))
        return false;
    if (!kfen) {
        tree->start = deployment_start_game(tree->rules);
        return tree->start || error_set(error, "out of memory");
    }
    tree->start = kfen_read(span_of(kfen), rules_of_choice(tree->rules), error);
    return tree->start || error_prefix(error, "the FEN tag: ");
}

bool record_complete_tags(GameRecord *tree) {
    Text house = {0};
    Text kfen = {0};
    rule_text_write_house_rules(&house, tree->rules);
    kfen_write(&kfen, record_first_position(tree));
    const char *const standard[][2] = {{"Event", "?"},
                                       {"Site", "?"},
                                       {"Date", "????.??.??"},
                                       {"Round", "?"},
                                       {"White", "?"},
                                       {"Black", "?"},
                                       {"Result", "*"},
                                       {"Variant", VARIANT},
                                       {"FormatVersion", FORMAT_VERSION},
                                       {"Rules", rules_preset_name(tree->rules.preset)},
                                       {"HouseRules", text_string(&house)},
                                       {"SetUp", "1"},
                                       {"FEN", text_string(&kfen)}};
    bool done = !house.failed && !kfen.failed;
    for (size_t row = 0, place = 0; done && row < sizeof standard / sizeof *standard; row++) {
        size_t index = find(tree, standard[row][0]);
        if (index < tree->tag_count)
            place = index + 1;
        else if (*standard[row][1])
            done = insert(tree, place++, span_of(standard[row][0]), span_of(standard[row][1]));
    }
    text_destroy(&house);
    text_destroy(&kfen);
    return done && record_set_tag(tree, "Result", game_result_name(tree->result)) &&
           record_set_tag(tree, "Rules", rules_preset_name(tree->rules.preset));
}
