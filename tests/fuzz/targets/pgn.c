/* PGN files in any encoding, and whatever else marengo-record turns into PGN. */
#include "src/record/pgn/pgn_read.h"
#include "src/record/pgn/pgn_write.h"
#include "tests/fuzz/harness.h"
#include "tools/record/input/source.h"

#include <stdio.h>

/* Writes the sound games, and returns how many were not. */
static int rewrite(Span input, RuleChoice rules, Text *output) {
    LineReader stream = line_reader_of(input);
    PgnReader reader;
    pgn_reader_init(&reader, &stream, rules);
    int faults = 0;
    for (ReadStatus status = READ_GAME; status != READ_END && !stream.failed;) {
        GameRecord tree = {0};
        Error error;
        status = pgn_read(&reader, &tree, &error);
        if (status == READ_GAME)
            pgn_write_tree(output, &tree);
        if (status == READ_BAD_GAME)
            fuzz_check_refusal(&error);
        faults += status == READ_BAD_GAME;
        record_destroy(&tree);
    }
    faults += stream.failed;
    pgn_reader_destroy(&reader);
    line_reader_destroy(&stream);
    return faults;
}

static void convert(Span input, Text *output) {
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fuzz_file(input));
    Console console = {.quiet = true};
    GameSource source;
    Error error;
    bool open = source_open(&source, path, fuzz_rules(input), &console, &error);
    if (!open)
        fuzz_check_refusal(&error);
    for (ReadStatus status = READ_GAME; open && source.kind != SOURCE_PGN && status != READ_END;) {
        GameRecord tree = {0};
        status = source_read(&source, &tree, &error);
        if (status == READ_GAME)
            pgn_write_tree(output, &tree);
        if (status == READ_BAD_GAME)
            fuzz_check_refusal(&error);
        record_destroy(&tree);
    }
    source_close(&source);
}

void fuzz_one(Span input) {
    Text first = {0};
    Text second = {0};
    rewrite(input, fuzz_rules(input), &first);
    convert(input, &first);
    int faults = rewrite(text_span(&first), (RuleChoice){0}, &second);
    fuzz_check_same(&first, &second);
    fuzz_require(!faults, "what was written has no bad game");
    text_destroy(&first);
    text_destroy(&second);
}
