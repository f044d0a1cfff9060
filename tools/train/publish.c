#include "tools/train/publish.h"

#include "search/eval/evaluate.h"
#include "src/book/book.h"
#include "src/platform/file.h"

enum { OPENINGS_MEASURED = 20 };

static int calm_score(const Weights *weights, const Setup *setup, Distances *distances) {
    Map map;
    Position position;
    position_init(&position, &map, setup, rules_of_preset(PRESET_STANDARD));
    distances_update(distances, &position);
    return evaluate(&(Evaluator){.weights = weights, .distances = distances}, &position).calm;
}

/* The mean loss of score when one infantry is taken out of an opening. */
static int infantry_worth(const Weights *weights, Distances *distances) {
    int sum = 0;
    int count = 0;
    for (int opening = 0; opening < OPENINGS_MEASURED; opening++) {
        Setup setup;
        book_opening(0, (uint64_t)opening, &setup);
        int whole = calm_score(weights, &setup, distances);
        for (int square = 0; square < SQUARES; square++) {
            Cell cell = setup.cells[square];
            if (!cell.occupied || cell.kind != INFANTRY)
                continue;
            setup.cells[square] = (Cell){.terrain = cell.terrain};
            sum += (whole - calm_score(weights, &setup, distances)) *
                   (cell.side == setup.turn.side ? 1 : -1);
            count++;
            setup.cells[square] = cell;
        }
    }
    return int_max(sum / int_max(count, 1), 100);
}

static void write_row(Text *text, const int16_t *values, int count, int width) {
    for (int index = 0; index < count; index++)
        text_printf(text, "%s%*d", index ? "," : "{", width, values[index]);
    text_append(text, "}");
}

/* Writes nested arrays of neurons. `shape` lists their lengths, down to that of the neurons, and
 * ends with 0. Returns the first value that is not yet written. */
static const int16_t *write_array(Text *text, const int16_t *values, const int *shape) {
    text_append(text, shape[1] ? "{\n" : "{");
    if (!shape[1]) {
        write_row(text, values, shape[0], 0);
        values += shape[0];
    }
    for (int index = 0; shape[1] && index < shape[0]; index++)
        values = write_array(text, values, shape + 1);
    text_append(text, "},\n");
    return values;
}

static void write_net(Text *text, const Net *net) {
    const struct {
        const char *name;
        const void *values;
        int shape[5];
    } parts[] = {
        {"traits", net->traits, {ROLES, TRAITS, TRAIT_SIZE, UNIT_NEURONS}},
        {"neighbours", net->neighbours, {RELATIONS, LOOKS, OFFSET_SHAPES, UNIT_NEURONS}},
        {"mixing", net->mixing, {SUMMARY_NEURONS, ROLES, UNIT_NEURONS}},
        {"army_output", net->army_output, {ROLES, UNIT_NEURONS}},
        {"terms", net->terms, {ROLES, FIRST_TERM_IN_LANES, TERM_SIZE, SUMMARY_NEURONS}},
        {"summary_output", &net->summary_output, {SUMMARY_NEURONS}},
    };
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++) {
        text_printf(text, ".%s = ", parts[part].name);
        write_array(text, parts[part].values, parts[part].shape);
    }
}

static void write_source(Text *text, const Weights *weights) {
    text_printf(text,
                "/* Written by marengo-train; docs/training.md says how. */\n"
                "#include \"search/eval/weights.h\"\n\n"
                "/* clang-format off */\n"
                "static const Weights SHIPPED = {.infantry = %d, .value = {\n",
                weights->infantry);
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        text_printf(text, "[%s] = {\n", role == ROLE_MOVER ? "ROLE_MOVER" : "ROLE_WAITER");
        for (Term term = 0; term < TERMS; term++) {
            write_row(text, weights->value[role][term], TERM_SIZE, 4);
            text_printf(text, ", // %s\n", term_info(term)->name);
        }
        text_append(text, "},\n");
    }
    text_append(text, "}, .net = {\n");
    write_net(text, &weights->net);
    text_append(text, "}};\n/* clang-format on */\n\n"
                      "const Weights *weights_shipped(void) {\n    return &SHIPPED;\n}\n");
}

bool publish_weights(Weights *weights, const char *path, Error *error) {
    Distances *distances = calloc(1, sizeof *distances);
    if (!distances)
        return error_set(error, "out of memory");
    weights->infantry = infantry_worth(weights, distances);
    free(distances);

    Text text = {0};
    write_source(&text, weights);
    bool written = text.failed ? error_set(error, "out of memory")
                               : file_write_atomic(path, text_span(&text), error);
    text_destroy(&text);
    return written;
}
