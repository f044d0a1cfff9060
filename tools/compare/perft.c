#include "tools/compare/compare.h"

#include "src/notation/kfen.h"
#include "tools/compare/difference.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    ComparedEngine engines[ENGINES];
    Text kfen, moves, report;
    Error *error;
} PerftComparison;

static GameLine line_of(const PerftComparison *walk) {
    return game_line_of(&walk->kfen, &walk->moves);
}

static bool count(PerftComparison *walk, int depth) {
    for (int side = 0; side < ENGINES; side++) {
        ComparedEngine *engine = &walk->engines[side];
        Answer answer = compared_set_position(engine, line_of(walk), NULL, walk->error);
        if (answer == ANSWER_NO)
            error_prefix(walk->error, "%c refused the position: ", engine->letter);
        if (answer != ANSWER_YES || !compared_perft(engine, depth, walk->error))
            return false;
    }
    return true;
}

/* Of two lists of the same actions; their size if there is none. */
static size_t first_unequal_row(const Counts *a, const Counts *b) {
    size_t index = 0;
    while (index < a->size && a->rows[index].leaves == b->rows[index].leaves)
        index++;
    return index;
}

/* Rows are compared where both engines give them, since two faults can cancel in the total. */
static bool counts_agree(const Counts *a, const Counts *b) {
    if (a->total != b->total)
        return false;
    return !a->size || !b->size ||
           (counts_have_same_actions(a, b) && first_unequal_row(a, b) == a->size);
}

static bool describe(PerftComparison *walk, const char *heading) {
    bool diverged = false;
    text_printf(&walk->report, "\n%s\n", heading);
    return difference_describe(walk->engines, line_of(walk), &walk->report, &diverged, walk->error);
}

/* Starts from counts that differ at that depth. */
static bool descend(PerftComparison *walk, int depth) {
    const Counts *a = &walk->engines[0].counts;
    const Counts *b = &walk->engines[1].counts;
    for (;; depth--) {
        for (int side = 0; side < ENGINES; side++)
            if (!compared_complete_perft(&walk->engines[side], line_of(walk), depth, walk->error))
                return false;
        if (!counts_have_same_actions(a, b))
            return describe(walk, "First difference:");
        size_t row = first_unequal_row(a, b);
        if (row == a->size || depth == 1)
            return describe(walk, "The actions are the same here, so an engine miscounts them:");
        const char *action = a->rows[row].action;
        printf("after %s, depth %d: A %" PRIu64 ", B %" PRIu64 "\n", action, depth - 1,
               a->rows[row].leaves, b->rows[row].leaves);
        text_printf(&walk->moves, "%s%s", walk->moves.length ? " " : "", action);
        if (!count(walk, depth - 1))
            return false;
        if (counts_agree(a, b))
            return describe(walk, "Counted from here they agree, so an engine's perft does not "
                                  "reach the same position as its `position` command:");
    }
}

static Verdict compare_depths(PerftComparison *walk, int last_depth) {
    const Counts *a = &walk->engines[0].counts;
    const Counts *b = &walk->engines[1].counts;
    for (int depth = 1; depth <= last_depth; depth++) {
        if (!count(walk, depth))
            return VERDICT_TROUBLE;
        if (!counts_agree(a, b)) {
            printf("depth %d: A %" PRIu64 ", B %" PRIu64 "%s\n", depth, a->total, b->total,
                   a->total == b->total ? ", but not action by action" : "");
            fflush(stdout);
            return descend(walk, depth) ? VERDICT_DIFFER : VERDICT_TROUBLE;
        }
        printf("depth %d: both %" PRIu64 "\n", depth, a->total);
        fflush(stdout);
    }
    printf("The engines agree to depth %d.\n", last_depth);
    return VERDICT_AGREE;
}

/* A document's history may be only a part of its game, so its last position is sent alone. */
static bool read_position(PerftComparison *walk, const CompareOptions *options) {
    SCOPED(GameRecord) record = {0};
    bool read =
        record_load(options->source, game_line_read_options(options->rules), &record, walk->error);
    if (read && record.game)
        kfen_write(&walk->kfen, game_position(record.game));
    else if (read)
        read = game_line_of_record(&record, &walk->kfen, &walk->moves, walk->error);
    return read;
}

Verdict compare_perft(const CompareOptions *options, Error *error) {
    PerftComparison walk = {.error = error};
    Verdict verdict = VERDICT_TROUBLE;
    if (read_position(&walk, options) &&
        compared_engines_init(walk.engines, options, true, error)) {
        verdict = compare_depths(&walk, (int)options->depth);
        fputs(text_string(&walk.report), stdout);
        compared_engines_destroy(walk.engines);
    }
    text_destroy(&walk.moves);
    text_destroy(&walk.report);
    text_destroy(&walk.kfen);
    return verdict;
}
