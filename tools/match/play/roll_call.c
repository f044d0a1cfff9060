#include "tools/match/play/roll_call.h"

#include "tools/match/play/player.h"
#include "tools/match/report/console.h"

static void warn_of_unlisted_options(const Player *player, const char *name) {
    const Assignments *options = &player->settings->options;
    for (int index = 0; index < options->count; index++) {
        Quote option = quote_span(assignment_name(options->items[index]));
        if (!client_has_option(player->client, option.text))
            console_notice("%s does not list the option %s; it is sent all the same", name,
                           option.text);
    }
    if (player->rules.preset != PRESET_STANDARD && !client_has_option(player->client, "Rules"))
        console_notice("%s has no option Rules, so it is not told of -rules", name);
    if ((player->rules.forced_on || player->rules.forced_off) &&
        !client_has_option(player->client, "HouseRules"))
        console_notice("%s has no option HouseRules, so it is not told of -house-rules", name);
}

static const char *choose_name(const Player *player) {
    if (player->settings->name)
        return player->settings->name;
    const char *own = client_engine_name(player->client);
    return *own ? own : player->settings->command;
}

static bool call(Settings *settings, int engine, TrafficLog *log, Error *error) {
    const EngineSettings *chosen = &settings->engines[engine];
    Quote label = quote_path(chosen->name ? chosen->name : chosen->command);
    Player player = {.settings = chosen, .rules = settings->rules, .tap = {log, label.text, 0}};
    PlayerState state = player_begin_game(&player, 0, settings->max_turns, error);
    if (state == PLAYER_READY) {
        plan_name_engine(&settings->plan, engine, choose_name(&player));
        warn_of_unlisted_options(&player, settings->plan.names[engine]);
    } else if (state == PLAYER_AT_FAULT) {
        error_set(error, "%s did not get ready: %s", label.text,
                  client_fault_reason(player.client));
    }
    player_stop(&player);
    return state == PLAYER_READY || error_prefix(error, "engine %d: ", engine + 1);
}

bool roll_call(Settings *settings, TrafficLog *log, Error *error) {
    for (int engine = 0; engine < settings->plan.engine_count; engine++)
        if (!call(settings, engine, log, error))
            return false;
    return true;
}
