#include "search/eval/explain.h"

#include "search/eval/scorer.h"

enum { TERM_CAPTURE = UNIT_KINDS, TERM_REST };

static int centi_without(Scorer *scorer, const Position *position, Square square, int if_over) {
    return scorer_score_without(scorer, position, square)
               ? net_centi(scorer->evaluator.net, scorer->calm)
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
}
