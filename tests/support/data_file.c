#include "tests/support/data_file.h"

#include "src/notation/kfen.h"
#include "src/platform/file.h"

#include <check.h>

int data_file_visit(const char *path, void (*visit)(const Position *position, Span rest, void *),
                    void *context) {
    Text file = {0};
    Error error;
    ck_assert_msg(file_read_text(path, MEBIBYTE, &file, &error), "%s", error.message);
    int count = 0;
    Span line;
    Span kfen;
    for (Span rest = text_span(&file); span_next_word(&rest, "\n", &line);) {
        if (line.start[0] == '#' || !span_next_word(&line, " ", &kfen))
            continue;
        Game *game = kfen_read(kfen, rules_of_preset(PRESET_STANDARD), &error);
        ck_assert_msg(game, "%s: %s", path, error.message);
        visit(game_position(game), span_trim(line), context);
        game_destroy(game);
        count++;
    }
    text_destroy(&file);
    return count;
}
