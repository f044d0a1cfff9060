#include "tests/fuzz/harness.h"

#include "src/base/utf8.h"
#include "src/game/board.h"
#include "src/game/network.h"
#include "src/notation/kfen.h"
#include "src/perft/perft.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SUCCESSORS = 3 };

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer chose the name */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    fuzz_one((Span){(const char *)bytes, length});
    return 0;
}
/* NOLINTEND(readability-identifier-naming) */

void fuzz_require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", what);
    abort();
}

void fuzz_check_refusal(const Error *error) {
    Span rest = span_of(error->message);
    fuzz_require(rest.length, "a refusal gives a reason");
    while (rest.length) {
        int32_t code = utf8_next(&rest);
        fuzz_require(code != UTF8_INVALID && !utf8_is_control(code), error->message);
    }
}

void fuzz_check_same(const Text *first, const Text *second) {
    bool same = strcmp(text_string(first), text_string(second)) == 0;
    if (!same)
        fprintf(stderr, "first:\n%s\nthen:\n%s\n", text_string(first), text_string(second));
    fuzz_require(same, "what was written is read back");
}

static void check_string(const Position *position) {
    Text first = {0};
    Text second = {0};
    Error error = {"the network is as if traced afresh"};
    fuzz_require(network_is_current(position), error.message);
    kfen_write(&first, position);
    Game *game = kfen_read(text_span(&first), position->rules, &error);
    if (game)
        kfen_write(&second, game_position(game));
    else
        text_append(&second, error.message);
    fuzz_check_same(&first, &second);
    game_destroy(game);
    text_destroy(&first);
    text_destroy(&second);
}

void fuzz_check_position(const Position *position) {
    check_string(position);
    ActionList list;
    position_legal_actions(position, &list);
    fuzz_require(position_perft(position, 1) == (uint64_t)list.count, "perft 1 is the list");
    for (int index = 0; index < list.count; index += 1 + list.count / SUCCESSORS) {
        Position after = *position;
        position_play(&after, list.actions[index]);
        check_string(&after);
    }
}

RuleChoice fuzz_rules(Span input) {
    return (RuleChoice){.preset = (Preset)(input.length % PRESETS)};
}

int fuzz_file(Span bytes) {
    static FILE *file;
    file = file ? file : tmpfile();
    int descriptor = file ? fileno(file) : -1;
    fuzz_require(ftruncate(descriptor, 0) == 0 &&
                     pwrite(descriptor, bytes.start, bytes.length, 0) == (ssize_t)bytes.length &&
                     lseek(descriptor, 0, SEEK_SET) == 0,
                 "a temporary file");
    return descriptor;
}
