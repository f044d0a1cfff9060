#include "tools/match/event/arena.h"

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

Pairing arena_pair(const Arena *arena, int engine_count, const double points[MAX_ENGINES]) {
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

void arena_note(Arena *arena, Pairing pairing) {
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
