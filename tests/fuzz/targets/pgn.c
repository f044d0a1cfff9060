/* Files of games in any format and encoding, and the same text as a typed turn. */
#include "src/book/deployment.h"
#include "src/notation/typed.h"
#include "src/record/io/reader.h"
#include "src/record/io/writer.h"
#include "tests/fuzz/harness.h"

/* Writes the sound games as PGN, and returns how many faults there were. */
static int rewrite(Span input, ReadOptions options, Text *output) {
    Error error;
    RecordReader *reader = record_reader_of_text(input, "input", options, &error);
    int faults = 0;
    for (ReadStatus status = READ_GAME; status < READ_END;) {
        GameRecord record = {0};
        status = reader ? record_reader_next(reader, &record, &error) : READ_FAILED;
        if (status == READ_GAME && !options.unchecked)
            fuzz_require(record_write(output, &record, RECORD_PGN, &error), error.message);
        if (status == READ_BAD_GAME || status == READ_FAILED) {
            fuzz_check_refusal(&error);
            faults++;
        }
        record_destroy(&record);
    }
    if (!faults && !options.unchecked) {
        SCOPED(RecordReader) *skipper = record_reader_of_text(input, "input", options, &error);
        record_reader_seek(skipper, INT64_MAX);
        fuzz_require(skipper->game_number == reader->game_number, "skipping finds the same games");
    }
    record_reader_close(reader);
    return faults;
}

static void type_in(Span input) {
    Game *game = deployment_start_game(fuzz_rules(input));
    Actions actions = {0};
    Error error;
    if (typed_read_actions(input, game_position(game), &actions, &error))
        fuzz_require(game_play(game, actions.items, actions.count, &(Refusal){0}) &&
                         game_step_count(game) == actions.count,
                     "typed actions are legal, and imply no further pass");
    else
        fuzz_check_refusal(&error);
    actions_destroy(&actions);
    game_destroy(game);
}

void fuzz_one(Span input) {
    Text first = {0};
    Text second = {0};
    type_in(input);
    rewrite(input, (ReadOptions){.unchecked = true, .game_per_line = true}, NULL);
    rewrite(input, (ReadOptions){.rules = fuzz_rules(input)}, &first);
    int faults = first.length ? rewrite(text_span(&first), (ReadOptions){0}, &second) : 0;
    fuzz_check_same(&first, &second);
    fuzz_require(!faults, "what was written has no bad game");
    text_destroy(&first);
    text_destroy(&second);
}
