#include "tools/match/settings/settings.h"

#include "tools/match/settings/flags.h"

#include <stdlib.h>

enum { DEFAULT_ROUNDS = 5, OPEN_ENDED_ROUNDS = 50000, DEFAULT_MAX_TURNS = 300 };

static void set_defaults(Settings *settings) {
    settings->plan.seeds = 1;
    settings->openings.start = 1;
    settings->seed = 1;
    settings->max_turns = DEFAULT_MAX_TURNS;
    settings->concurrency = 1;
    settings->shard.count = 1;
    settings->tiebreaks = tiebreak_default_order();
    settings->pgn.append = settings->log.append = true;
}

static bool read_arguments(Draft *draft, Arguments rest, Error *error) {
    Settings *settings = draft->settings;
    if (rest.count && strcmp(rest.items[0], "report") == 0) {
        settings->task = TASK_REPORT;
        rest = (Arguments){rest.items + 1, rest.count - 1};
    }
    while (rest.count && settings->task != TASK_HELP && settings->task != TASK_VERSION) {
        if (rest.items[0][0] != '-') {
            settings->operands[settings->operand_count++] = rest.items[0];
            rest = (Arguments){rest.items + 1, rest.count - 1};
        } else if (!flags_take(draft, &rest, error)) {
            return false;
        }
    }
    return true;
}

static bool complete_engines(Draft *draft, Error *error) {
    Settings *settings = draft->settings;
    Plan *plan = &settings->plan;
    if (plan->engine_count && settings->operand_count)
        return error_set(error, "%s belongs to no flag", quote(settings->operands[0]).text);
    plan->engine_count += settings->operand_count;
    if (plan->engine_count < 2 || plan->engine_count > MAX_ENGINES)
        return error_set(error, "name from 2 to %d engines", MAX_ENGINES);
    for (int index = 0; index < plan->engine_count; index++) {
        EngineSettings *engine = &settings->engines[index];
        *engine = draft->each;
        if (settings->operand_count)
            engine->command = settings->operands[index];
        if (!engine_settings_read(engine, draft->engine_words[index], error) ||
            !engine_settings_complete(engine, error))
            return error_prefix(error, "engine %d: ", index + 1);
    }
    return true;
}

static int default_rounds(const Settings *settings) {
    const Plan *plan = &settings->plan;
    if (plan->format == FORMAT_SWISS) {
        int rounds = 1;
        while (1 << rounds < plan->engine_count)
            rounds++;
        return rounds;
    }
    if (!plan->has_sprt && !settings->duration)
        return DEFAULT_ROUNDS;
    int encounters = plan_encounters_per_round(plan);
    int most = encounters > 0 ? MAX_GAMES / encounters / plan->games : 1;
    return most < OPEN_ENDED_ROUNDS ? most : OPEN_ENDED_ROUNDS;
}

static bool complete_plan(Draft *draft, Error *error) {
    Settings *settings = draft->settings;
    Plan *plan = &settings->plan;
    if (draft->repeat && plan->fixed_sides)
        return error_set(error, "-repeat swaps sides, so it cannot go with -noswap");
    if (draft->repeat && plan->games % 2)
        return error_set(error, "-repeat needs an even number of -games");
    if (!plan->games) {
        bool pairs = draft->repeat || plan->has_sprt || !plan->rounds;
        plan->games = pairs && !plan->fixed_sides ? 2 : 1;
    }
    if (!plan->rounds)
        plan->rounds = default_rounds(settings);
    if (plan->seeds > 1 && plan->format != FORMAT_GAUNTLET)
        return error_set(error, "-seeds is for -tournament gauntlet");
    if (settings->shard.count > 1 && !plan_is_fixed(plan))
        return error_set(error, "-shard cannot split -tournament %s: its pairings need all results",
                         plan_format_name(plan->format));
    const char *refusal = plan_refusal(plan);
    return !refusal || error_set(error, "%s", refusal);
}

static bool complete(Draft *draft, Error *error) {
    const Settings *settings = draft->settings;
    if (settings->task == TASK_REPORT)
        return settings->operand_count || error_set(error, "report needs a results file");
    return settings->task != TASK_PLAY ||
           (complete_engines(draft, error) && complete_plan(draft, error));
}

Settings *settings_create(Arguments arguments, Error *error) {
    Settings *settings = calloc(1, sizeof *settings);
    if (settings)
        settings->operands = calloc((size_t)arguments.count + 1, sizeof *settings->operands);
    if (!settings || !settings->operands) {
        settings_destroy(settings);
        error_set(error, "out of memory");
        return NULL;
    }
    set_defaults(settings);
    Draft draft = {.settings = settings};
    engine_settings_init(&draft.each);
    if (read_arguments(&draft, arguments, error) && complete(&draft, error))
        return settings;
    settings_destroy(settings);
    return NULL;
}

void settings_destroy(Settings *settings) {
    if (settings)
        free(settings->operands);
    free(settings);
}
