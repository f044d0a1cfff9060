#include "tools/compare/record.h"

#include "src/base/array.h"
#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"

void records_destroy(Records *records) {
    for (size_t index = 0; index < records->count; index++) {
        text_destroy(&records->items[index].kfen);
        text_destroy(&records->items[index].moves);
    }
    free(records->items);
    *records = (Records){0};
}

Record *records_add(Records *records, size_t line, Error *error) {
    Record *grown =
        array_reserve(records->items, &records->capacity, records->count + 1, sizeof *grown);
    if (!grown) {
        error_set(error, "out of memory");
        return NULL;
    }
    records->items = grown;
    records->items[records->count] = (Record){.line = line};
    return &records->items[records->count++];
}

static bool check_memory(const Record *record, Error *error) {
    return (!record->kfen.failed && !record->moves.failed) || error_set(error, "out of memory");
}

/* The usual form goes to the engines as it is, since reading it under our rules could change it:
 * a unit that cannot make its retreat is destroyed. Other forms are rewritten. */
bool record_set_kfen(Record *record, Span kfen, RuleChoice rules, Error *error) {
    static Pattern usual_form = {.source = "^(?:[!-.0-~]++/){24,25}[!-.0-~]++$"};
    Game *game = kfen_read(kfen, rules_of_choice(rules), error);
    Error ignored;
    for (int preset = 0; !game && preset < PRESETS; preset++)
        game = kfen_read(kfen, rules_of_preset((Preset)preset), &ignored);
    if (!game)
        return false;
    text_clear(&record->kfen);
    if (pattern_match(&usual_form, kfen, NULL))
        text_append_span(&record->kfen, kfen);
    else
        kfen_write(&record->kfen, game_position(game));
    game_destroy(game);
    return check_memory(record, error);
}

bool record_add_steps(Record *record, const Action *steps, size_t count, Error *error) {
    for (size_t index = 0; index < count; index++) {
        if (steps[index].kind > ACTION_PASS)
            continue;
        if (record->moves.length)
            text_append_char(&record->moves, ' ');
        text_append(&record->moves, notation_action(steps[index]).text);
    }
    return check_memory(record, error);
}

bool record_add_actions(Record *record, Span list, Error *error) {
    Actions actions = {0};
    bool added = notation_read_actions(list, &actions, error) &&
                 record_add_steps(record, actions.items, actions.count, error);
    actions_destroy(&actions);
    return added;
}

bool record_set_game(Record *record, const Game *game, Error *error) {
    kfen_write(&record->kfen, game_first_position(game));
    return record_add_steps(record, game_steps(game), game_step_count(game), error);
}
