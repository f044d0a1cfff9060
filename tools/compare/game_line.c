#include "tools/compare/game_line.h"

#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "tools/common/console.h"

static void show_notice(void *context, const char *message) {
    (void)context;
    console_notice("warning: %s", message);
}

ReadOptions game_line_read_options(RuleChoice rules) {
    return (ReadOptions){
        .rules = rules, .unchecked = true, .game_per_line = true, .notice = show_notice};
}

/* A KFEN string names no rules, so any preset may accept it. The usual form goes to the engines as
 * it is, since reading it could change it: a unit that cannot make its retreat is destroyed. */
static bool write_kfen(Text *kfen, Span given, RuleChoice rules, Error *error) {
    static Pattern usual_form = {.source = "^(?:[!-.0-~]++/){24,25}[!-.0-~]++$"};
    Game *game = kfen_read(given, rules_of_choice(rules), error);
    for (int preset = 0; !game && preset < PRESETS; preset++)
        game = kfen_read(given, rules_of_preset((Preset)preset), &(Error){{0}});
    if (!game)
        return false;
    if (pattern_match(&usual_form, given, NULL))
        text_append_span(kfen, given);
    else
        kfen_write(kfen, game_position(game));
    game_destroy(game);
    return true;
}

bool game_line_of_record(const GameRecord *record, Text *kfen, Text *moves, Error *error) {
    const char *given = tags_get(&record->tags, "FEN");
    text_clear(kfen);
    text_clear(moves);
    if (record->game)
        kfen_write(kfen, record_first_position(record));
    else if (given && !span_is(span_trim(span_of(given)), "startpos") &&
             !write_kfen(kfen, span_trim(span_of(given)), record->rules, error))
        return false;
    for (const RecordItem *item = NULL; (item = variation_next_turn(&record->main, item));) {
        text_append(moves, moves->length ? " " : "");
        notation_write_actions(moves, item->turn.actions, (size_t)item->turn.count, ' ');
    }
    return true;
}
