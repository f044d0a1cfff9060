#include "search/eval/explain.h"

#include "search/eval/scorer.h"

enum { TERM_CAPTURE = UNIT_KINDS, TERM_REST };

/* Leaves `score` alone if the game is over. */
static void score_setup(Scorer *scorer, const Setup *setup, Rules rules, int *score) {
    Map map;
    Position position;
    position_init(&position, &map, setup, rules);
    if (outcome_is_over(position.outcome))
        return;
    scorer_score(scorer, &position);
    *score = net_centi(scorer->evaluator.net, scorer->calm);
}

static void weigh_units(Scorer *scorer, const Position *position, Explanation *explanation) {
    Setup setup;
    position_describe(position, &setup);
    setup.turn = turn_state_begin(position->turn.side, 1);
    int whole = 0;
    score_setup(scorer, &setup, position->rules, &whole);
    for (Cell *cell = setup.cells; cell < setup.cells + SQUARES; cell++) {
        Cell unit = *cell;
        if (!unit.occupied)
            continue;
        int without = whole;
        *cell = (Cell){.terrain = unit.terrain};
        score_setup(scorer, &setup, position->rules, &without);
        *cell = unit;
        explanation->terms[unit.kind].value[unit.side] +=
            unit.side == position->turn.side ? whole - without : without - whole;
    }
}

bool explain_position(const Net *net, const Position *position, Explanation *explanation) {
    Scorer *scorer = scorer_create(net);
    if (!scorer)
        return false;
    Side mover = position->turn.side;
    *explanation =
        (Explanation){.total = scorer_score(scorer, position), .term_count = MAX_EVALUATION_TERMS};
    explanation->terms[TERM_CAPTURE].name = "capture";
    explanation->terms[TERM_CAPTURE].value[mover] = net_centi(net, scorer->prize.score);
    weigh_units(scorer, position, explanation);
    scorer_destroy(scorer);

    int rest = explanation->total - explanation->terms[TERM_CAPTURE].value[mover];
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++) {
        const int *value = explanation->terms[kind].value;
        explanation->terms[kind].name = unit_type(kind)->name;
        rest -= value[mover] - value[side_other(mover)];
    }
    explanation->terms[TERM_REST].name = "position";
    explanation->terms[TERM_REST].value[mover] = rest;
    return true;
}
