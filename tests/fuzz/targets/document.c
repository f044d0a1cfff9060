/* Files with a KFEN document, in any encoding. */
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/record/io/reader.h"
#include "src/record/io/writer.h"
#include "tests/fuzz/harness.h"

static void describe(Text *text, const GameRecord *record) {
    static const char *const names[] = {"GameName", "Event", "White", "Black", NULL};
    kfen_write(text, record_first_position(record));
    notation_write_actions(text, game_steps(record->game), game_step_count(record->game), ' ');
    for (const char *const *name = names; *name; name++)
        text_printf(text, "\n%s",
                    tags_known(&record->tags, *name) ? tags_get(&record->tags, *name) : "");
}

static void check_saving(const GameRecord *record) {
    Text saved = {0};
    Text first = {0};
    Text second = {0};
    GameRecord again = {0};
    Error error;
    ReadOptions same_rules = {.rules = record->rules, .fixed_rules = true};
    fuzz_require(record_write(&saved, record, RECORD_DOCUMENT, &error) &&
                     record_parse(text_span(&saved), same_rules, &again, &error),
                 error.message);
    describe(&first, record);
    describe(&second, &again);
    fuzz_check_same(&first, &second);
    record_destroy(&again);
    text_destroy(&saved);
    text_destroy(&first);
    text_destroy(&second);
}

void fuzz_one(Span input) {
    GameRecord record = {0};
    Error error;
    if (record_parse(input, (ReadOptions){.rules = fuzz_rules(input)}, &record, &error)) {
        fuzz_check_position(game_position(record.game));
        check_saving(&record);
    } else {
        fuzz_check_refusal(&error);
    }
    record_destroy(&record);
}
