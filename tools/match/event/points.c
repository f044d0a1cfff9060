#include "tools/match/event/points.h"

enum { STREAK_THAT_DOUBLES = 2 };

int points_bye(const Ledger *ledger, int round) {
    const Plan *plan = ledger->plan;
    if (plan->format != FORMAT_SWISS || !ledger_has_round(ledger, round))
        return NOBODY;
    bool played[MAX_ENGINES] = {false};
    int games = plan_games_per_round(plan);
    for (int game = round * games; game < (round + 1) * games; game++)
        for (Side side = NORTH; side <= SOUTH; side++)
            played[ledger->entries[game].engines[side]] = true;
    for (int engine = 0; engine < plan->engine_count; engine++)
        if (!played[engine])
            return engine;
    return NOBODY;
}

void points_add_round(const Ledger *ledger, int round, double points[MAX_ENGINES]) {
    int games = plan_games_per_round(ledger->plan);
    for (int game = round * games; game < (round + 1) * games; game++) {
        const Entry *entry = ledger_entry(ledger, game);
        for (Side side = NORTH; entry && side <= SOUTH; side++)
            points[entry->engines[side]] += entry->half_points[side] / 2.0;
    }
    int bye = points_bye(ledger, round);
    if (bye != NOBODY)
        points[bye] += ledger->plan->games;
}

void points_of_arena(const Ledger *ledger, double points[MAX_ENGINES]) {
    int streaks[MAX_ENGINES] = {0};
    memset(points, 0, MAX_ENGINES * sizeof *points);
    for (int game = 0; game < ledger->size; game++) {
        const Entry *entry = ledger_entry(ledger, game);
        for (Side side = NORTH; entry && side <= SOUTH; side++) {
            int engine = entry->engines[side];
            int scored = entry->half_points[side];
            points[engine] += streaks[engine] >= STREAK_THAT_DOUBLES ? 2 * scored : scored;
            streaks[engine] = scored == 2 ? streaks[engine] + 1 : 0;
        }
    }
}
