#include "tools/play/game/table.h"

#include "src/book/deployment.h"
#include "tools/play/game/files.h"
#include "tools/play/game/opponent.h"

/* Two engines may never finish, and a watcher cannot surrender. */
enum { WATCHED_TURNS = 400 };

void table_replace_game(Table *table, LoadedGame *loaded) {
    engine_close(&table->engine);
    table_disturb(table);
    game_destroy(table->game);
    metadata_destroy(&table->metadata);
    muster_destroy(table->muster);
    table->muster = NULL;
    table->game = loaded->game;
    table->metadata = loaded->metadata;
    table->engine.rules = table->rules = loaded->rules;
    *loaded = (LoadedGame){0};
    int64_t limit = table->options->turn_limit;
    if (table->people == PEOPLE_NONE && !table->options->turn_limit_given)
        limit = game_position(table->game)->turn.number - 1 + WATCHED_TURNS;
    game_set_turn_limit(table->game, limit);
    table->paused = table->files.claimed = table->files.unsaved = false;
    table->failures = 0;
    table->revision++;
}

static bool begin(Table *table, const Setup *setup, RuleChoice rules) {
    LoadedGame loaded = {.game = game_create(setup, rules_of_choice(rules)), .rules = rules};
    if (!loaded.game)
        return false;
    table_replace_game(table, &loaded);
    return true;
}

bool table_end_muster(Table *table) {
    table->files.unsaved = begin(table, &table->muster->hidden, table->rules);
    return table->files.unsaved;
}

static bool set_up(Table *table) {
    const Options *options = table->options;
    Setup setup;
    deployment_setup(options->setup >= 0 ? options->setup
                                         : deployment_of_startpos(options->rules.preset),
                     &setup);
    if (!begin(table, &setup, options->rules))
        return false;
    if (options->setup != SETUP_FREE)
        return true;
    table->muster = muster_create(options->rules, table->people, options->seed);
    return table->muster && (table->people != PEOPLE_NONE || table_end_muster(table));
}

static bool prepare(Table *table, Error *error) {
    const Options *options = table->options;
    if (options->engine && !(table->engine.command = strdup(options->engine)))
        return error_set(error, "out of memory");
    if (options->load && !files_load_first(table, error))
        return false;
    if (!options->load && !set_up(table))
        return error_set(error, "out of memory");
    /* Two people can do without an engine. */
    return engine_start(&table->engine, error) ||
           (table->people == PEOPLE_BOTH && !options->engine);
}

bool table_init(Table *table, const Options *options, Error *error) {
    *table = (Table){.options = options,
                     .people = options->people,
                     .level = options->level,
                     .engine.seed = options->seed};
    if (prepare(table, error))
        return true;
    table_destroy(table);
    return false;
}

void table_destroy(Table *table) {
    engine_close(&table->engine);
    free(table->engine.command);
    game_destroy(table->game);
    metadata_destroy(&table->metadata);
    muster_destroy(table->muster);
    text_destroy(&table->files.last);
    text_destroy(&table->notice);
    text_destroy(&table->page);
    text_destroy(&table->question);
    text_destroy(&table->pending);
}

const Position *table_position(const Table *table) {
    return table->muster ? &table->muster->view : game_position(table->game);
}

bool table_is_open(const Table *table) {
    return !table->muster && !outcome_is_over(game_outcome(table->game));
}

bool table_awaits_person(const Table *table) {
    return table_is_open(table) && table_is_person(table, game_position(table->game)->turn.side);
}

bool table_say(Table *table, const char *format, ...) {
    if (table->notice.length)
        text_append_char(&table->notice, ' ');
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&table->notice, format, arguments);
    va_end(arguments);
    return false;
}

void table_disturb(Table *table) {
    engine_cancel(&table->engine);
    table->wants_hint = false;
    table->hint.count = 0;
}

void table_note_change(Table *table) {
    table->revision++;
    table->files.unsaved = !table->muster;
}

static Turn hint_after(Turn hint, const Action *steps, size_t count) {
    Turn rest = {0};
    for (int index = 0; index < hint.count; index++) {
        if ((size_t)index >= count)
            rest.actions[rest.count++] = hint.actions[index];
        else if (!action_equal(hint.actions[index], steps[index]))
            break;
    }
    return rest;
}

void table_play(Table *table, const Action *steps, size_t count) {
    Turn hint = hint_after(table->hint, steps, count);
    int64_t turn = game_position(table->game)->turn.number;
    table_disturb(table);
    Refusal refusal;
    if (!game_play(table->game, steps, count, &refusal)) {
        table_say(table, "Nothing was played: %s.", refusal.reason);
        return;
    }
    table->hint = hint;
    table_note_change(table);
    if (game_position(table->game)->turn.number != turn || !table_is_open(table))
        files_autosave(table);
}

ExitStatus table_exit_status(const Table *table) {
    Outcome outcome = game_outcome(table->game);
    if (table_is_open(table) && !table_awaits_person(table) && opponent_is_broken(table))
        return STATUS_TROUBLE;
    if (!outcome_is_win(outcome) || !table_is_person(table, side_other(outcome.winner)))
        return STATUS_FINE;
    bool person_won = table_is_person(table, outcome.winner) && outcome.condition != END_SURRENDER;
    return person_won ? STATUS_FINE : STATUS_LOST;
}
