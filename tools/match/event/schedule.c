#include "tools/match/event/schedule.h"

#include "tools/match/event/scoreboard.h"

#include <limits.h>

/* What makes an opponent less fit, in places of the ranking. */
enum { COST_OF_MEETING = 1, COST_OF_ENCOUNTER = 3 };

static int longest_idle(const Arena *arena, int engine_count) {
    int idle = 0;
    for (int engine = 1; engine < engine_count; engine++) {
        int more = arena->encounters[engine] - arena->encounters[idle];
        if (more < 0 || (more == 0 && arena->latest[engine] < arena->latest[idle]))
            idle = engine;
    }
    return idle;
}

static int engines_between(int engine_count, const double *points, int a, int b) {
    int between = 0;
    for (int engine = 0; engine < engine_count; engine++)
        between += (points[engine] - points[a]) * (points[engine] - points[b]) < 0;
    return between + (points[a] != points[b]);
}

static bool is_rematch(const Arena *arena, int a, int b) {
    return arena->last_meeting[a][b] && (arena->last_meeting[a][b] == arena->latest[a] ||
                                         arena->last_meeting[a][b] == arena->latest[b]);
}

/* The engine that has played least meets one that is near it in points, but not the one that it
 * has just met, if there is another. */
static Pairing arena_pair(const Arena *arena, int engine_count, const double points[MAX_ENGINES]) {
    Pairing pairing = {longest_idle(arena, engine_count), NOBODY};
    int idle = pairing.first;
    int lowest = INT_MAX;
    for (int other = 0; other < engine_count; other++) {
        int cost = engines_between(engine_count, points, idle, other) +
                   COST_OF_MEETING * arena->meetings[idle][other] +
                   COST_OF_ENCOUNTER * arena->encounters[other] +
                   (is_rematch(arena, idle, other) ? INT_MAX / 2 : 0);
        if (other != idle && cost < lowest) {
            lowest = cost;
            pairing.second = other;
        }
    }
    return arena->balance[idle] > arena->balance[pairing.second] ? pairing_swapped(pairing)
                                                                 : pairing;
}

static void arena_note(Arena *arena, Pairing pairing) {
    int a = pairing.first;
    int b = pairing.second;
    arena->encounters[a]++;
    arena->encounters[b]++;
    arena->balance[a]++;
    arena->balance[b]--;
    arena->meetings[b][a] = ++arena->meetings[a][b];
    arena->latest[a] = arena->latest[b] = ++arena->total;
    arena->last_meeting[a][b] = arena->last_meeting[b][a] = arena->total;
}

void schedule_init(Schedule *schedule, const Scoreboard *scoreboard, Shard shard) {
    *schedule = (Schedule){.scoreboard = scoreboard, .shard = shard, .encounter = -1};
    if (scoreboard->event->format == FORMAT_SWISS)
        swiss_init(&schedule->swiss, scoreboard->event);
}

static Pairing pair_fixed(const Event *event, int round, int board) {
    Pairing pairing = {0, 0};
    if (event->format == FORMAT_GAUNTLET) {
        pairing = (Pairing){board % event->seeds, event->seeds + board / event->seeds};
    } else {
        for (; board >= event->engine_count - 1 - pairing.first; pairing.first++)
            board -= event->engine_count - 1 - pairing.first;
        pairing.second = pairing.first + 1 + board;
    }
    /* An odd game goes to each side in turn, from one round and one opponent to the next. */
    bool uneven = event->games % 2 && !event->fixed_sides;
    bool swap = uneven && (round + pairing.first + pairing.second) % 2 == 0;
    return swap ? pairing_swapped(pairing) : pairing;
}

/* Pairs a round when it begins, also one that is already played: later rounds depend on it. */
static bool pair_swiss(Schedule *schedule, int round, int board) {
    if (board == 0) {
        if (round > 0 && !scoreboard_has_round(schedule->scoreboard, round - 1))
            return false;
        double points[MAX_ENGINES] = {0};
        for (int earlier = 0; earlier < round; earlier++)
            scoreboard_add_round_points(schedule->scoreboard, earlier, points);
        swiss_pair_round(&schedule->swiss, points, schedule->swiss_round);
    }
    schedule->pairing = schedule->swiss_round[board];
    return true;
}

static bool find_played_pairing(const Scoreboard *scoreboard, int encounter, Pairing *pairing) {
    for (int leg = 0; leg < scoreboard->event->games; leg++) {
        const PlayedGame *played =
            scoreboard_game(scoreboard, encounter * scoreboard->event->games + leg);
        if (played) {
            *pairing = (Pairing){played->engines[leg % 2], played->engines[1 - leg % 2]};
            return true;
        }
    }
    return false;
}

/* These pairings depend on which games had ended, so those of an earlier run are looked up. */
static void pair_arena(Schedule *schedule, int encounter) {
    const Scoreboard *scoreboard = schedule->scoreboard;
    if (!find_played_pairing(scoreboard, encounter, &schedule->pairing)) {
        double points[MAX_ENGINES];
        scoreboard_arena_points(scoreboard, points);
        schedule->pairing = arena_pair(&schedule->arena, scoreboard->event->engine_count, points);
    }
    arena_note(&schedule->arena, schedule->pairing);
}

static bool pair(Schedule *schedule, int encounter) {
    const Event *event = schedule->scoreboard->event;
    int round = encounter / event_encounters_per_round(event);
    int board = encounter % event_encounters_per_round(event);
    if (event_is_fixed(event))
        schedule->pairing = pair_fixed(event, round, board);
    else if (event->format == FORMAT_ARENA)
        pair_arena(schedule, encounter);
    else if (!pair_swiss(schedule, round, board))
        return false;
    schedule->encounter = encounter;
    return true;
}

static bool is_due(const Schedule *schedule, int game) {
    return shard_has_game(schedule->shard, schedule->scoreboard->event, game) &&
           !scoreboard_game(schedule->scoreboard, game);
}

ScheduleState schedule_next(Schedule *schedule, ScheduledGame *scheduled) {
    const Event *event = schedule->scoreboard->event;
    while (schedule->next_game < event_game_count(event)) {
        int game = schedule->next_game;
        if (game / event->games != schedule->encounter && !pair(schedule, game / event->games))
            return SCHEDULE_WAITING;
        schedule->next_game++;
        if (is_due(schedule, game)) {
            bool swap = game % event->games % 2 && !event->fixed_sides;
            *scheduled =
                (ScheduledGame){game, game / event_games_per_opening(event),
                                swap ? pairing_swapped(schedule->pairing) : schedule->pairing};
            return SCHEDULE_READY;
        }
    }
    return SCHEDULE_EXHAUSTED;
}

bool schedule_is_within_pair(const Schedule *schedule) {
    return schedule->next_game % event_games_per_opening(schedule->scoreboard->event) != 0;
}

int schedule_games_left(const Schedule *schedule) {
    int left = 0;
    for (int game = event_game_count(schedule->scoreboard->event); game-- > 0;)
        left += is_due(schedule, game);
    return left;
}
