/* KFEN strings. */
#include "src/notation/kfen.h"
#include "tests/fuzz/harness.h"

void fuzz_one(Span input) {
    Error error;
    Game *game = kfen_read(input, rules_of_choice(fuzz_rules(input)), &error);
    if (game)
        fuzz_check_position(game_position(game));
    else
        fuzz_check_refusal(&error);
    game_destroy(game);
}
