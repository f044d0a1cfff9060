#include "training/publish.h"

#include "search/core/evaluate.h"
#include "src/base/file.h"
#include "src/book/book.h"

enum { OPENINGS_MEASURED = 40 };

static int calm_score(const Weights *weights, const Setup *setup, Atlas *atlas) {
    Map map;
    Position position;
    position_init(&position, &map, setup, rules_of_preset(PRESET_STANDARD));
    atlas_update(atlas, &position);
    return evaluate(&(Evaluator){weights, atlas}, &position).calm;
}

/* The mean loss of score when one infantry is taken out of an opening. */
static int infantry_worth(const Weights *weights, Atlas *atlas) {
    int sum = 0;
    int count = 0;
    for (int opening = 0; opening < OPENINGS_MEASURED; opening++) {
        Setup setup;
        book_opening(0, (uint64_t)opening, &setup);
        int whole = calm_score(weights, &setup, atlas);
        for (int square = 0; square < SQUARES; square++) {
            Cell cell = setup.cells[square];
            if (!cell.occupied || cell.kind != INFANTRY)
                continue;
            setup.cells[square] = (Cell){.terrain = cell.terrain};
            sum += (whole - calm_score(weights, &setup, atlas)) *
                   (cell.side == setup.turn.side ? 1 : -1);
            count++;
            setup.cells[square] = cell;
        }
    }
    return int_max(sum / int_max(count, 1), 100);
}

static void write_source(Text *text, const Weights *weights) {
    text_printf(text,
                "/* Written by marengo-train; docs/training.md says how. */\n"
                "#include \"search/eval/terms.h\"\n\n"
                "/* clang-format off */\n"
                "static const Weights SHIPPED = {.infantry = %d, .value = {\n",
                weights->infantry);
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        text_printf(text, "[%s] = {\n", role == ROLE_MOVER ? "ROLE_MOVER" : "ROLE_WAITER");
        for (Term term = 0; term < TERMS; term++) {
            for (int index = 0; index < TERM_SIZE; index++)
                text_printf(text, "%s%4d", index ? "," : "{", weights->value[role][term][index]);
            text_printf(text, "}, // %s\n", term_info(term)->name);
        }
        text_append(text, "},\n");
    }
    text_append(text, "}};\n/* clang-format on */\n\n"
                      "const Weights *weights_shipped(void) {\n    return &SHIPPED;\n}\n");
}

bool publish_weights(Weights *weights, const char *path, Error *error) {
    Atlas *atlas = calloc(1, sizeof *atlas);
    if (!atlas)
        return error_set(error, "out of memory");
    weights->infantry = infantry_worth(weights, atlas);
    free(atlas);

    Text text = {0};
    write_source(&text, weights);
    bool written = text.failed ? error_set(error, "out of memory")
                               : file_write_atomic(path, text_span(&text), error);
    text_destroy(&text);
    return written;
}
