#include "tests/match/paper.h"

#include <check.h>

Plan paper_plan(Format format, int engines, int rounds, int games) {
    Plan plan = {
        .format = format, .engine_count = engines, .seeds = 1, .rounds = rounds, .games = games};
    for (int engine = 0; engine < engines; engine++)
        plan_name_engine(&plan, engine, (const char[]){(char)('A' + engine % 26), '\0'});
    ck_assert_pstr_eq(plan_refusal(&plan), NULL);
    return plan;
}

void paper_record(Ledger *ledger, int game, Pairing north_south, GameResult result) {
    const Plan *plan = ledger->plan;
    ResultLine line = {.game = game + 1,
                       .names = {plan->names[north_south.first], plan->names[north_south.second]},
                       .result = result,
                       .ending = ENDING_BY_RULES_FIRST,
                       .opening = ""};
    Error error;
    if (!ledger_add(ledger, &line, &error))
        ck_abort_msg("%s", error.message);
}
