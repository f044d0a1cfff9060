/* Hands out the games that are still to be played, in order. */
#pragma once

#include "tools/match/event/event.h"
#include "tools/match/event/scoreboard.h"
#include "tools/match/event/swiss.h"

/* The encounters begun so far in an arena, which pairs engines one at a time as games end. */
typedef struct {
    int encounters[MAX_ENGINES];
    int latest[MAX_ENGINES];  /* the number, from 1, of each engine's last encounter; 0 for none */
    int balance[MAX_ENGINES]; /* encounters begun as North, less those begun as South */
    int meetings[MAX_ENGINES][MAX_ENGINES];
    int last_meeting[MAX_ENGINES][MAX_ENGINES]; /* numbered likewise */
    int total;
} Arena;

/* Share number `index`, from 0, of `count`. */
typedef struct {
    int index, count;
} Shard;

/* Shards take whole openings in turn, so each has pairs of its own to report on. */
static inline bool shard_has_game(Shard shard, const Event *event, int game) {
    return game / event_games_per_opening(event) % shard.count == shard.index;
}

typedef struct {
    int game, opening;
    Pairing pairing; /* the first is North or, where the event has fixed sides, the first to move */
} ScheduledGame;

typedef struct {
    const Scoreboard *scoreboard;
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
    SCHEDULE_WAITING, /* for games that were handed out to reach the scoreboard */
    SCHEDULE_EXHAUSTED
} ScheduleState;

/* The scoreboard must outlive the schedule. */
void schedule_init(Schedule *schedule, const Scoreboard *scoreboard, Shard shard);

ScheduleState schedule_next(Schedule *schedule, ScheduledGame *scheduled);

/* Whether the next game is the second on its opening. */
bool schedule_is_within_pair(const Schedule *schedule);

/* How many games of the shard are not in the scoreboard. */
int schedule_games_left(const Schedule *schedule);
