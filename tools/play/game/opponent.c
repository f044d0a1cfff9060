#include "tools/play/game/opponent.h"

#include "tools/play/view/words.h"

enum { MOST_FAILURES = 3 };

bool opponent_is_due(const Table *table) {
    if (!table_is_open(table) || table->question.length)
        return false;
    return table->wants_hint || (!table_awaits_person(table) && !table->paused);
}

bool opponent_is_broken(const Table *table) {
    return table->failures >= MOST_FAILURES;
}

static void note_failure(Table *table, const Error *error) {
    table->failures++;
    if (!opponent_is_broken(table)) {
        if (table->failures == 1)
            table_say(table, "Starting the engine again, since %s.", error->message);
        return;
    }
    text_clear(&table->notice);
    table_say(table, "Gave up after %d tries: %s.", MOST_FAILURES, error->message);
    if (!table->wants_hint) {
        table->paused = true;
        table_say(table, "Type go to try again.");
    }
    table->wants_hint = false;
}

static void give_hint(Table *table, const Turn *turn) {
    table->wants_hint = false;
    table->hint = *turn;
    table_say(table, "Hint: ");
    notation_write_actions(&table->notice, turn->actions, (size_t)turn->count, ' ');
    if (table->engine.info.score_kind != SCORE_NONE) {
        text_append(&table->notice, " (");
        words_score(&table->notice, &table->engine.info, table_position(table)->turn.side);
        text_append(&table->notice, ")");
    }
    text_append(&table->notice, ".");
    if (table->interactive && table_awaits_person(table))
        table_say(table, "The cursor shows it: Enter plays each step, Esc drops it.");
}

void opponent_work(Table *table, int milliseconds) {
    Engine *engine = &table->engine;
    Error error;
    Turn turn;
    int level = table->wants_hint ? STRONGEST_LEVEL : table->level;
    EngineState state = ENGINE_FAILED;
    if (engine->thinking ||
        engine_think(engine, table->game, level, table->options->move_milliseconds, &error))
        state = engine_poll(engine, table_position(table), milliseconds, &turn, &error);
    if (state == ENGINE_FAILED)
        note_failure(table, &error);
    if (state != ENGINE_ANSWERED)
        return;
    table->failures = 0;
    if (table->wants_hint)
        give_hint(table, &turn);
    else
        table_play(table, turn.actions, (size_t)turn.count);
}
