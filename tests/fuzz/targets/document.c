/* Files with a KFEN document, in any encoding. */
#include "src/base/encoding.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/record/open.h"
#include "tests/fuzz/harness.h"

static void describe(Text *text, const LoadedGame *loaded) {
    kfen_write(text, game_first_position(loaded->game));
    notation_write_actions(text, game_steps(loaded->game), game_step_count(loaded->game), ' ');
    for (int key = 0; key < META_CREATED_DATE; key++)
        text_printf(text, "\n%s", loaded->metadata.values[key] ? loaded->metadata.values[key] : "");
}

static void check_saving(const LoadedGame *loaded) {
    Text saved = {0};
    Text first = {0};
    Text second = {0};
    LoadedGame again;
    Error error;
    fuzz_require(
        document_write(&saved, loaded->game, loaded->rules, &loaded->metadata, &error) &&
            document_read(text_span(&saved), (LoadOptions){.rules = loaded->rules}, &again, &error),
        error.message);
    describe(&first, loaded);
    describe(&second, &again);
    fuzz_check_same(&first, &second);
    loaded_game_destroy(&again);
    text_destroy(&saved);
    text_destroy(&first);
    text_destroy(&second);
}

void fuzz_one(Span input) {
    Text text = {0};
    LoadedGame loaded;
    LoadOptions options = {.rules = fuzz_rules(input), .adopt_rules = true};
    Error error;
    if (encoding_decode(input, &text, &error) &&
        load_game_from_text(text_span(&text), options, &loaded, &error)) {
        fuzz_check_position(game_position(loaded.game));
        check_saving(&loaded);
        loaded_game_destroy(&loaded);
    } else {
        fuzz_check_refusal(&error);
    }
    text_destroy(&text);
}
