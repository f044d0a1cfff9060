/* The library's games: setting one up, playing and taking back. */

#include "src/base/pattern.h"
#include "src/book/deployment.h"
#include "src/library/guard.h"
#include "src/library/objects.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/notation/rule_text.h"
#include "src/perft/perft.h"

bool library_read_rules(const char *preset, const char *house_rules, RuleChoice *rules,
                        MarengoError *error) {
    *rules = (RuleChoice){PRESET_STANDARD, 0, 0};
    Error reason;
    return ((!preset || rule_text_read_preset(span_of(preset), rules, &reason)) &&
            (!house_rules || rule_text_read_house_rules(span_of(house_rules), rules, &reason))) ||
           library_fail(error, reason.message);
}

MarengoGame *library_wrap_game(Game *game, RuleChoice rules) {
    MarengoGame *wrapped = heap_zeroed(1, sizeof *wrapped);
    *wrapped = (MarengoGame){game, rules};
    return wrapped;
}

static Game *read_position(Span text, RuleChoice rules, Error *error) {
    static Pattern keyword = {.source = "(?i)^\\s*+k?fen\\s"};
    static Pattern moves_word = {.source = "(?i)\\smoves(?:\\s|$)"};
    Match match;
    pattern_take(&keyword, &text, &match);
    Span moves = text;
    if (pattern_take(&moves_word, &moves, &match))
        text.length = (size_t)(match.groups[0].start - text.start);
    else
        moves.length = 0;
    Game *game = span_is(span_trim(text), "startpos")
                     ? deployment_start_game(rules)
                     : kfen_read(text, rules_of_choice(rules), error);
    /* Loading may finish a turn, and marengo_first_kfen must give a string that loads. */
    if (game && game_first_position(game)->turn.number > MAX_TURN_NUMBER)
        error_set(error, "the position is past the last turn that a KFEN string can name");
    else if (game && notation_play_steps(game, moves, error))
        return game;
    game_destroy(game);
    return NULL;
}

MarengoGame *marengo_game_new(const char *position, const char *rules, const char *house_rules,
                              MarengoError *error) {
    LIBRARY_GUARD(error, NULL);
    RuleChoice choice;
    if (!library_read_rules(rules, house_rules, &choice, error))
        return NULL;
    Error reason;
    Game *game = read_position(span_of(position ? position : "startpos"), choice, &reason);
    if (game)
        return library_wrap_game(game, choice);
    library_fail(error, reason.message);
    return NULL;
}

MarengoGame *marengo_game_copy(const MarengoGame *game) {
    LIBRARY_GUARD(NULL, NULL);
    return game ? library_wrap_game(game_copy(game->game), game->rules) : NULL;
}

void marengo_game_free(MarengoGame *game) {
    if (game)
        game_destroy(game->game);
    free(game);
}

const char *marengo_rules(const MarengoGame *game) {
    return game ? rules_preset_name(game->rules.preset) : NULL;
}

char *marengo_house_rules(const MarengoGame *game) {
    LIBRARY_GUARD(NULL, NULL);
    return game ? span_copy(span_of(rule_text_house_rules(game->rules).text)) : NULL;
}

bool marengo_set_turn_limit(MarengoGame *game, int64_t last_turn) {
    if (!game || last_turn < 0)
        return false;
    game_set_turn_limit(game->game, last_turn);
    return true;
}

int64_t marengo_turn_limit(const MarengoGame *game) {
    return game ? game_turn_limit(game->game) : MARENGO_NONE;
}

static int pack_list(const MarengoGame *game, const ActionList *list, MarengoAction *actions) {
    int count = outcome_is_over(game_outcome(game->game)) ? 0 : list->count;
    for (int index = 0; index < count; index++)
        actions[index] = library_pack(list->actions[index]);
    return count;
}

int marengo_legal_actions(const MarengoGame *game, MarengoAction actions[MARENGO_MAX_ACTIONS]) {
    if (!game || !actions)
        return MARENGO_NONE;
    ActionList list;
    position_legal_actions(game_position(game->game), &list);
    return pack_list(game, &list, actions);
}

int marengo_legal_actions_at(const MarengoGame *game, int square,
                             MarengoAction actions[MARENGO_MAX_ACTIONS]) {
    if (!game || !actions || !library_is_square(square))
        return MARENGO_NONE;
    ActionList list;
    position_legal_actions_at(game_position(game->game), (Square)square, &list);
    return pack_list(game, &list, actions);
}

const char *marengo_refusal(const MarengoGame *game, MarengoAction action) {
    Action known;
    if (!game)
        return "there is no game";
    return library_unpack(action, &known) ? game_refusal(game->game, known) : "that is no action";
}

const char *marengo_push(MarengoGame *game, MarengoAction action) {
    LIBRARY_GUARD(NULL, "out of memory");
    Refusal refusal = {0, marengo_refusal(game, action)};
    Action known;
    if (!refusal.reason && library_unpack(action, &known))
        game_play(game->game, &known, 1, &refusal);
    return refusal.reason;
}

MarengoAction marengo_pop(MarengoGame *game) {
    if (!game || !game_undo(game->game, 1))
        return MARENGO_NONE;
    return library_pack(game_steps(game->game)[game_step_count(game->game)]);
}

bool marengo_play(MarengoGame *game, const char *actions, MarengoError *error) {
    LIBRARY_GUARD(error, false);
    Error reason;
    return library_require(game && actions, error) &&
           (notation_play_steps(game->game, span_of(actions), &reason) ||
            library_fail(error, reason.message));
}

int64_t marengo_steps(const MarengoGame *game, MarengoAction *steps, size_t capacity) {
    if (!game || (capacity && !steps))
        return MARENGO_NONE;
    size_t count = game_step_count(game->game);
    for (size_t index = 0; index < count && index < capacity; index++)
        steps[index] = library_pack(game_steps(game->game)[index]);
    return (int64_t)count;
}

char *marengo_kfen(const MarengoGame *game) {
    LIBRARY_GUARD(NULL, NULL);
    return game ? span_copy(span_of(kfen_of(game_position(game->game)).text)) : NULL;
}

char *marengo_first_kfen(const MarengoGame *game) {
    LIBRARY_GUARD(NULL, NULL);
    return game ? span_copy(span_of(kfen_of(game_first_position(game->game)).text)) : NULL;
}

bool marengo_perft(const MarengoGame *game, int depth, uint64_t *count, MarengoError *error) {
    if (!library_require(game && count, error))
        return false;
    if (depth < 0 || depth > MAX_PERFT_DEPTH)
        return library_fail(error, "the depth of a perft is 0 to 64");
    *count = position_perft(game_position(game->game), depth);
    return *count != PERFT_OVERFLOW || library_fail(error, "the count does not fit in 64 bits");
}
