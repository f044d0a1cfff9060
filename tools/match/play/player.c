#include "tools/match/play/player.h"

#include "src/notation/rule_text.h"
#include "src/platform/clock.h"
#include "tools/common/offer.h"

enum { REPLY_TIMEOUT = 20000, SEARCH_TIMEOUT = 60000 };

static int64_t deadline(const Player *player, int64_t usual_timeout) {
    return clock_milliseconds() +
           (player->settings->timeout ? player->settings->timeout : usual_timeout);
}

int64_t player_search_deadline(const Player *player) {
    return deadline(player, SEARCH_TIMEOUT);
}

/* What the user has set stands. */
static void offer(Player *player, const char *name, const char *value) {
    if (!engine_settings_has_option(player->settings, name))
        offer_option(player->client, name, value);
}

static void offer_for_game(Player *player, const char *name, int64_t number) {
    if (!engine_settings_has_option(player->settings, name))
        offer_number(player->client, name, number);
}

static bool set_options(Player *player) {
    Text text = {0};
    rule_text_write_house_rules(&text, player->rules);
    offer(player, "Rules", rules_preset_name(player->rules.preset));
    offer(player, "HouseRules", text_string(&text));
    offer(player, "BestMove", "turn");
    const Assignments *options = &player->settings->options;
    for (int index = 0; index < options->count && !text.failed; index++) {
        const char *value = assignment_value(options->items[index]);
        text_clear(&text);
        text_append_span(&text, assignment_name(options->items[index]));
        client_set_option(player->client, text_string(&text), value);
        if (value && span_is(text_span(&text), "BestMove"))
            player->answers_actions = span_is(span_of(value), "action");
    }
    bool set = !text.failed;
    text_destroy(&text);
    return set;
}

static PlayerState start(Player *player, Error *error) {
    Launch launch = engine_settings_launch(player->settings);
    player->client = client_create(&launch, traffic_tap_client_log(&player->tap), error);
    if (!player->client)
        return PLAYER_UNRUNNABLE;
    if (!client_handshake(player->client, deadline(player, REPLY_TIMEOUT)))
        return PLAYER_AT_FAULT;
    player->answers_actions =
        !player->settings->time.reads_clocks && !client_has_option(player->client, "BestMove");
    if (set_options(player))
        return PLAYER_READY;
    error_set(error, "out of memory");
    return PLAYER_UNRUNNABLE;
}

static bool announce_game(Player *player, int seed, int64_t last_turn) {
    offer_for_game(player, "Seed", seed);
    offer_for_game(player, "TurnLimit", last_turn <= LARGEST_TURN_LIMIT ? last_turn : 0);
    client_send(player->client, "ucinewgame");
    return client_synchronize(player->client, deadline(player, REPLY_TIMEOUT));
}

PlayerState player_begin_game(Player *player, int seed, int64_t last_turn, Error *error) {
    /* What befell an engine since its last game is not held against it in this one. */
    if (player->client && !player->settings->restart && announce_game(player, seed, last_turn))
        return PLAYER_READY;
    player_stop(player);
    PlayerState state = start(player, error);
    if (state != PLAYER_READY)
        return state;
    return announce_game(player, seed, last_turn) ? PLAYER_READY : PLAYER_AT_FAULT;
}

void player_stop(Player *player) {
    client_destroy(player->client);
    player->client = NULL;
}
