#include "tools/match/event/schedule.h"

#include "tools/match/event/points.h"

void schedule_init(Schedule *schedule, const Ledger *ledger, Shard shard) {
    *schedule = (Schedule){.ledger = ledger, .shard = shard, .encounter = -1};
    if (ledger->plan->format == FORMAT_SWISS)
        swiss_init(&schedule->swiss, ledger->plan);
}

static Pairing pair_fixed(const Plan *plan, int round, int board) {
    Pairing pairing = {0, 0};
    if (plan->format == FORMAT_GAUNTLET) {
        pairing = (Pairing){board % plan->seeds, plan->seeds + board / plan->seeds};
    } else {
        for (; board >= plan->engine_count - 1 - pairing.first; pairing.first++)
            board -= plan->engine_count - 1 - pairing.first;
        pairing.second = pairing.first + 1 + board;
    }
    /* An odd game goes to each side in turn, from one round and one opponent to the next. */
    bool uneven = plan->games % 2 && !plan->fixed_sides;
    bool swap = uneven && (round + pairing.first + pairing.second) % 2 == 0;
    return swap ? pairing_swapped(pairing) : pairing;
}

/* Pairs a round when it begins, also one that is already played: later rounds depend on it. */
static bool pair_swiss(Schedule *schedule, int round, int board) {
    if (board == 0) {
        if (round > 0 && !ledger_has_round(schedule->ledger, round - 1))
            return false;
        double points[MAX_ENGINES] = {0};
        for (int earlier = 0; earlier < round; earlier++)
            points_add_round(schedule->ledger, earlier, points);
        swiss_pair_round(&schedule->swiss, points, schedule->swiss_round);
    }
    schedule->pairing = schedule->swiss_round[board];
    return true;
}

static bool find_played_pairing(const Ledger *ledger, int encounter, Pairing *pairing) {
    for (int leg = 0; leg < ledger->plan->games; leg++) {
        const Entry *entry = ledger_entry(ledger, encounter * ledger->plan->games + leg);
        if (entry) {
            *pairing = (Pairing){entry->engines[leg % 2], entry->engines[1 - leg % 2]};
            return true;
        }
    }
    return false;
}

/* These pairings depend on which games had ended, so those of an earlier run are looked up. */
static void pair_arena(Schedule *schedule, int encounter) {
    const Ledger *ledger = schedule->ledger;
    if (!find_played_pairing(ledger, encounter, &schedule->pairing)) {
        double points[MAX_ENGINES];
        points_of_arena(ledger, points);
        schedule->pairing = arena_pair(&schedule->arena, ledger->plan->engine_count, points);
    }
    arena_note(&schedule->arena, schedule->pairing);
}

static bool pair(Schedule *schedule, int encounter) {
    const Plan *plan = schedule->ledger->plan;
    int round = encounter / plan_encounters_per_round(plan);
    int board = encounter % plan_encounters_per_round(plan);
    if (plan_is_fixed(plan))
        schedule->pairing = pair_fixed(plan, round, board);
    else if (plan->format == FORMAT_ARENA)
        pair_arena(schedule, encounter);
    else if (!pair_swiss(schedule, round, board))
        return false;
    schedule->encounter = encounter;
    return true;
}

/* Shards take whole openings in turn, so each has pairs of its own to report on. */
static bool is_due(const Schedule *schedule, int game) {
    int opening = game / plan_games_per_opening(schedule->ledger->plan);
    return opening % schedule->shard.count == schedule->shard.index &&
           !ledger_entry(schedule->ledger, game);
}

ScheduleState schedule_next(Schedule *schedule, Fixture *fixture) {
    const Plan *plan = schedule->ledger->plan;
    while (schedule->next_game < plan_game_count(plan)) {
        int game = schedule->next_game;
        if (game / plan->games != schedule->encounter && !pair(schedule, game / plan->games))
            return SCHEDULE_WAITING;
        schedule->next_game++;
        if (is_due(schedule, game)) {
            bool swap = game % plan->games % 2 && !plan->fixed_sides;
            *fixture = (Fixture){game, game / plan_games_per_opening(plan),
                                 swap ? pairing_swapped(schedule->pairing) : schedule->pairing};
            return SCHEDULE_READY;
        }
    }
    return SCHEDULE_EXHAUSTED;
}

bool schedule_is_within_pair(const Schedule *schedule) {
    return schedule->next_game % plan_games_per_opening(schedule->ledger->plan) != 0;
}

int schedule_games_left(const Schedule *schedule) {
    int left = 0;
    for (int game = plan_game_count(schedule->ledger->plan); game-- > 0;)
        left += is_due(schedule, game);
    return left;
}
