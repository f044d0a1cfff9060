/* Long work on a thread of its own: a search, perft, bench or deploy. All these functions are for
 * the thread that runs the commands. */
#pragma once

#include "protocol/writer.h"
#include "search/deploy.h"
#include "search/searcher.h"
#include "src/perft/perft.h"
#include "src/platform/poller.h"

typedef enum { JOB_SEARCH, JOB_PERFT_BY_DEPTH, JOB_PERFT_BY_ACTION, JOB_BENCH, JOB_DEPLOY } JobKind;

/* What it points to must not change until the job is idle again. */
typedef struct {
    JobKind kind;
    const Position *position; /* NULL for the search of a game that is over */
    SearchSettings settings;
    union {
        struct {
            Searcher *searcher;
            SearchLimits limits;
            InfoStyle style;
            bool infinite, ponder;
        } search;
        struct {
            int depth;
            size_t hash_mib; /* 0 for no table */
        } perft;
        DeployRequest deploy;
    };
} JobSpec;

typedef enum {
    JOB_IDLE,
    JOB_WORKING,
    JOB_HOLDING /* an infinite or pondering search has ended, but may not answer yet */
} JobState;

/* Set the first two members, and leave the rest zero. */
typedef struct {
    Writer *writer;
    Poller *poller; /* woken when the work ends; may be NULL */
    JobState state;
    JobSpec spec;
    SearchSignals signals;
    Thread thread;
    atomic_bool finished;
    Text text; /* the work composes its lines here, and leaves its answer */
} Job;

/* Stops any work, and drops its answer. */
void job_destroy(Job *job);

/* The job must be idle. */
bool job_start(Job *job, const JobSpec *spec, Error *error);

/* These do nothing to an idle job. The first waits for the work to end, and the second only looks;
 * both then send the answer, if it is due. */
void job_wait(Job *job);
void job_poll(Job *job);
void job_stop(Job *job);
void job_ponder_hit(Job *job);

static inline bool job_is_idle(const Job *job) {
    return job->state == JOB_IDLE;
}

/* Whether it is a search that would never answer of its own accord. */
bool job_is_open_ended(const Job *job);

/* Prints the count for each depth up to the given one. False, after the lines that were complete,
 * if it was stopped, the output is gone, or a count is too large. */
bool perft_print_by_depth(Writer *writer, const PerftParams *params, Error *error);

/* A fixed search of fixed positions. Its node count is a signature of the search's behaviour: the
 * same on every machine and vector path, whatever the options and the game in hand. It prints a
 * line for each position, then the totals. It ends early, and fails, once stopped. */
bool bench_run(Writer *writer, SimdPath path, SearchSignals *signals, Error *error);
