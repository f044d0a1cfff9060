#include "tests/search/stage.h"

#include "src/book/book.h"
#include "src/game/legality.h"
#include "src/game/makemove.h"
#include "src/notation/notation.h"
#include "tests/support/pieces.h"
#include "tests/support/scene.h"

#include <check.h>

static const Position *stage_setup(Stage *stage, const Setup *setup, Rules rules) {
    position_init(&stage->position, &stage->map, setup, rules);
    return &stage->position;
}

const Position *stage_pieces(Stage *stage, const char *pieces) {
    Setup setup;
    pieces_setup(pieces, &setup);
    return stage_setup(stage, &setup, rules_of_preset(PRESET_STANDARD));
}

const Position *stage_rules(Stage *stage, Preset preset) {
    Setup setup;
    position_describe(&stage->position, &setup);
    return stage_setup(stage, &setup, rules_of_preset(preset));
}

const Position *stage_opening(Stage *stage, int index) {
    Setup setup;
    book_opening(1, (uint64_t)index, &setup);
    return stage_setup(stage, &setup, rules_of_preset(PRESET_STANDARD));
}

const Position *stage_random(Stage *stage, Random *random) {
    do {
        Setup setup;
        Rules rules = scene_rules(random);
        scene_setup(random, rules, &setup);
        stage_setup(stage, &setup, rules);
    } while (outcome_is_over(stage->position.outcome));
    return &stage->position;
}

void play_checked(Position *position, const Turn *turn) {
    int64_t number = position->turn.number;
    for (int index = 0; index < turn->count; index++) {
        Action action = turn->actions[index];
        const char *refusal = legality_refusal(position, action);
        ck_assert_msg(!refusal, "%s: %s", notation_action(action).text, refusal);
        ck_assert_int_eq(position->turn.number, number);
        make_action(position, action);
    }
    ck_assert_int_eq(position->turn.number, number + 1);
}

void check_line(const Position *position, const Line *line) {
    Position after = *position;
    ck_assert_int_ge(line->count, 1);
    for (int index = 0; index < line->count; index++)
        play_checked(&after, &line->turns[index]);
}

SearchSettings usual_settings(void) {
    return (SearchSettings){.path = simd_best(), .threads = 1, .multi_pv = 1, .level = MAX_LEVEL};
}

SearchReport search_with(Searcher *searcher, const Position *position, SearchLimits limits,
                         SearchSettings settings) {
    SearchSignals signals = {false, false};
    return searcher_run(searcher, position, &limits, &settings, &signals, (SearchListener){0});
}

SearchReport search_afresh(const Position *position, SearchLimits limits, SearchSettings settings) {
    Searcher *searcher = searcher_create(1);
    ck_assert(searcher);
    SearchReport report = search_with(searcher, position, limits, settings);
    searcher_destroy(searcher);
    return report;
}

bool same_turn(const Turn *a, const Turn *b) {
    bool same = a->count == b->count;
    for (int index = 0; same && index < a->count; index++)
        same = action_equal(a->actions[index], b->actions[index]);
    return same;
}
