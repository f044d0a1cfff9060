/* Writes the positions of `bench` to the output. */
#include "protocol/jobs/bench_positions.h"
#include "src/notation/kfen.h"
#include "tests/slow/emulated/case.h"

#include <stdio.h>

int main(void) {
    for (const BenchPosition *entry = bench_positions(); entry->kfen; entry++) {
        Case written = {.rules = rules_of_preset(entry->preset)};
        Error error;
        Game *game = kfen_read(span_of(entry->kfen), written.rules, &error);
        if (!game) {
            fprintf(stderr, "%s: %s\n", entry->name, error.message);
            return EXIT_FAILURE;
        }
        position_describe(game_position(game), &written.setup);
        game_destroy(game);
        if (fwrite(&written, sizeof written, 1, stdout) != 1)
            return EXIT_FAILURE;
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
