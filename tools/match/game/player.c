#include "tools/match/game/player.h"

#include "src/book/deployment.h"
#include "tools/common/console.h"
#include "tools/common/uci_search.h"

#include <inttypes.h>

enum { REPLY_TIMEOUT = 20000, SEARCH_TIMEOUT = 60000, TRIAL_NODES = 1 };

static int64_t search_timeout(const Player *player) {
    return player->engine->timeout ? player->engine->timeout : SEARCH_TIMEOUT;
}

void player_init(Player *player, const Settings *settings, int engine, int slot, LogFile *log) {
    const EngineSettings *own = &settings->engines[engine];
    *player = (Player){.engine = own,
                       .rules = settings->rules,
                       .log = {log, settings->event.names[engine], 0},
                       .client = {.launch = engine_settings_launch(own),
                                  .timeout = own->timeout ? own->timeout : REPLY_TIMEOUT,
                                  .any_rules = true}};
    player->client.log = log_file_listen(&player->log);
    player->client.launch.pinned = settings->use_affinity;
    player->client.launch.processor = slot;
    for (int index = 0; index < own->options.count; index++) {
        const char *option = own->options.items[index];
        SCOPED(char) *name = span_copy(assignment_name(option));
        uci_set_option(&player->client, name, assignment_value(option));
    }
}

bool player_begin_game(Player *player, int seed, int64_t last_turn, Error *error) {
    UciClient *client = &player->client;
    if (player->engine->restart)
        uci_quit(client);
    bool was_running = client->running;
    uci_new_game(client, player->rules, last_turn);
    uci_offer_number(client, "Seed", seed);
    /* What befell an engine since its last game is not held against it in this one. */
    if (!uci_prepare(client, error))
        return was_running && player_begin_game(player, seed, last_turn, error);
    if (!was_running && !player->engine->time.reads_clocks && !uci_has_option(client, "BestMove"))
        client->answers_actions = true;
    return true;
}

bool player_deploy(Player *player, const Position *map, Side side, DeploySettings limits,
                   Text *rows, Error *error) {
    SCOPED(Text) command = {0};
    text_printf(&command, "deploy %s", side == NORTH ? "north" : "south");
    if (limits.nodes)
        text_printf(&command, " nodes %" PRId64, limits.nodes);
    if (limits.milliseconds)
        text_printf(&command, " movetime %" PRId64, limits.milliseconds);
    uci_set_position(&player->client, map);
    int64_t usual_timeout = player->client.timeout;
    /* The trial before the match is no search, and an engine without `deploy` may say nothing. */
    if (limits.nodes != TRIAL_NODES)
        player->client.timeout = limits.milliseconds + search_timeout(player);
    bool answered = uci_query_line(&player->client, text_string(&command), rows, error);
    player->client.timeout = usual_timeout;
    return answered;
}

bool player_search(Player *player, const Game *game, GoLimits limits, Error *error) {
    if (!limits.turn_timeout && !limits.answer_timeout)
        limits.answer_timeout = search_timeout(player);
    uci_set_game(&player->client, game);
    return uci_search(&player->client, &limits, error);
}

static void warn_of_options(const Player *player, const char *name) {
    const UciClient *client = &player->client;
    const Assignments *options = &player->engine->options;
    for (int index = 0; index < options->count; index++) {
        Quote option = quote_span(assignment_name(options->items[index]));
        if (!uci_has_option(client, option.text))
            console_notice("%s does not list the option %s; it is sent all the same", name,
                           option.text);
        const char *value = assignment_value(options->items[index]);
        if (client->launch.pinned && span_is(span_of(option.text), "Threads") && value &&
            strcmp(value, "1") != 0)
            console_notice("-use-affinity keeps all threads of %s on one processor", name);
    }
    if (player->rules.preset != PRESET_STANDARD && !uci_has_option(client, "Rules"))
        console_notice("%s has no option Rules, so it is not told of -rules", name);
    if ((player->rules.forced_on || player->rules.forced_off) &&
        !uci_has_option(client, "HouseRules"))
        console_notice("%s has no option HouseRules, so it is not told of -house-rules", name);
}

static bool can_deploy(Player *player, Error *error) {
    SCOPED(Game) *game = deployment_start_game(player->rules);
    SCOPED(Text) rows = {0};
    return player_deploy(player, game_position(game), NORTH, (DeploySettings){.nodes = TRIAL_NODES},
                         &rows, error);
}

static bool try_engine(Settings *settings, int index, LogFile *log, Error *error) {
    const EngineSettings *engine = &settings->engines[index];
    Quote label = quote_path(engine->name ? engine->name : engine->command);
    Player player;
    player_init(&player, settings, index, 0, log);
    player.log.name = label.text;
    const UciClient *client = &player.client;
    bool ready = player_begin_game(&player, 0, settings->max_turns, error);
    if (!ready && client->fault == FAULT_OURS) {
        *error = client->reason;
    } else if (!ready) {
        error_set(error, "%s did not get ready: %s", label.text, client->reason.message);
    } else if (settings->deploy.on && !can_deploy(&player, error)) {
        ready = error_prefix(error, "%s cannot -deploy: ", label.text);
    } else {
        bool named_itself = !engine->name && *client->name.text;
        event_name_engine(&settings->event, index, named_itself ? client->name.text : label.text);
        warn_of_options(&player, settings->event.names[index]);
    }
    uci_destroy(&player.client);
    return ready || error_prefix(error, "engine %d: ", index + 1);
}

bool player_try_all(Settings *settings, LogFile *log, Error *error) {
    for (int engine = 0; engine < settings->event.engine_count; engine++)
        if (!try_engine(settings, engine, log, error))
            return false;
    return true;
}
