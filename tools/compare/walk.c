#include "tools/compare/walk.h"

#include "tools/compare/difference.h"
#include "tools/compare/input.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    Subject subjects[ENGINES];
    Counts counts[ENGINES];
    const char *kfen;
    Text moves, report;
    Error *error;
} Walk;

static Place place_of(const Walk *walk) {
    return (Place){walk->kfen, text_span(&walk->moves)};
}

static bool count(Walk *walk, int depth) {
    for (int side = 0; side < ENGINES; side++) {
        Subject *subject = &walk->subjects[side];
        Answer answer = subject_visit(subject, place_of(walk), NULL, walk->error);
        if (answer == ANSWER_NO)
            error_prefix(walk->error, "%c refused the position: ", subject->letter);
        if (answer != ANSWER_YES ||
            !subject_perft(subject, depth, &walk->counts[side], walk->error))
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

static bool describe(Walk *walk, const char *heading) {
    bool diverged = false;
    text_printf(&walk->report, "\n%s\n", heading);
    return difference_describe(walk->subjects, place_of(walk), walk->counts, &walk->report,
                               &diverged, walk->error);
}

/* Starts from counts that differ at that depth. */
static bool descend(Walk *walk, int depth) {
    const Counts *a = &walk->counts[0];
    const Counts *b = &walk->counts[1];
    for (;; depth--) {
        for (int side = 0; side < ENGINES; side++)
            if (!subject_complete_perft(&walk->subjects[side], place_of(walk), depth,
                                        &walk->counts[side], walk->error))
                return false;
        if (!counts_have_same_actions(a, b))
            return describe(walk, "First difference:");
        size_t row = first_unequal_row(a, b);
        if (row == a->size || depth == 1)
            return describe(walk, "The actions are the same here, so an engine miscounts them:");
        const char *action = a->rows[row].action.text;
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

static Verdict compare_depths(Walk *walk, int last_depth) {
    const Counts *a = &walk->counts[0];
    const Counts *b = &walk->counts[1];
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

Verdict walk_run(const Options *options, Error *error) {
    Walk walk = {.error = error};
    Records position = {0};
    Verdict verdict = VERDICT_TROUBLE;
    if (input_read_position(&position, options->source, options->rules, error) &&
        subjects_init(walk.subjects, options, true, error)) {
        walk.kfen = position.items[0].kfen.bytes;
        verdict = compare_depths(&walk, options->depth);
        fputs(text_string(&walk.report), stdout);
        subjects_destroy(walk.subjects);
    }
    for (int side = 0; side < ENGINES; side++)
        counts_destroy(&walk.counts[side]);
    text_destroy(&walk.moves);
    text_destroy(&walk.report);
    records_destroy(&position);
    return verdict;
}
