/* Hands out the games that are still to be played, in order. */
#pragma once

#include "tools/match/event/arena.h"
#include "tools/match/event/ledger.h"
#include "tools/match/event/swiss.h"

/* Share number `index`, from 0, of `count`. */
typedef struct {
    int index, count;
} Shard;

typedef struct {
    int game, opening;
    Pairing pairing; /* the first is North or, where the plan has fixed sides, the first to move */
} Fixture;

typedef struct {
    const Ledger *ledger;
    Shard shard;
    int next_game;
    int encounter; /* the latest that was paired, or -1 */
    Pairing pairing;
    Pairing swiss_round[MAX_ENGINES / 2];
    Swiss swiss;
    Arena arena;
} Schedule;

typedef enum {
    SCHEDULE_READY,
    SCHEDULE_WAITING, /* for games that were handed out to reach the ledger */
    SCHEDULE_EXHAUSTED
} ScheduleState;

/* The ledger must outlive the schedule. */
void schedule_init(Schedule *schedule, const Ledger *ledger, Shard shard);

ScheduleState schedule_next(Schedule *schedule, Fixture *fixture);

/* Whether the next game is the second on its opening. */
bool schedule_is_within_pair(const Schedule *schedule);

/* How many games of the shard are not in the ledger. */
int schedule_games_left(const Schedule *schedule);
