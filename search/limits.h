/* What a search is asked for, and what it answers. */
#pragma once

#include "search/base/score.h"
#include "src/game/lull.h"
#include "src/simd/path.h"

#include <stdatomic.h>

enum { MAX_THREADS = 256, MAX_MULTI_PV = 32, MAX_LEVEL = 10 };

/* The first limit reached ends the search. With none, it runs until stopped or out of depths. */
typedef struct {
    uint64_t nodes; /* 0 for no limit */
    int64_t move_time_ms;
    int64_t clock_ms, increment_ms; /* the mover's; a clock of zero or less gets a prompt answer */
    int turns_to_go;                /* 0 if the clock is for the rest of the game */
    int depth;                      /* 0 for no limit */
    int mate;                       /* ends once it has a win in that many turns; 0 for no limit */
    bool has_move_time, has_clock;
    /* If there are any, the turn begins with one of them. Each is legal, and within the turn. */
    const Turn *search_moves;
    int search_move_count;
} SearchLimits;

static inline bool limits_any(const SearchLimits *limits) {
    return limits->depth || limits->nodes || limits->mate || limits->has_move_time ||
           limits->has_clock;
}

typedef struct {
    SimdPath path;
    int threads;  /* 1 to MAX_THREADS */
    int multi_pv; /* 1 to MAX_MULTI_PV */
    int level;    /* 0 to MAX_LEVEL */
    uint64_t seed;
    int64_t overhead_ms; /* comes off the clock */
    int64_t turn_limit;  /* the last turn's number, or 0 */
    Lull lull;           /* all zeros for a game that has just begun */
    int restraint; /* the percentage by which it presses less than usual, or more if negative */
} SearchSettings;

/* Any thread may write these while the search runs. */
typedef struct {
    atomic_bool stop;
    atomic_bool pondering; /* no limit applies while set; time counts from when it is cleared */
} SearchSignals;

/* Legal turns, one after the other; the first is the whole rest of the mover's turn. */
typedef struct {
    int count;
    Turn turns[MAX_LINE_TURNS];
} Line;

/* What came of a job at the root. No thread ever waits for one. */
typedef enum {
    JOB_USED,
    JOB_REPEATED,  /* its turn had already been searched to that depth */
    JOB_OUTDATED,  /* the leading turns had meanwhile been searched deeper */
    JOB_ABANDONED, /* the search ended first */
    JOB_FATES
} JobFate;

typedef struct {
    int depth, selective_depth;
    int rank;      /* from 1, among the multi_pv best lines */
    int score;     /* the mover's; 100 is one infantry */
    int mate;      /* 0, or a win in that many of the mover's turns, negative for a loss */
    int wdl[3];    /* the mover's chances of a win, a draw and a loss, in thousandths */
    int raw_score; /* in the net's own unit */
    bool pressing; /* see pressure_is_felt */
    uint64_t nodes;
    int64_t time_ms;
    int hash_permille;
    uint64_t job_nodes[JOB_FATES];
    Line line;
} SearchReport;

typedef struct {
    void (*report)(void *context, const SearchReport *report); /* may be NULL */
    void *context;
} SearchListener;
