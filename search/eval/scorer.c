#include "search/eval/scorer.h"

#include "src/game/board.h"
#include "src/platform/memory.h"

SIMD_DISPATCH(distances_update)
SIMD_DISPATCH(static_score_of)

Scorer *scorer_create(const Net *net) {
    Scorer *scorer = memory_aligned(1, sizeof *scorer);
    scorer_set_net(scorer, net);
    return scorer;
}

void scorer_set_net(Scorer *scorer, const Net *net) {
    scorer->evaluator = (Evaluator){.net = net, .distances = &scorer->distances};
}

void scorer_destroy(Scorer *scorer) {
    memory_free(scorer);
}

int scorer_score(Scorer *scorer, const Position *position) {
    SimdPath path = position->map->path;
    distances_update_on[path](&scorer->distances, position);
    scorer->last = static_score_of_on[path](&scorer->evaluator, position);
    return net_centi(scorer->evaluator.net, static_score_total(scorer->last));
}

bool scorer_score_without(Scorer *scorer, const Position *position, Square square) {
    Setup setup;
    position_describe(position, &setup);
    setup.turn = turn_state_begin(position->turn.side, 1);
    if (square != NO_SQUARE)
        setup.cells[square] = (Cell){.terrain = setup.cells[square].terrain};
    Map map;
    Position without;
    position_init(&without, &map, &setup, position->rules);
    if (outcome_is_over(without.outcome))
        return false;
    scorer_score(scorer, &without);
    return true;
}

enum { TERM_CAPTURE = UNIT_KINDS, TERM_REST };

static int centi_without(Scorer *scorer, const Position *position, Square square, int if_over) {
    return scorer_score_without(scorer, position, square)
               ? net_centi(scorer->evaluator.net, scorer->last.stand_pat)
               : if_over;
}

static void weigh_units(Scorer *scorer, const Position *position, Explanation *explanation) {
    int whole = centi_without(scorer, position, NO_SQUARE, 0);
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        FOR_EACH_BIT (unit, army->alive) {
            int loss = whole - centi_without(scorer, position, army_square(army, unit), whole);
            explanation->terms[army->kind[unit]].value[side] +=
                side == position->turn.side ? loss : -loss;
        }
    }
}

void explain_position(const Net *net, const Position *position, Explanation *explanation) {
    Scorer *scorer = scorer_create(net);
    Side mover = position->turn.side;
    *explanation =
        (Explanation){.total = scorer_score(scorer, position), .term_count = MAX_EVALUATION_TERMS};
    explanation->terms[TERM_CAPTURE].name = "capture";
    explanation->terms[TERM_CAPTURE].value[mover] = net_centi(net, scorer->last.gain.score);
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
}
